package pcsweep.core.pcn.network;

import java.util.List;
import java.util.function.Consumer;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;

/** An architecture whose weights have values. It serves one thread. */
public final class Network {
  private final Architecture architecture;
  private final Engine engine;

  private Network(Architecture architecture, Settings settings, Consumer<Weights> fill) {
    this.architecture = architecture;
    engine = settings.get(Model.ENGINE);
    architecture.weights().forEach(fill);
  }

  /** Takes over an architecture, and draws the weights that training starts from. */
  public static Network random(Architecture architecture, Settings settings) {
    return new Network(architecture, settings, weights -> weights.draw(settings));
  }

  /** Takes over an architecture, and gives it the weights that {@link #tensors} once gave. */
  public static Network restored(
      Architecture architecture, Settings settings, Weights.Store store) {
    return new Network(architecture, settings, weights -> weights.restore(settings, store));
  }

  public Architecture architecture() {
    return architecture;
  }

  public Engine engine() {
    return engine;
  }

  /** From layer i to layer i + 1. */
  public Connection connection(int i) {
    return architecture.connections().get(i);
  }

  /** Each M, in the order of {@link Architecture#weights}. Biases are not among them. */
  public List<Matrix> matrices() {
    return architecture.weights().stream()
        .filter(weights -> !weights.isBias())
        .map(Weights::forward)
        .toList();
  }

  public List<Tensor> tensors() {
    return architecture.weights().stream().flatMap(weights -> weights.tensors().stream()).toList();
  }
}
