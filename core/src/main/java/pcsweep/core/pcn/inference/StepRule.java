package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.GAMMA;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.INFERENCE;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.PLASTICITY;
import static pcsweep.core.pcn.Parameters.STYLE;
import static pcsweep.core.pcn.Parameters.TAU;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;

import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.InferenceKind;
import pcsweep.core.pcn.Parameters.Plasticity;

/**
 * How finely time is cut. An unstable step looks like a diverging model, and an error needs a step
 * for each layer that it crosses, so with error nodes a hold takes
 *
 * <pre>max(L, ⌈hold / dt⌉, ⌈hold · √((1 + ρ)² + S τ/γ) / τ⌉)</pre>
 *
 * steps, where ρ is the {@link Stiffness} and S the batch's mean ‖σ(x_0)‖² if learning is
 * continuous. Without them the dynamics are of first order, so the root goes, and the sum is
 * divided by 1.5 ν.
 */
public final class StepRule {
  /** Gradient descent is stable while its step times the curvature is below 2. */
  private static final double LONGEST_DESCENT = 1.5;

  private final InferenceKind kind;
  private final double taus;
  private final double tauOverGamma;
  private final double nu;
  private final int fewest;

  /** Takes L. */
  public StepRule(Settings settings, int connections) {
    boolean continuous = settings.get(PLASTICITY) == Plasticity.CONTINUOUS;
    kind = settings.get(INFERENCE);
    taus = settings.get(HOLD) / settings.get(TAU);
    tauOverGamma = continuous ? settings.get(TAU) / settings.get(GAMMA) : 0;
    nu = settings.get(NU);
    int toCross =
        switch (kind) {
          case ERROR_NODES -> connections;
          case GRADIENT -> connections - 1;
          case ERROR_SPACE, BACKPROP -> 1;
        };
    double styleDecay = settings.find(STYLE).orElse(0L) > 0 ? settings.get(TOP_DOWN) : 0;
    int asked =
        Math.max(
            ceil(settings.get(HOLD) / settings.get(DT)),
            ceil(taus / decayLimit(Dynamics.usualStateDecay(settings) + styleDecay)));
    fewest = kind == InferenceKind.BACKPROP && !continuous ? 1 : Math.max(toCross, asked);
  }

  public int steps(double rho, double inputPower) {
    return stepsAt((1 + rho) * (1 + rho), inputPower);
  }

  /** Takes the largest curvature of ν E. */
  int stepsAt(double curvature, double inputPower) {
    double stiffest = curvature + inputPower * tauOverGamma;
    if (kind != InferenceKind.ERROR_NODES) {
      return Math.max(fewest, ceil(taus * stiffest / (LONGEST_DESCENT * nu)));
    }
    // Weights that are faster than the states ring, and need a third of the step to ring true.
    int refinement = tauOverGamma > 2 ? 3 : 1;
    return Math.multiplyExact(refinement, Math.max(fewest, ceil(taus * Math.sqrt(stiffest))));
  }

  /** The steps of a hold if nothing is stiff. */
  public int fewest() {
    return fewest;
  }

  /** S; or 0 where it does not count, since it costs a pass over the batch. */
  double inputPower(Layers layers) {
    return tauOverGamma > 0
        ? layers.get(0).states().activity().sumOfSquares() / layers.input().rows()
        : 0;
  }

  /** The step, in units of τ, of a network that settles with fixed weights. */
  static double settling(double rho, double lambdaX) {
    return Math.min(Math.min(0.25, 1 / (1 + rho)), decayLimit(lambdaX));
  }

  /** The same if the errors are at rest. */
  static double descending(double rho, double nu, double lambdaX) {
    return Math.min(
        Math.min(0.25, LONGEST_DESCENT * nu / ((1 + rho) * (1 + rho))), decayLimit(lambdaX));
  }

  /** A longer step would let a very strong state decay overshoot zero. */
  private static double decayLimit(double lambdaX) {
    return 0.5 / lambdaX;
  }

  /** Forgives rounding: 0.07 / 0.01 is a little over 7. */
  private static int ceil(double steps) {
    return (int) Math.ceil(steps * (1 - 1e-12));
  }
}
