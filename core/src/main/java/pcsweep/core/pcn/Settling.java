package pcsweep.core.pcn;

import java.util.Arrays;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.model.Divergence;

/**
 * Where a network stands after it was clamped at one end and left to run from x = ε = 0.
 *
 * @param states the layer at the other end, a row for each clamped row
 * @param residuals ‖ε‖ over all layers, for each row
 */
public record Settling(RealMatrix states, double[] residuals) {
  /** Throws a {@link Divergence} if any row's errors are not below the limit. */
  public void requireErrorsBelow(double limit) {
    if (!Arrays.stream(residuals).allMatch(residual -> residual < limit)) {
      throw new Divergence("the errors ran away");
    }
  }

  /** The same for a settling whose errors have no expected size. */
  public void requireFinite() {
    requireErrorsBelow(Double.POSITIVE_INFINITY);
  }
}
