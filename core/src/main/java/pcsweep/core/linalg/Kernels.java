package pcsweep.core.linalg;

import java.util.Objects;

/**
 * Fused work on each element of a matrix. As in {@link Matrix}, what is known to be zero is
 * skipped, and only {@code out} is written. It may be one of the operands, unless a method says
 * otherwise.
 */
public abstract sealed class Kernels permits CommonsKernels, VectorKernels {
  Kernels() {}

  /** out = σ(x). For GELU, out may not be x. */
  public static void activate(Matrix out, Activation sigma, Matrix x) {
    if (out == x && sigma == Activation.GELU) {
      throw new IllegalArgumentException("GELU cannot work in place");
    }
    out.requireShapeOf(x);
    if (x.isKnownZero() || sigma == Activation.LINEAR) {
      out.setScaled(1, x);
    } else {
      of(out).activation(out.renewed(), sigma, x);
    }
  }

  /** out = out ⊙ σ′(x), given x and the activity σ(x). */
  public static void multiplyBySlope(Matrix out, Activation sigma, Matrix x, Matrix activity) {
    out.requireShapeOf(x);
    out.requireShapeOf(activity);
    if (activity.isKnownZero() || sigma == Activation.LINEAR) {
      out.setScaled(sigma.slope(0, 0), out);
    } else if (!out.isKnownZero()) {
      of(out).slope(out.overwritten(), sigma, x, activity);
    }
  }

  /** out = out ⊙ x. */
  public static void multiply(Matrix out, Matrix x) {
    out.requireShapeOf(x);
    if (x.isKnownZero()) {
      out.setZero();
    } else if (!out.isKnownZero()) {
      of(out).elementProduct(out.overwritten(), x);
    }
  }

  /** out = keep · out + gain · x ⊙ x. */
  public static void blendSquares(Matrix out, double keep, double gain, Matrix x) {
    out.requireShapeOf(x);
    if (x.isKnownZero()) {
      out.stored().setScaled(keep, out);
    } else {
      of(out).squaresBlend(out.stored().overwritten(), keep, gain, x);
      out.blended();
    }
  }

  /** out = x / √y, and zero where y is zero. */
  public static void divideByRoot(Matrix out, Matrix x, Matrix y) {
    out.requireShapeOf(x);
    out.requireShapeOf(y);
    if (x.isKnownZero() || y.isKnownZero()) {
      out.setZero();
    } else {
      of(out).overRoot(out.renewed(), x, y);
    }
  }

  /** out = sign(x) max(|x| − threshold, 0), for a threshold of at least 0. */
  public static void softThreshold(Matrix out, Matrix x, double threshold) {
    out.requireShapeOf(x);
    if (x.isKnownZero()) {
      out.setZero();
    } else {
      of(out).shrink(out.overwritten(), x, threshold);
    }
  }

  /** out = out + gain · x / (width² + x²), for a width above 0. */
  public static void addCauchySlope(Matrix out, double gain, Matrix x, double width) {
    out.requireShapeOf(x);
    if (!x.isKnownZero()) {
      of(out).cauchySlope(out.stored().overwritten(), gain, x, width * width);
    }
  }

  /** out = x diag(g), where g is one row of {@code gains}, which may not be out. */
  public static void scaleColumns(Matrix out, Matrix x, Matrix gains, int row) {
    out.requireShapeOf(x);
    out.requireShape(out.rows(), gains.columns());
    Objects.checkIndex(row, gains.rows());
    if (x.isKnownZero() || gains.isKnownZero()) {
      out.setZero();
    } else {
      of(out).scaledColumns(out.overwritten(), x, gains, row);
    }
  }

  /** Adds the diagonal of xᵀ y to one row of out, which may be neither of them. */
  public static void addColumnDots(Matrix out, int row, Matrix x, Matrix y) {
    x.requireShapeOf(y);
    out.requireShape(out.rows(), x.columns());
    Objects.checkIndex(row, out.rows());
    if (!x.isKnownZero() && !y.isKnownZero()) {
      of(out).columnDots(out.stored().overwritten(), row, x, y);
    }
  }

  /** Adds a matrix of one row to each row of out. */
  public static void addToEachRow(Matrix out, Matrix row) {
    row.requireShape(1, out.columns());
    if (!row.isKnownZero()) {
      of(out).rowSum(out.stored().overwritten(), row);
    }
  }

  /** out = the largest of four matrices, element by element. */
  public static void largest(Matrix out, Matrix[] four) {
    requireFour(four, out);
    of(out).largestOf(out.renewed(), four);
  }

  /**
   * Gives each element of an amount to the largest of four matrices, in equal shares if several
   * are.
   */
  public static void shareAmongLargest(Matrix[] shares, Matrix amount, Matrix[] four) {
    requireFour(four, amount);
    for (Matrix share : shares) {
      share.overwritten().requireShapeOf(amount);
    }
    of(amount).largestShares(shares, written(amount), four);
  }

  /** Copies some neighbouring columns of x, which may not be out, to the place {@code to}. */
  public static void copyColumns(Matrix out, int to, Matrix x, int from, int count) {
    requireColumns(out, to, x, from, count);
    of(out).columnCopy(out.stored().renewed(), to, written(x), from, count);
  }

  /** As {@link #copyColumns}, but adds them to what is there. */
  public static void addColumns(Matrix out, int to, Matrix x, int from, int count) {
    requireColumns(out, to, x, from, count);
    of(out).columnSum(out.stored().overwritten(), to, written(x), from, count);
  }

  /** Copies some neighbouring rows of x, which may not be out, to the place {@code to}. */
  public static void copyRows(Matrix out, int to, Matrix x, int from, int count) {
    out.requireShape(out.rows(), x.columns());
    Objects.checkFromIndexSize(to, count, out.rows());
    Objects.checkFromIndexSize(from, count, x.rows());
    of(out).rowCopy(out.stored().renewed(), to, written(x), from, count);
  }

  private static void requireColumns(Matrix out, int to, Matrix x, int from, int count) {
    out.requireShape(x.rows(), out.columns());
    Objects.checkFromIndexSize(to, count, out.columns());
    Objects.checkFromIndexSize(from, count, x.columns());
  }

  private static void requireFour(Matrix[] four, Matrix shape) {
    for (Matrix matrix : four) {
      matrix.requireShapeOf(shape);
      if (four.length != 4 || matrix.isKnownZero()) {
        throw new IllegalArgumentException("expected four matrices that have been written");
      }
    }
  }

  /** The same values in storage that holds them. */
  private static Matrix written(Matrix x) {
    return x.isKnownZero() ? x.blank().stored() : x;
  }

  private static Kernels of(Matrix matrix) {
    return matrix.engine().kernels();
  }

  // An engine's arithmetic. Shapes are checked, and no operand is known to be zero.

  abstract void activation(Matrix out, Activation sigma, Matrix x);

  abstract void slope(Matrix out, Activation sigma, Matrix x, Matrix activity);

  abstract void elementProduct(Matrix out, Matrix x);

  abstract void squaresBlend(Matrix out, double keep, double gain, Matrix x);

  abstract void overRoot(Matrix out, Matrix x, Matrix y);

  abstract void shrink(Matrix out, Matrix x, double threshold);

  abstract void cauchySlope(Matrix out, double gain, Matrix x, double squaredWidth);

  abstract void scaledColumns(Matrix out, Matrix x, Matrix gains, int row);

  abstract void columnDots(Matrix out, int row, Matrix x, Matrix y);

  abstract void rowSum(Matrix out, Matrix row);

  abstract void largestOf(Matrix out, Matrix[] four);

  abstract void largestShares(Matrix[] shares, Matrix amount, Matrix[] four);

  abstract void columnCopy(Matrix out, int to, Matrix x, int from, int count);

  abstract void columnSum(Matrix out, int to, Matrix x, int from, int count);

  abstract void rowCopy(Matrix out, int to, Matrix x, int from, int count);
}
