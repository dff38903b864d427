package pcsweep.core.linalg;

import static pcsweep.core.linalg.Lanes.PANEL;

import java.util.Arrays;
import java.util.Objects;
import pcsweep.core.Tape;

/** Float32 in the panel layout of {@link Lanes}, with rows padded to whole tiles. */
final class VectorMatrix extends Matrix {
  private static final float TINY = 0x1p-110f;

  private final int paddedRows;
  private final float[] values;
  private final Product product;
  private final float[] columnSums = new float[PANEL];

  VectorMatrix(int rows, int columns) {
    super(rows, columns);
    paddedRows = roundUp(rows, Product.TILE_ROWS);
    product = new Product(paddedRows, columns);
    values = new float[Math.multiplyExact(paddedRows, roundUp(columns, PANEL))];
  }

  @Override
  public Engine engine() {
    return Engine.VECTOR;
  }

  @Override
  double entry(int row, int column) {
    return values[index(Objects.checkIndex(row, rows()), Objects.checkIndex(column, columns()))];
  }

  @Override
  void clear() {
    Arrays.fill(values, 0);
  }

  @Override
  void transferStorage(Tape tape) {
    System.arraycopy(tape.pass(values), 0, values, 0, values.length);
  }

  @Override
  void flush() {
    Elementwise.flush(values, TINY);
  }

  @Override
  void writeRow(int row, double[] source) {
    for (int column = 0; column < source.length; column++) {
      values[index(row, column)] = (float) source[column];
    }
  }

  @Override
  void writeRow(int row, float[] source) {
    Objects.checkIndex(row, rows());
    int whole = source.length - source.length % PANEL;
    Elementwise.spread(source, whole, values, row * PANEL, paddedRows * PANEL);
    if (whole < source.length) {
      System.arraycopy(source, whole, values, index(row, whole), source.length - whole);
    }
  }

  /** Goes by squares of a panel's width, each of which is contiguous on both sides. */
  @Override
  void transposeInto(Matrix target) {
    VectorMatrix other = (VectorMatrix) target;
    for (int row = 0; row < rows(); row += PANEL) {
      for (int column = 0; column < columns(); column += PANEL) {
        transposeSquare(
            values,
            index(row, column),
            other.values,
            other.index(column, row),
            Math.min(PANEL, rows() - row),
            Math.min(PANEL, columns() - column));
      }
    }
  }

  private static void transposeSquare(
      float[] from, int fromAt, float[] to, int toAt, int height, int width) {
    int row = 0;
    for (; row + 4 <= height; row += 4) {
      for (int column = 0; column < width; column++) {
        int source = fromAt + row * PANEL + column;
        int target = toAt + column * PANEL + row;
        to[target] = from[source];
        to[target + 1] = from[source + PANEL];
        to[target + 2] = from[source + 2 * PANEL];
        to[target + 3] = from[source + 3 * PANEL];
      }
    }
    for (; row < height; row++) {
      for (int column = 0; column < width; column++) {
        to[toAt + column * PANEL + row] = from[fromAt + row * PANEL + column];
      }
    }
  }

  @Override
  double squares(double weight, Matrix other) {
    float[] y = valuesOf(other);
    double total = Elementwise.squares(values, (float) weight, y, paddedRows * PANEL, columnSums);
    if (isSafeInFloat(total)) {
      return total;
    }
    total = 0;
    for (int i = 0; i < values.length; i++) {
      double difference = values[i] - weight * y[i];
      total += difference * difference;
    }
    return total;
  }

  @Override
  void sum(double a, Matrix x, double b, Matrix y) {
    Elementwise.sum(values, (float) a, valuesOf(x), (float) b, valuesOf(y));
  }

  @Override
  void sum(double a, Matrix x, double b, Matrix y, double c, Matrix z) {
    Elementwise.sum(values, (float) a, valuesOf(x), (float) b, valuesOf(y), (float) c, valuesOf(z));
  }

  @Override
  void product(Matrix a, Matrix b) {
    product.assign(values, valuesOf(a), valuesOf(b), ((VectorMatrix) b).paddedRows, b.rows());
  }

  @Override
  double productBlend(double keep, double gain, Matrix a, Matrix b) {
    int bRows = ((VectorMatrix) b).paddedRows;
    return product.blend(
        (float) keep, values, (float) gain, valuesOf(a), valuesOf(b), bRows, b.rows());
  }

  int index(int row, int column) {
    int lane = column & (PANEL - 1);
    return (column - lane) * paddedRows + row * PANEL + lane;
  }

  static float[] valuesOf(Matrix matrix) {
    return ((VectorMatrix) matrix).values;
  }

  private static int roundUp(int size, int multiple) {
    return (size + multiple - 1) / multiple * multiple;
  }
}
