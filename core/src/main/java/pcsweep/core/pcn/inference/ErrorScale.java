package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.INFERENCE;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.PLASTICITY;
import static pcsweep.core.pcn.Parameters.START;
import static pcsweep.core.pcn.Parameters.TAU;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.math3.util.FastMath;
import pcsweep.core.linalg.Engine;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.InferenceKind;
import pcsweep.core.pcn.Parameters.Plasticity;
import pcsweep.core.pcn.Parameters.Start;

/**
 * How one {@link Layer} counts its errors, so that float32 can hold them. An error arrives tiny and
 * grows during a hold, in a network of 128 layers by up to 10⁵⁴. The unit lies midway between the
 * two sizes.
 *
 * @param ratio the unit, over that of the layer above
 * @param endSize about how many units the error is when the hold ends
 */
public record ErrorScale(double ratio, double endSize) {
  static final ErrorScale PLAIN = new ErrorScale(1, 1);

  /** Leaves room below float32's 2¹²⁸ for what the estimate misses. */
  private static final double LARGEST_EXPONENT = 90;

  /** Exponents of two. A gradient is such an error times an activity, which may be as faint. */
  private static final double FAINTEST_IN_FLOAT = -48;

  private static final double FAINTEST_IN_DOUBLE = -240;

  /** For each layer from the input to the class, in a hold of so many steps. */
  static List<ErrorScale> of(Settings settings, int top, int steps) {
    List<ErrorScale> scales = new ArrayList<>(plain(top));
    if (!hasOneSource(settings)) {
      return scales;
    }
    double taus = settings.get(HOLD) / settings.get(TAU);

    double usual = Math.min(1, (taus / top) * (taus / top));
    // Exponents of two, for the layer at hand against the class.
    double[] ends = endExponents(settings, top, steps);
    double unit = 0;
    for (int depth = 1; depth <= top; depth++) {
      double end = ends[depth];
      double growth = Math.max(0, end - depth * log2(perLayer(settings, steps)));
      int endSize = (int) Math.min(LARGEST_EXPONENT, growth / 2);
      // A correction by a power of two rounds nothing, so a rough estimate cannot change a result.
      double ratio = Math.scalb(usual, (int) Math.round(end - endSize - unit - log2(usual)));
      scales.set(top - depth, new ErrorScale(ratio, Math.scalb(1.0, endSize)));
      unit += log2(ratio);
    }
    return scales;
  }

  /**
   * Other starts, state decay, top-down errors, noise and weights that move during the hold all
   * disturb each layer directly.
   */
  private static boolean hasOneSource(Settings settings) {
    return settings.get(START) == Start.FEEDFORWARD
        && settings.get(PLASTICITY) == Plasticity.ONCE
        && Dynamics.usualStateDecay(settings) == 0
        && settings.get(TOP_DOWN) == 0
        && Heat.trainingTemperature(settings) == 0;
  }

  /**
   * Whether errors have no units of their own, and the class's error would reach the lowest layer
   * so faintly that the engine could not learn from it.
   */
  public static boolean isLost(Settings settings, int top) {
    InferenceKind kind = settings.get(INFERENCE);
    if (hasOneSource(settings)
        || settings.get(BOTTOM_UP) == 0
        || kind == InferenceKind.ERROR_SPACE
        || kind == InferenceKind.BACKPROP) {
      return false;
    }
    double[] ends = endExponents(settings, top, new StepRule(settings, top).fewest());
    return ends[top - 1]
        < (settings.get(Model.ENGINE) == Engine.VECTOR ? FAINTEST_IN_FLOAT : FAINTEST_IN_DOUBLE);
  }

  /** For each depth below the class, log₂ of its error over the class's at the end of a hold. */
  private static double[] endExponents(Settings settings, int top, int steps) {
    boolean atRest = settings.get(INFERENCE) == InferenceKind.GRADIENT;
    double[] ends = new double[top + 1];
    for (int depth = 1; depth <= top; depth++) {
      ends[depth] =
          Math.min(
              0,
              ends[depth - 1] + log2(perLayer(settings, steps) * morePaths(atRest, steps, depth)));
    }
    return ends;
  }

  /** What is left of an error when it first reaches the next layer. */
  private static double perLayer(Settings settings, int steps) {
    double h = settings.get(HOLD) / settings.get(TAU) / steps;
    return settings.get(BOTTOM_UP)
        * (settings.get(INFERENCE) == InferenceKind.GRADIENT ? h / settings.get(NU) : h * h);
  }

  static List<ErrorScale> plain(int top) {
    return Collections.nCopies(top + 1, PLAIN);
  }

  /**
   * In T steps, an error has C(T + d, 2d + 1) ways to get d layers down through error nodes, and
   * C(T, d) if the errors are at rest. This is the ratio of that count to the count for the layer
   * above.
   */
  private static double morePaths(boolean atRest, double steps, int depth) {
    return atRest
        ? Math.max(1, steps - depth + 1) / depth
        : (steps + depth) * Math.max(1, steps - depth) / (2.0 * depth * (2 * depth + 1));
  }

  private static double log2(double x) {
    return FastMath.log(2, x);
  }
}
