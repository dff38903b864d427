package pcsweep.core.linalg;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Solves A x = b for many b at once, each by conjugate gradients of its own (Hestenes and Stiefel
 * 1952).
 */
public final class ConjugateGradients {
  /** Of a residual's squared norm, over that of its b. Float32 allows little less. */
  private static final double TOLERANCE = 1e-11;

  private static final int MOST_ITERATIONS = 1000;

  private ConjugateGradients() {}

  /**
   * The solutions, a column for each column of b. None depends on the other columns.
   *
   * @param a writes A times its first argument into its second; A is symmetric and positive, and
   *     may differ from column to column
   */
  public static Matrix solve(BiConsumer<Matrix, Matrix> a, Matrix b) {
    Matrix x = b.blank();
    Matrix residual = b.copy();
    Matrix direction = b.copy();
    Matrix image = b.blank();
    Matrix step = b.blank();
    double[] first = dots(b, b);
    double[] squares = first;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      double[] open = unsolved(squares, first);
      if (StatUtils.max(open) == 0) {
        break;
      }
      a.accept(direction, image);
      Matrix lengths = ratios(open, dots(direction, image), b.engine());
      Kernels.scaleColumns(step, direction, lengths, 0);
      x.setSum(1, x, 1, step);
      Kernels.scaleColumns(step, image, lengths, 0);
      residual.setSum(1, residual, -1, step);
      squares = dots(residual, residual);
      Kernels.scaleColumns(direction, direction, ratios(squares, open, b.engine()), 0);
      direction.setSum(1, direction, 1, residual);
    }
    return x;
  }

  /** The squared residuals, with 0 for those that are small enough. */
  private static double[] unsolved(double[] squares, double[] first) {
    return IntStream.range(0, first.length)
        .mapToDouble(i -> squares[i] > TOLERANCE * first[i] ? squares[i] : 0)
        .toArray();
  }

  private static double[] dots(Matrix x, Matrix y) {
    Matrix dots = x.engine().zeros(1, x.columns());
    Kernels.addColumnDots(dots, 0, x, y);
    return dots.toRealMatrix().getRow(0);
  }

  /** As one row, with 0 where the denominator is not positive. */
  private static Matrix ratios(double[] above, double[] below, Engine engine) {
    double[] ratios = new double[above.length];
    Arrays.setAll(ratios, i -> below[i] > 0 ? above[i] / below[i] : 0);
    return engine.copyOf(MatrixUtils.createRowRealMatrix(ratios));
  }
}
