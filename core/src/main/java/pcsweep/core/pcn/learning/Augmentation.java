package pcsweep.core.pcn.learning;

import static pcsweep.core.pcn.Parameters.FLIP;
import static pcsweep.core.pcn.Parameters.SHIFT;

import org.apache.commons.math3.random.RandomGenerator;
import pcsweep.core.Seeds;
import pcsweep.core.Tape;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;

/**
 * Moves and mirrors training images at random. A pixel that comes in from outside repeats the edge.
 */
final class Augmentation {
  private final Grid grid;
  private final int shift;
  private final boolean flip;
  private RandomGenerator shifts;
  private RandomGenerator flips;

  Augmentation(Grid grid, Settings settings) {
    this.grid = grid;
    shift = Math.toIntExact(settings.get(SHIFT));
    flip = settings.get(FLIP);
    shifts = Seeds.stream(settings.get(Model.SEED), "shifts");
    flips = Seeds.stream(settings.get(Model.SEED), "flips");
  }

  boolean changesNothing() {
    return shift == 0 && !flip;
  }

  void transfer(Tape tape) {
    shifts = tape.pass(shifts);
    flips = tape.pass(flips);
  }

  /** A new array, in the units of the image. */
  float[] apply(float[] image) {
    int down = shifts.nextInt(2 * shift + 1) - shift;
    int across = shifts.nextInt(2 * shift + 1) - shift;
    boolean mirrored = flip && flips.nextBoolean();
    float[] changed = new float[image.length];
    for (int y = 0; y < grid.height(); y++) {
      for (int x = 0; x < grid.width(); x++) {
        int from =
            grid.at(
                within(y + down, grid.height()),
                within((mirrored ? grid.width() - 1 - x : x) + across, grid.width()));
        for (int channel = 0; channel < grid.channels(); channel++) {
          changed[grid.at(y, x) + channel] = image[from + channel];
        }
      }
    }
    return changed;
  }

  private static int within(int index, int length) {
    return Math.max(0, Math.min(length - 1, index));
  }
}
