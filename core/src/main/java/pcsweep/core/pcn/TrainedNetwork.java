package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.SETTLE_TAUS;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Encoding;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Classifier;
import pcsweep.core.model.Divergence;
import pcsweep.core.model.Generator;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.TrainingRange;
import pcsweep.core.pcn.inference.Clamp;
import pcsweep.core.pcn.inference.Relaxation;
import pcsweep.core.pcn.learning.Trainer;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.scoring.Accuracies;
import pcsweep.core.pcn.scoring.Generation;
import pcsweep.core.pcn.scoring.Readout;
import pcsweep.core.pcn.scoring.Scores;

/**
 * A network after training, for one thread. Its inputs and samples are rows in the data's own
 * units. If training diverged, only {@link #evaluate} and {@link #weights} can be used.
 */
public final class TrainedNetwork implements Classifier {
  private final Network network;
  private final Settings settings;
  private final Dataset data;
  private final Encoding encoding;
  private final Trainer.History history;

  /** By {@code settle_taus}, the one key of the evaluation that can change them. */
  private final Map<Double, Accuracies> accuracies = new HashMap<>();

  TrainedNetwork(
      Network network,
      Settings settings,
      Dataset data,
      Encoding encoding,
      Trainer.History history) {
    this.network = network;
    this.settings = Pcn.completed(settings);
    this.data = data;
    this.encoding = encoding;
    this.history = history;
  }

  /** The label of each row. */
  public List<String> classify(RealMatrix rows) {
    return classify(Rows.of(rows));
  }

  @Override
  public List<String> classify(float[][] rows) {
    int[] classes = new Readout(network, settings, Cancellation.NEVER).classify(encode(rows));
    return Arrays.stream(classes).mapToObj(data.labels()::get).toList();
  }

  /** The class layer after the feed-forward pass or, without one, after settling. */
  public RealMatrix outputs(RealMatrix rows) {
    return Readout.outputs(network, settings, encode(Rows.of(rows)));
  }

  /** Discriminative mode: clamps the rows and lets the class layer settle for so many τ. */
  public Settling discriminate(RealMatrix rows, double taus) {
    RealMatrix clamped = Rows.toRealMatrix(encode(Rows.of(rows)));
    try {
      var course = Readout.course(network, Clamp.DISCRIMINATIVE, settings, taus);
      return new Relaxation(network, course, clamped, Optional.empty())
          .advance(course.steps(), Cancellation.NEVER);
    } catch (Divergence e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /**
   * Generative mode: a sample of each class, in the order of {@link Dataset#labels}.
   *
   * @throws IllegalStateException if generation diverges
   */
  public RealMatrix generate() {
    requireTrained();
    try {
      double[][] scaled = Generation.of(network, encoding, settings, Cancellation.NEVER).samples();
      return MatrixUtils.createRealMatrix(
          Arrays.stream(scaled).map(encoding.encoder()::unscale).toArray(double[][]::new));
    } catch (Divergence e) {
      throw new IllegalStateException("generation diverged: " + e.getMessage(), e);
    }
  }

  /** Draws many samples, fills gaps and traces. */
  public Generator generator() {
    requireTrained();
    return generator(settings);
  }

  /** Every score, under the settings that the network was trained with. */
  public Result evaluate() {
    return evaluate(settings, Cancellation.NEVER);
  }

  @Override
  public Result evaluate(Settings run, Cancellation cancellation) {
    if (history.status() instanceof Status.TrainingDiverged) {
      Measures steps = Measures.of(Scores.STEPS, history.steps());
      return new Result(history.status(), steps, history.epochs(), List.of(), history.seconds());
    }
    Settings all = Pcn.completed(run);
    return new Evaluation(generator(all), data, encoding, cancellation)
        .of(history, () -> accuracies(all, cancellation));
  }

  @Override
  public List<Tensor> weights() {
    return history.status() instanceof Status.Ok ? network.tensors() : List.of();
  }

  @Override
  public List<Tensor> encoding() {
    return Stream.of(
            StoredNetwork.tensors(encoding.encoder()),
            TrainingRange.of(data.train().view()).tensors())
        .flatMap(List::stream)
        .toList();
  }

  /** The samples of completion that {@link #evaluate} gives. */
  List<Sample> completions(Settings run) {
    return new Evaluation(generator(Pcn.completed(run)), data, encoding, Cancellation.NEVER)
        .completions();
  }

  private GeneratingNetwork generator(Settings run) {
    return new GeneratingNetwork(network, encoding.encoder(), run, data.shape(), data.labels());
  }

  private Accuracies accuracies(Settings run, Cancellation cancellation) {
    return accuracies.computeIfAbsent(
        run.get(SETTLE_TAUS),
        taus -> Accuracies.of(new Readout(network, run, cancellation), encoding));
  }

  private float[][] encode(float[][] rows) {
    requireTrained();
    for (int i = 0; i < rows.length; i++) {
      Rows.requireUsable(rows[i], data.features(), "row " + (i + 1));
    }
    return encoding.encoder().encode(rows);
  }

  private void requireTrained() {
    if (history.status() instanceof Status.TrainingDiverged diverged) {
      throw new IllegalStateException(diverged.message());
    }
  }
}
