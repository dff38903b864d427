package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.INFERENCE;

import pcsweep.core.Tape;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.network.Network;

/**
 * How a batch that is clamped at both ends comes by the errors that the weights learn from. A step
 * has two parts, and the weights learn between them. Steps h are in units of τ.
 */
public interface Inference {
  /** For batches of so many rows. */
  static Inference of(Network network, Settings settings, int rows) {
    return switch (settings.get(INFERENCE)) {
      case ERROR_NODES, GRADIENT -> new StateSpace(network, settings, rows);
      case ERROR_SPACE -> new ErrorSpace(network, settings, rows);
      case BACKPROP -> new Backpropagation(network, settings, rows);
    };
  }

  Layers layers();

  /** Starts on the batch in the input layer, and returns how many steps its hold needs. */
  int begin(Matrix targets);

  /** The part of a step that ends with the errors. */
  void findErrors(double h);

  /** Of whatever one batch leaves to the next. */
  default void transfer(Tape tape) {}

  /** The part after the weights have learned. */
  default void endStep(double h, boolean last) {}

  /** One layer's part of the energy, for the mean row, when the errors have just been found. */
  double energy(int layer);

  /** The sum over the layers. */
  default double energy() {
    double sum = 0;
    for (int i = 0; i <= layers().top(); i++) {
      sum += energy(i);
    }
    return sum;
  }
}
