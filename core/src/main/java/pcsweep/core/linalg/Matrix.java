package pcsweep.core.linalg;

import java.util.Objects;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.jspecify.annotations.Nullable;

/**
 * A mutable matrix of fixed shape, for one thread. Operations write into {@code this}, so a loop
 * over them allocates nothing on the vector engine. All operands come from the same {@link Engine}.
 * Elementwise operations may have {@code this} among their operands; products may not.
 *
 * <p>A matrix remembers that it is zero, and operations skip whatever that makes known. So an
 * equation can be written in full and still cost nothing in layers that no error has reached.
 */
public abstract sealed class Matrix permits CommonsMatrix, VectorMatrix {
  private static final int BLENDS_PER_FLUSH = 32;

  private final int rows;
  private final int columns;

  /** While this holds, the storage is stale. */
  private boolean zero = true;

  private @Nullable Matrix transpose;
  private boolean transposeIsCurrent;
  private long spentOnDetours;
  private int blends;

  Matrix(int rows, int columns) {
    if (rows < 1 || columns < 1) {
      throw new IllegalArgumentException("a matrix cannot be " + rows + " x " + columns);
    }
    this.rows = rows;
    this.columns = columns;
  }

  public abstract Engine engine();

  public final int rows() {
    return rows;
  }

  public final int columns() {
    return columns;
  }

  /** A new zero matrix of this shape. */
  public final Matrix blank() {
    return engine().zeros(rows, columns);
  }

  /** Whether no operation since the last {@link #setZero} can have made it anything else. */
  public final boolean isKnownZero() {
    return zero;
  }

  public final double get(int row, int column) {
    return zero ? 0 : entry(row, column);
  }

  public final RealMatrix toRealMatrix() {
    double[][] values = new double[rows][columns];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        values[row][column] = get(row, column);
      }
    }
    return new Array2DRowRealMatrix(values, false);
  }

  /** Writes a row over the start of the array. */
  public final void copyRow(int row, float[] into) {
    for (int column = 0; column < columns; column++) {
      into[column] = (float) get(row, column);
    }
  }

  /** The first column that holds the row's largest value. */
  public final int argMax(int row) {
    int best = 0;
    for (int column = 1; column < columns; column++) {
      if (get(row, column) > get(row, best)) {
        best = column;
      }
    }
    return best;
  }

  public final double sumOfSquares() {
    return zero ? 0 : squares(0, this);
  }

  /** ‖this − other‖². */
  public final double squaredDistance(Matrix other) {
    requireShape(other.rows, other.columns);
    return zero ? other.sumOfSquares() : other.zero ? sumOfSquares() : squares(1, other);
  }

  /** The transpose, to be read before this matrix next changes. It is made once per change. */
  public final Matrix transposed() {
    Matrix transpose = transposeStorage();
    if (zero) {
      transpose.setZero();
    } else if (!transposeIsCurrent) {
      transposeInto(transpose.overwritten());
      transposeIsCurrent = true;
    }
    return transpose;
  }

  public final void setZero() {
    zero = true;
  }

  public final void set(RealMatrix values) {
    requireShape(values.getRowDimension(), values.getColumnDimension());
    overwritten();
    for (int row = 0; row < rows; row++) {
      writeRow(row, values.getRow(row));
    }
  }

  public final void setRow(int row, float[] values) {
    requireShape(rows, values.length);
    stored().overwritten().writeRow(row, values);
  }

  /** this = a x. */
  public final void setScaled(double a, Matrix x) {
    setSum(a, x, 0, x);
  }

  /** this = a x + b y. */
  public final void setSum(double a, Matrix x, double b, Matrix y) {
    requireShape(x.rows, x.columns);
    requireShape(y.rows, y.columns);
    if (x.zero && y.zero) {
      setZero();
    } else if (x.zero) {
      setScaled(b, y);
    } else if (y.zero) {
      setScaled(a, x);
    } else if (x != this || a != 1 || b != 0) {
      overwritten().sum(a, x, b, y);
      blended();
    }
  }

  /** this = a x + b y + c z. */
  public final void setSum(double a, Matrix x, double b, Matrix y, double c, Matrix z) {
    requireShape(x.rows, x.columns);
    requireShape(y.rows, y.columns);
    requireShape(z.rows, z.columns);
    if (x.zero) {
      setSum(b, y, c, z);
    } else if (y.zero) {
      setSum(a, x, c, z);
    } else if (z.zero) {
      setSum(a, x, b, y);
    } else {
      overwritten().sum(a, x, b, y, c, z);
      blended();
    }
  }

  /** this = a b. */
  public final void setProduct(Matrix a, Matrix b) {
    requireFactors(a, b);
    if (a.zero || b.zero) {
      setZero();
    } else {
      overwritten().product(a, b);
    }
  }

  /**
   * this = a bᵀ. While b keeps changing and a has few rows, it is cheaper to transpose a and the
   * result than b, and the bits are the same. So b is transposed only once that has cost as much.
   */
  public final void setProductWithTranspose(Matrix a, Matrix b) {
    b.spentOnDetours += (long) rows * (columns + a.columns);
    if (a.zero || b.zero) {
      setZero();
    } else if (b.transposeIsCurrent || b.spentOnDetours > (long) b.rows * b.columns) {
      setProduct(a, b.transposed());
    } else {
      transposeStorage().setProduct(b, a.transposed());
      transposeStorage().transposeInto(overwritten());
    }
  }

  /** this = keep · this + gain · a b. */
  public final void blendProduct(double keep, double gain, Matrix a, Matrix b) {
    multiply(keep, gain, a, b);
  }

  /** As {@link #blendProduct}, and returns ‖a b‖², which is cheap while the product is at hand. */
  public final double blendMeasuredProduct(double keep, double gain, Matrix a, Matrix b) {
    double squares = multiply(keep, gain, a, b);
    if (a.zero || b.zero || isSafeInFloat(squares)) {
      return squares;
    }
    Matrix alone = blank();
    alone.setProduct(a, b);
    return alone.sumOfSquares();
  }

  private double multiply(double keep, double gain, Matrix a, Matrix b) {
    requireFactors(a, b);
    if (a.zero || b.zero) {
      zero |= keep == 0;
      setScaled(keep, this);
      return 0;
    }
    double kept = zero ? 0 : keep;
    double squares = overwritten().productBlend(kept, gain, a, b);
    if (kept != 0) {
      blended();
    }
    return squares;
  }

  /** this = σ(x). */
  public final void setActivation(Activation sigma, Matrix x) {
    requireShape(x.rows, x.columns);
    if (x.zero || sigma == Activation.LINEAR) {
      setScaled(1, x);
    } else {
      overwritten().activation(sigma, x);
    }
  }

  /** this = this ⊙ σ′(x), given the activity σ(x). */
  public final void multiplyBySlope(Activation sigma, Matrix activity) {
    requireShape(activity.rows, activity.columns);
    if (activity.zero || sigma == Activation.LINEAR) {
      setScaled(sigma.slope(0), this);
    } else if (!zero) {
      overwritten().slope(sigma, activity);
    }
  }

  /** this = keep · this + gain · x ⊙ x. */
  public final void blendSquares(double keep, double gain, Matrix x) {
    requireShape(x.rows, x.columns);
    stored().overwritten().squaresBlend(keep, gain, x.stored());
    blended();
  }

  /** this = x / √y element by element, and zero where y is zero. */
  public final void setOverRoot(Matrix x, Matrix y) {
    requireShape(x.rows, x.columns);
    requireShape(y.rows, y.columns);
    if (x.zero || y.zero) {
      setZero();
    } else {
      overwritten().overRoot(x, y);
    }
  }

  /** this = sign(x) max(|x| − threshold, 0) element by element, for a threshold of at least 0. */
  public final void setSoftThreshold(Matrix x, double threshold) {
    requireShape(x.rows, x.columns);
    if (x.zero) {
      setZero();
    } else {
      overwritten().softThreshold(x, threshold);
    }
  }

  /** this = this + gain · x / (width² + x²) element by element, for a width above 0. */
  public final void addCauchySlope(double gain, Matrix x, double width) {
    requireShape(x.rows, x.columns);
    if (!x.zero) {
      stored().overwritten().cauchySlope(gain, x, width * width);
    }
  }

  /** this = x diag(g), where g is one row of {@code gains}, which may not be this. */
  public final void setScaledColumns(Matrix x, Matrix gains, int row) {
    requireShape(x.rows, x.columns);
    requireShape(rows, gains.columns);
    Objects.checkIndex(row, gains.rows);
    if (x.zero || gains.zero) {
      setZero();
    } else {
      overwritten().scaledColumns(x, gains, row);
    }
  }

  /** Adds the diagonal of xᵀ y to one row of this, which may be neither of them. */
  public final void addColumnDots(int row, Matrix x, Matrix y) {
    x.requireShape(y.rows, y.columns);
    requireShape(rows, x.columns);
    Objects.checkIndex(row, rows);
    if (!x.zero && !y.zero) {
      stored().overwritten().columnDots(row, x, y);
    }
  }

  @Override
  public final String toString() {
    return rows + " x " + columns;
  }

  /** Whether a sum of squares is far from float's limits; if not, it is taken again in double. */
  static boolean isSafeInFloat(double squares) {
    return squares > 1e-24 && squares < Double.POSITIVE_INFINITY;
  }

  /**
   * Repeated blending decays values into subnormals, which cost some processors a hundred cycles
   * each. Flushing now and then keeps them out, at a fraction of the cost of flushing every result.
   */
  private void blended() {
    if (++blends == BLENDS_PER_FLUSH) {
      blends = 0;
      flush();
    }
  }

  private Matrix transposeStorage() {
    if (transpose == null) {
      transpose = engine().zeros(columns, rows);
    }
    return transpose;
  }

  /** Makes the storage hold the values. */
  private Matrix stored() {
    if (zero) {
      overwritten().clear();
    }
    return this;
  }

  /** Notes that the storage is about to be written. */
  private Matrix overwritten() {
    zero = false;
    transposeIsCurrent = false;
    spentOnDetours = 0;
    return this;
  }

  private void requireFactors(Matrix a, Matrix b) {
    requireShape(a.rows, b.columns);
    if (a.columns != b.rows || a == this || b == this) {
      throw new IllegalArgumentException("cannot multiply " + a + " by " + b + " into " + this);
    }
  }

  private void requireShape(int otherRows, int otherColumns) {
    if (otherRows != rows || otherColumns != columns) {
      throw new IllegalArgumentException(
          "expected " + this + " but got " + otherRows + " x " + otherColumns);
    }
  }

  // The arithmetic itself. Shapes are checked, and no operand is known to be zero.

  abstract double entry(int row, int column);

  abstract void clear();

  /** Zeroes the values that are within some powers of two of being subnormal. */
  abstract void flush();

  abstract void writeRow(int row, double[] values);

  abstract void writeRow(int row, float[] values);

  abstract void transposeInto(Matrix target);

  /** ‖this − weight · other‖². */
  abstract double squares(double weight, Matrix other);

  abstract void sum(double a, Matrix x, double b, Matrix y);

  abstract void sum(double a, Matrix x, double b, Matrix y, double c, Matrix z);

  abstract void product(Matrix a, Matrix b);

  /** Returns ‖a b‖², perhaps summed in float. Must not read this when {@code keep} is zero. */
  abstract double productBlend(double keep, double gain, Matrix a, Matrix b);

  abstract void activation(Activation sigma, Matrix x);

  abstract void slope(Activation sigma, Matrix activity);

  abstract void squaresBlend(double keep, double gain, Matrix x);

  abstract void overRoot(Matrix x, Matrix y);

  abstract void softThreshold(Matrix x, double threshold);

  abstract void cauchySlope(double gain, Matrix x, double squaredWidth);

  abstract void scaledColumns(Matrix x, Matrix gains, int row);

  abstract void columnDots(int row, Matrix x, Matrix y);
}
