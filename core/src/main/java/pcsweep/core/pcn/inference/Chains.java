package pcsweep.core.pcn.inference;

import java.util.Arrays;
import java.util.List;
import pcsweep.core.Tape;
import pcsweep.core.linalg.Matrix;

/**
 * Where each training row's hidden states and style stood when it was last held. At first they are
 * zero.
 */
public final class Chains {
  private final Layers layers;
  private final List<Layer> latent;

  /** By layer and training row. */
  private final float[][][] states;

  public Chains(Layers layers, int trainingRows) {
    this.layers = layers;
    latent = layers.latent();
    states =
        latent.stream()
            .map(layer -> new float[trainingRows][layer.error().columns()])
            .toArray(float[][][]::new);
  }

  /**
   * Puts the batch whose rows stand in {@code order} from {@code from} on where it stood, with no
   * errors.
   */
  public void resume(int[] order, int from) {
    layers.startFromZero();
    for (int i = 0; i < states.length; i++) {
      Matrix origin = latent.get(i).origin();
      for (int row = 0; row < origin.rows(); row++) {
        origin.setRow(row, states[i][order[from + row]]);
      }
      latent.get(i).restAtOrigin();
    }
  }

  /** Notes where that batch stands now. */
  public void keep(int[] order, int from) {
    for (int i = 0; i < states.length; i++) {
      Matrix values = latent.get(i).states().values();
      for (int row = 0; row < values.rows(); row++) {
        values.copyRow(row, states[i][order[from + row]]);
      }
    }
  }

  public void transfer(Tape tape) {
    Arrays.setAll(states, i -> tape.pass(states[i]));
  }
}
