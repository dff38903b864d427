package pcsweep.core.pcn.network;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Scratch;

/**
 * Carries the gradient g of some weights from their connection to the learning rule. A product is
 * not formed until the rule blends it, which saves a pass over memory as large as the weights.
 */
public final class Gradient {
  private final Scratch room = new Scratch();
  private @Nullable Matrix left;
  private @Nullable Matrix right;
  private double scale;

  /** g = left · right. Neither may change before the rule has read them. */
  public void setProduct(Matrix left, Matrix right) {
    this.left = left;
    this.right = right;
    scale = 1;
  }

  /** g = whole, which may not change before the rule has read it. */
  public void set(Matrix whole) {
    left = whole;
    right = null;
    scale = 1;
  }

  /** g = factor · g. */
  public void multiply(double factor) {
    scale *= factor;
  }

  /** g itself, to be read before the next call. It may have another shape than the weights. */
  public Matrix value() {
    Matrix first = requireNonNull(left);
    Matrix value =
        room.shaped(first.engine(), first.rows(), (right == null ? first : right).columns());
    blendInto(value, 0, 1);
    return value;
  }

  /** sum = keep · sum + gain · g. */
  public void blendInto(Matrix sum, double keep, double gain) {
    if (right == null) {
      sum.setSum(keep, sum, gain * scale, requireNonNull(left));
    } else {
      sum.blendProduct(keep, gain * scale, requireNonNull(left), right);
    }
  }

  /** As {@link #blendInto}, and returns ‖g‖². */
  public double blendMeasuredInto(Matrix sum, double keep, double gain) {
    if (right == null) {
      blendInto(sum, keep, gain);
      return scale * scale * requireNonNull(left).sumOfSquares();
    }
    return scale
        * scale
        * sum.blendMeasuredProduct(keep, gain * scale, requireNonNull(left), right);
  }
}
