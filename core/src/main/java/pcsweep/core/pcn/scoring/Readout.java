package pcsweep.core.pcn.scoring;

import static pcsweep.core.pcn.Parameters.SETTLE_TAUS;

import java.util.Optional;
import java.util.function.IntConsumer;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Inputs;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.inference.Clamp;
import pcsweep.core.pcn.inference.Dynamics;
import pcsweep.core.pcn.inference.Layers;
import pcsweep.core.pcn.inference.Relaxation;
import pcsweep.core.pcn.network.Network;

/**
 * Classification by the feed-forward pass, where the paper's network settles without λx. A network
 * with no bottom-up connections has no such pass, and settles from zero for {@code settle_taus}.
 */
public final class Readout {
  private final Layers layers;
  private final int classCount;
  private final Cancellation cancellation;
  private final Optional<Relaxation.Course> settling;

  public Readout(Network network, Settings settings, Cancellation cancellation) {
    this(network, settings, cancellation, Rows.CHUNK);
  }

  private Readout(Network network, Settings settings, Cancellation cancellation, int rows) {
    this.layers = new Layers(network, rows);
    this.classCount = network.architecture().classes();
    this.cancellation = cancellation;
    settling =
        network.architecture().predictsUp()
            ? Optional.empty()
            : Optional.of(
                course(network, Clamp.DISCRIMINATIVE, settings, settings.get(SETTLE_TAUS)));
  }

  /** Settling with a free class, in which λx acts only if it does in training. */
  public static Relaxation.Course course(
      Network network, Clamp clamp, Settings settings, double taus) {
    return Relaxation.Course.of(network, clamp, settings, Dynamics.usualStateDecay(settings), taus);
  }

  boolean settles() {
    return settling.isPresent();
  }

  /** The class layer for each input, all in one batch. */
  public static RealMatrix outputs(Network network, Settings settings, float[][] inputs) {
    Readout readout = new Readout(network, settings, Cancellation.NEVER, inputs.length);
    Rows.load(readout.layers.input(), inputs, 0);
    return readout.read().toRealMatrix();
  }

  public int[] classify(float[][] inputs) {
    return classify(inputs.length, from -> Rows.load(layers.input(), inputs, from));
  }

  public Confusion confusion(Inputs inputs) {
    int[] order = MathArrays.natural(inputs.size());
    int[] predicted = classify(order.length, from -> inputs.load(layers.input(), order, from));
    return new Confusion(inputs.examples().classes(), predicted, classCount);
  }

  /** Takes what loads the input layer with the rows from an index on. */
  private int[] classify(int count, IntConsumer load) {
    int[] classes = new int[count];
    for (int from = 0; from < count; from += Rows.CHUNK) {
      cancellation.check();
      load.accept(from);
      Matrix outputs = read();
      for (int row = from; row < Math.min(count, from + Rows.CHUNK); row++) {
        classes[row] = argMax(outputs, row - from);
      }
    }
    return classes;
  }

  private Matrix read() {
    if (settling.isEmpty()) {
      return layers.startFeedforward();
    }
    layers.startFromZero();
    new Relaxation(layers, settling.get(), Optional.empty())
        .advance(settling.get().steps(), cancellation)
        .requireFinite();
    return layers.get(layers.top()).states().values();
  }

  /** The first column that holds the row's largest value. */
  static int argMax(Matrix outputs, int row) {
    int best = 0;
    for (int column = 1; column < outputs.columns(); column++) {
      if (outputs.get(row, column) > outputs.get(row, best)) {
        best = column;
      }
    }
    return best;
  }
}
