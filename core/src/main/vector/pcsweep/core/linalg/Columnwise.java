package pcsweep.core.linalg;

import static pcsweep.core.linalg.Lanes.PANEL;
import static pcsweep.core.linalg.Lanes.WIDTH;
import static pcsweep.core.linalg.Lanes.load;

import jdk.incubator.vector.FloatVector;

/** Kernels between a panel and one row of its width. A lane is a column, so no lanes are mixed. */
final class Columnwise {
  private Columnwise() {}

  /** out = x, with each column times its gain. */
  static void scale(float[] out, float[] x, int panel, int rows, float[] gains, int gainsAt) {
    for (int lane = 0; lane < PANEL; lane += WIDTH) {
      FloatVector gain = load(gains, gainsAt + lane);
      for (int i = panel + lane; i < panel + rows * PANEL; i += PANEL) {
        load(x, i).mul(gain).intoArray(out, i);
      }
    }
  }

  /** Adds x ⊙ y, summed down each column in order, to the row at {@code outAt}. */
  static void addDots(float[] out, int outAt, float[] x, float[] y, int panel, int rows) {
    for (int lane = 0; lane < PANEL; lane += WIDTH) {
      FloatVector sum = Lanes.splat(0);
      for (int i = panel + lane; i < panel + rows * PANEL; i += PANEL) {
        sum = load(x, i).fma(load(y, i), sum);
      }
      sum.add(load(out, outAt + lane)).intoArray(out, outAt + lane);
    }
  }
}
