package pcsweep.core.pcn.inference;

import org.apache.commons.math3.util.FastMath;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.pcn.network.Weights;

/**
 * One step of each of the paper's equations. In its network, up(x) = σ(x) M and the adjoint is ε W
 * ⊙ σ′(x).
 *
 * <pre>
 * τ dε_i/dt = x_i − up(x_{i−1}) − ν ε_i
 * τ dx_i/dt = adjoint(ε_{i+1}) − ε_i − λx x_i
 * γ dM/dt   = σ(x)ᵀ ε − λM M
 * γ dW/dt   = εᵀ σ(x) − (λM / 2) W
 * </pre>
 *
 * <p>Top-down errors δ follow the same equation as ε, with down(x_{i+1}) for up(x_{i−1}). The
 * states then feel the paper's force β times, and adjoint(δ_{i−1}) − δ_i α times.
 */
public final class Equations {
  private Equations() {}

  /** ε ← (ε + h (x − up)) / (1 + h ν), where h = dt / τ. The leak is taken implicitly. */
  static void stepError(ErrorNodes layer, double h, double nu) {
    double kept = 1 / (1 + h * nu);
    layer.blendError(/* ofError= */ kept, /* ofMismatch= */ kept * h);
  }

  /** ε = (x − up) / ν, where its equation comes to rest. */
  static void restError(ErrorNodes layer, double nu) {
    layer.blendError(/* ofError= */ 0, /* ofMismatch= */ 1 / nu);
  }

  /** x ← x + h (β (adjoint(ε above) − ε) − λx x), where h = dt / τ. */
  static void stepState(Layer layer, double h, double beta, double lambdaX) {
    layer.addToState(
        /* ofDrive= */ h * beta, /* ofError= */ -h * beta, /* ofState= */ -h * lambdaX);
  }

  /**
   * M ← exp(−rate λM) M + gain · hebbian, and the same for Wᵀ with half the decay, where rate = dt
   * / γ. Under the paper's rule gain · hebbian is rate · σ(x)ᵀ ε.
   */
  public static void stepWeights(
      Weights weights, double rate, double lambdaM, double gain, Matrix hebbian) {
    weights.blend(FastMath.exp(-rate * lambdaM), FastMath.exp(-rate * lambdaM / 2), gain, hebbian);
  }
}
