package pcsweep.core.pcn.scoring;

import static pcsweep.core.pcn.Parameters.SETTLE_TAUS;

import java.util.Arrays;
import java.util.Optional;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Encoder;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.inference.Clamp;
import pcsweep.core.pcn.inference.Layers;
import pcsweep.core.pcn.inference.Relaxation;
import pcsweep.core.pcn.network.Network;

/**
 * Fills the gaps in rows, with the class free.
 *
 * <p>The gaps start where they make the input smallest, which is where a decay of the input would
 * leave them. Bottom-up connections then have no errors, so without top-down ones that is the
 * answer. With top-down ones the network settles from there for {@code settle_taus}.
 */
public final class Completion {
  /** Rows in the data's own units, and the index of the class that each was given. */
  public record Filled(float[][] rows, int[] classes) {}

  private Completion() {}

  /** Takes rows in the data's own units, with NaN for gaps. */
  public static Filled of(
      float[][] rows, Network network, Encoder encoder, Settings run, Cancellation cancellation) {
    Filled all = new Filled(new float[rows.length][], new int[rows.length]);
    Optional<Relaxation.Course> settling =
        network.architecture().topDown().exists()
            ? Optional.of(Readout.course(network, Clamp.COMPLETING, run, run.get(SETTLE_TAUS)))
            : Optional.empty();
    for (int from = 0; from < rows.length; from += Rows.CHUNK) {
      cancellation.check();
      int count = Math.min(Rows.CHUNK, rows.length - from);
      KnownFeatures known =
          new KnownFeatures(
              Arrays.copyOfRange(rows, from, from + count), encoder, network.engine());
      Layers layers = new Layers(network, count);
      layers.input().setScaled(1, known.nearest(layers.input().blank()));
      if (network.architecture().predictsUp()) {
        layers.startFeedforward();
      } else {
        layers.startFromZero();
      }
      if (settling.isPresent()) {
        known.hold(layers);
        new Relaxation(layers, settling.get(), Optional.empty())
            .advance(settling.get().steps(), cancellation)
            .requireFinite();
      }
      System.arraycopy(known.filled(layers.get(0).states().values()), 0, all.rows, from, count);
      for (int row = 0; row < count; row++) {
        all.classes[from + row] = Readout.argMax(layers.get(layers.top()).states().values(), row);
      }
    }
    return all;
  }
}
