package pcsweep.core.linalg;

import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.Tape;

/**
 * A mutable matrix of fixed shape: storage, sums and products. Operations write into {@code this},
 * so a loop over them allocates nothing on the vector engine. They never write to an operand, so
 * threads may share a matrix that none of them changes. All operands come from one {@link Engine}.
 * A sum may have {@code this} among its operands; a product may not.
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

  private long changes;

  /** The sums that its values have been through since a product, a copy or a flush made them. */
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

  public final Matrix copy() {
    Matrix copy = blank();
    copy.setScaled(1, this);
    return copy;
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

  public final double sumOfSquares() {
    return zero ? 0 : squares(0, this);
  }

  /** ‖this − other‖². */
  public final double squaredDistance(Matrix other) {
    requireShapeOf(other);
    return zero ? other.sumOfSquares() : other.zero ? sumOfSquares() : squares(1, other);
  }

  /** A new matrix. A loop would use a {@link Transposer}. */
  public final Matrix transposed() {
    Matrix transpose = engine().zeros(columns, rows);
    transpose.setTranspose(this);
    return transpose;
  }

  public final void setZero() {
    zero = true;
    blends = 0;
    changes++;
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
    stored().renewed().writeRow(row, values);
  }

  /** this = a x. */
  public final void setScaled(double a, Matrix x) {
    setSum(a, x, 0, x);
  }

  /** this = a x + b y. */
  public final void setSum(double a, Matrix x, double b, Matrix y) {
    requireShapeOf(x);
    requireShapeOf(y);
    if (x.zero && y.zero) {
      setZero();
    } else if (x.zero) {
      setScaled(b, y);
    } else if (y.zero) {
      setScaled(a, x);
    } else if (x != this || a != 1 || b != 0) {
      overwritten().sum(a, x, b, y);
      blends = Math.max(x.blends(a), y.blends(b));
      blended();
    }
  }

  /** this = a x + b y + c z. */
  public final void setSum(double a, Matrix x, double b, Matrix y, double c, Matrix z) {
    requireShapeOf(x);
    requireShapeOf(y);
    requireShapeOf(z);
    if (x.zero) {
      setSum(b, y, c, z);
    } else if (y.zero) {
      setSum(a, x, c, z);
    } else if (z.zero) {
      setSum(a, x, b, y);
    } else {
      overwritten().sum(a, x, b, y, c, z);
      blends = Math.max(x.blends(a), Math.max(y.blends(b), z.blends(c)));
      blended();
    }
  }

  /** this = a b. */
  public final void setProduct(Matrix a, Matrix b) {
    requireFactors(a, b);
    if (a.zero || b.zero) {
      setZero();
    } else {
      renewed().product(a, b);
    }
  }

  /** this = keep · this + gain · a b. */
  public final void blendProduct(double keep, double gain, Matrix a, Matrix b) {
    if (keep == 0 && gain == 1) {
      setProduct(a, b);
    } else {
      multiply(keep, gain, a, b);
    }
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
      if (keep == 0) {
        setZero();
      } else {
        setScaled(keep, this);
      }
      return 0;
    }
    double kept = zero ? 0 : keep;
    double squares = overwritten().productBlend(kept, gain, a, b);
    if (kept != 0) {
      blended();
    } else {
      blends = 0;
    }
    return squares;
  }

  public final void transfer(Tape tape) {
    zero = tape.pass(zero);
    blends = tape.pass(blends);
    if (!zero) {
      transferStorage(tape);
    }
    changes++;
  }

  @Override
  public final String toString() {
    return rows + " x " + columns;
  }

  /** this = xᵀ. */
  final void setTranspose(Matrix x) {
    requireShape(x.columns, x.rows);
    if (x.zero) {
      setZero();
    } else {
      x.transposeInto(renewed());
    }
  }

  /** Rises whenever the values may have changed. */
  final long changes() {
    return changes;
  }

  /** Whether a sum of squares is far from float's limits; if not, it is taken again in double. */
  static boolean isSafeInFloat(double squares) {
    return squares > 1e-24 && squares < Double.POSITIVE_INFINITY;
  }

  /**
   * Repeated blending decays values into subnormals, which cost some processors a hundred cycles
   * each. Flushing now and then keeps them out, at a fraction of the cost of flushing every result.
   */
  final void blended() {
    if (++blends == BLENDS_PER_FLUSH) {
      blends = 0;
      flush();
    }
  }

  /**
   * Notes that the storage is about to be written with values that owe nothing to the old ones. So
   * when a matrix is flushed depends on its values' own past, and a snapshot can leave out all
   * scratch.
   */
  final Matrix renewed() {
    blends = 0;
    return overwritten();
  }

  /** What it hands on to a sum in which it has this weight. */
  private int blends(double weight) {
    return weight == 0 ? 0 : blends;
  }

  /** Makes the storage hold the values. */
  final Matrix stored() {
    if (zero) {
      overwritten().clear();
    }
    return this;
  }

  /** Notes that the storage is about to be written. */
  final Matrix overwritten() {
    zero = false;
    changes++;
    return this;
  }

  final void requireShapeOf(Matrix other) {
    requireShape(other.rows, other.columns);
  }

  private void requireFactors(Matrix a, Matrix b) {
    requireShape(a.rows, b.columns);
    if (a.columns != b.rows || a == this || b == this) {
      throw new IllegalArgumentException("cannot multiply " + a + " by " + b + " into " + this);
    }
  }

  final void requireShape(int otherRows, int otherColumns) {
    if (otherRows != rows || otherColumns != columns) {
      throw new IllegalArgumentException(
          "expected " + this + " but got " + otherRows + " x " + otherColumns);
    }
  }

  // The arithmetic itself. Shapes are checked, and no operand is known to be zero.

  abstract double entry(int row, int column);

  abstract void clear();

  abstract void transferStorage(Tape tape);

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
}
