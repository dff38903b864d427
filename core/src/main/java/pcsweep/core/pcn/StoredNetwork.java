package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.PREPROCESS;
import static pcsweep.core.pcn.Parameters.SCALE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Encoder;
import pcsweep.core.data.Preprocess;
import pcsweep.core.data.Rows;
import pcsweep.core.data.Scale;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.ForwardPass;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Network;

/** A network and its encoding as the named tensors that the tables hold. */
final class StoredNetwork {
  private static final String ORIGIN = "origin";
  private static final String UNIT = "unit";
  private static final String CENTER = "center";
  private static final String WHITEN = "whiten";

  private StoredNetwork() {}

  /** An encoding as the terms of ((x − origin) / unit − center) · whiten. */
  static List<Tensor> tensors(Encoder encoding) {
    List<Tensor> tensors = new ArrayList<>();
    tensors.add(Tensor.of(ORIGIN, encoding.origin()));
    tensors.add(Tensor.of(UNIT, encoding.unit()));
    tensors.add(Tensor.of(CENTER, encoding.center()));
    encoding.whiten().ifPresent(matrix -> tensors.add(Tensor.of(WHITEN, matrix.toRealMatrix())));
    return tensors;
  }

  /** The encoder that gave these tensors. */
  static Encoder encoder(Settings settings, int features, List<Tensor> tensors) {
    Function<String, double[]> row =
        name ->
            Rows.toRealMatrix(new float[][] {Tensor.named(tensors, name, features).values()})
                .getRow(0);
    Optional<Matrix> whiten =
        settings.get(PREPROCESS) == Preprocess.WHITEN
            ? Optional.of(
                settings
                    .get(Model.ENGINE)
                    .copyOf(Tensor.named(tensors, WHITEN, features, features).toRealMatrix()))
            : Optional.empty();
    return Encoder.of(
        settings.get(SCALE), row.apply(ORIGIN), row.apply(UNIT), row.apply(CENTER), whiten);
  }

  /** The input layer for rows of this shape. Standard scaling adds a constant. */
  static Grid input(Settings settings, List<Long> shape) {
    return settings.get(SCALE) == Scale.STANDARD
        ? Grid.flat(Dataset.features(shape) + 1)
        : Grid.of(shape);
  }

  /** The network that has these weights, which must fit its layers. */
  static Network network(Architecture architecture, Settings settings, List<Tensor> weights) {
    return Network.restored(
        architecture,
        settings,
        (name, rows, columns) -> Tensor.named(weights, name, rows, columns).toRealMatrix());
  }

  /**
   * What {@link Encoder#encode} and the feed-forward pass compute, as steps; empty if there is no
   * such pass, or a connection has no steps.
   */
  static Optional<ForwardPass> forwardPass(
      Settings settings,
      List<Long> shape,
      int classes,
      List<Tensor> encoding,
      List<Tensor> weights) {
    if (settings.get(BOTTOM_UP) == 0) {
      return Optional.empty();
    }
    int features = Dataset.features(shape);
    List<ForwardPass.Step> steps = new ArrayList<>();
    steps.add(new ForwardPass.Subtract(Tensor.named(encoding, ORIGIN, features)));
    steps.add(new ForwardPass.Divide(Tensor.named(encoding, UNIT, features)));
    steps.add(new ForwardPass.Subtract(Tensor.named(encoding, CENTER, features)));
    if (settings.get(PREPROCESS) == Preprocess.WHITEN) {
      steps.add(new ForwardPass.Multiply(Tensor.named(encoding, WHITEN, features, features)));
    }

    if (settings.get(SCALE) == Scale.STANDARD) {
      steps.add(new ForwardPass.AppendOne());
    }
    Architecture architecture = Architecture.of(settings, input(settings, shape), classes);
    for (int i = 0; i < architecture.top(); i++) {
      Optional<List<ForwardPass.Step>> own =
          architecture
              .connections()
              .get(i)
              .steps(
                  architecture.sigma(i),
                  of -> Tensor.named(weights, of.name(), of.rows(), of.columns()));
      if (own.isEmpty()) {
        return Optional.empty();
      }
      steps.addAll(own.get());
    }
    return Optional.of(new ForwardPass(features, steps));
  }
}
