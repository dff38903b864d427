package pcsweep.core.data;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.BadInputException;
import pcsweep.core.Cancellation;
import pcsweep.core.linalg.Matrix;

/** Arithmetic on tables of rows that are too many for one {@link Matrix}. */
public final class Rows {
  /** Rows to a product: enough to reuse the other operand, few enough to stay in the L2 cache. */
  public static final int CHUNK = 144;

  private Rows() {}

  public static float[][] of(RealMatrix matrix) {
    return Arrays.stream(matrix.getData()).map(Rows::narrow).toArray(float[][]::new);
  }

  public static RealMatrix toRealMatrix(float[][] rows) {
    double[][] wide = new double[rows.length][rows[0].length];
    for (int row = 0; row < rows.length; row++) {
      float[] narrow = rows[row];
      Arrays.setAll(wide[row], i -> narrow[i]);
    }
    return new Array2DRowRealMatrix(wide, false);
  }

  public static float[] narrow(double[] values) {
    float[] narrow = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      narrow[i] = (float) values[i];
    }
    return narrow;
  }

  /** Refuses a row of another width, or with a value that is not finite. */
  public static void requireUsable(float[] row, int width, String place) {
    if (row.length != width) {
      throw new BadInputException(place + " has " + row.length + " values, not " + width);
    }
    for (int i = 0; i < width; i++) {
      if (!Float.isFinite(row[i])) {
        throw new BadInputException(place + " has " + row[i] + " as value " + (i + 1));
      }
    }
  }

  /** A list whose rows are made when they are asked for, and not kept. */
  public static List<float[]> lazily(int size, IntFunction<float[]> row) {
    return new AbstractList<>() {
      @Override
      public float[] get(int index) {
        return row.apply(index);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  public static double[] mean(float[][] rows) {
    return mean(Arrays.asList(rows));
  }

  public static double[] mean(List<float[]> rows) {
    double[] sum = new double[rows.get(0).length];
    for (float[] row : rows) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += row[i];
      }
    }
    return Arrays.stream(sum).map(total -> total / rows.size()).toArray();
  }

  /** The mean of each column's squared distance from {@code mean}. */
  public static double[] variance(float[][] rows, double[] mean) {
    return variance(Arrays.asList(rows), mean);
  }

  public static double[] variance(List<float[]> rows, double[] mean) {
    double[] sum = new double[mean.length];
    for (float[] row : rows) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += (row[i] - mean[i]) * (row[i] - mean[i]);
      }
    }
    return Arrays.stream(sum).map(total -> total / rows.size()).toArray();
  }

  public static float[] minus(float[] row, double[] center) {
    float[] centered = new float[row.length];
    for (int i = 0; i < row.length; i++) {
      centered[i] = (float) (row[i] - center[i]);
    }
    return centered;
  }

  /** The largest magnitude of any value that is not NaN. */
  public static float largest(List<float[]> rows) {
    float largest = 0;
    for (float[] row : rows) {
      for (float value : row) {
        largest = Math.abs(value) > largest ? Math.abs(value) : largest;
      }
    }
    return largest;
  }

  static boolean isNonNegative(float[] row) {
    return IntStream.range(0, row.length).allMatch(i -> row[i] >= 0);
  }

  /** Replaces each row of the table with a new array: that row, and then a 1. */
  public static void appendOne(float[][] rows) {
    for (int i = 0; i < rows.length; i++) {
      int width = rows[i].length;
      rows[i] = Arrays.copyOf(rows[i], width + 1);
      rows[i][width] = 1;
    }
  }

  /** Fills the chunk with rows from {@code from} on, and returns how many there were. */
  public static int load(Matrix chunk, float[][] rows, int from) {
    return load(chunk, Arrays.asList(rows), from);
  }

  public static int load(Matrix chunk, List<float[]> rows, int from) {
    int count = Math.min(chunk.rows(), rows.size() - from);
    if (count < chunk.rows()) {
      chunk.setZero();
    }
    for (int i = 0; i < count; i++) {
      chunk.setRow(i, rows.get(from + i));
    }
    return count;
  }

  /** Replaces each row of the table with a new array: that row times {@code by}. */
  public static void multiply(float[][] rows, Matrix by, Cancellation cancellation) {
    map(
        rows,
        by.engine().zeros(CHUNK, by.rows()),
        by.columns(),
        (chunk, product) -> {
          cancellation.check();
          product.setProduct(chunk, by);
        });
  }

  /**
   * Replaces each row of the table with a new array of some width, a chunk at a time.
   *
   * @param operation takes the loaded chunk, and the matrix to write its result to
   */
  public static void map(
      float[][] rows, Matrix chunk, int width, BiConsumer<Matrix, Matrix> operation) {
    Matrix result = chunk.engine().zeros(chunk.rows(), width);
    for (int from = 0; from < rows.length; from += chunk.rows()) {
      int count = load(chunk, rows, from);
      operation.accept(chunk, result);
      for (int i = 0; i < count; i++) {
        rows[from + i] = new float[width];
        result.copyRow(i, rows[from + i]);
      }
    }
  }
}
