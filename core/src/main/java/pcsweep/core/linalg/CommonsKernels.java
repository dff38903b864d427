package pcsweep.core.linalg;

import static pcsweep.core.linalg.CommonsMatrix.valuesOf;

import java.util.function.DoubleBinaryOperator;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.DefaultRealMatrixChangingVisitor;
import org.apache.commons.math3.linear.RealVector;

/** The kernels in float64, each as its plain formula. */
final class CommonsKernels extends Kernels {
  @Override
  void activation(Matrix out, Activation sigma, Matrix x) {
    combine(out, x, x, (value, same) -> sigma.apply(value));
  }

  @Override
  void slope(Matrix out, Activation sigma, Matrix x, Matrix activity) {
    Matrix slopes = out.blank();
    combine(slopes, x, activity, sigma::slope);
    combine(out, out, slopes, (value, slope) -> value * slope);
  }

  @Override
  void elementProduct(Matrix out, Matrix x) {
    combine(out, out, x, (old, value) -> old * value);
  }

  @Override
  void squaresBlend(Matrix out, double keep, double gain, Matrix x) {
    combine(out, out, x, (old, value) -> keep * old + gain * value * value);
  }

  @Override
  void overRoot(Matrix out, Matrix x, Matrix y) {
    combine(out, x, y, (value, square) -> square == 0 ? 0 : value / Math.sqrt(square));
  }

  @Override
  void shrink(Matrix out, Matrix x, double threshold) {
    combine(out, x, x, (value, same) -> value - Math.max(-threshold, Math.min(threshold, value)));
  }

  @Override
  void cauchySlope(Matrix out, double gain, Matrix x, double squaredWidth) {
    combine(out, out, x, (old, value) -> old + gain * value / (squaredWidth + value * value));
  }

  @Override
  void scaledColumns(Matrix out, Matrix x, Matrix gains, int row) {
    RealVector gain = valuesOf(gains).getRowVector(row);
    for (int i = 0; i < x.rows(); i++) {
      valuesOf(out).setRowVector(i, valuesOf(x).getRowVector(i).ebeMultiply(gain));
    }
  }

  @Override
  void columnDots(Matrix out, int row, Matrix x, Matrix y) {
    RealVector sum = valuesOf(out).getRowVector(row);
    for (int i = 0; i < x.rows(); i++) {
      sum = sum.add(valuesOf(x).getRowVector(i).ebeMultiply(valuesOf(y).getRowVector(i)));
    }
    valuesOf(out).setRowVector(row, sum);
  }

  @Override
  void rowSum(Matrix out, Matrix row) {
    for (int i = 0; i < out.rows(); i++) {
      valuesOf(out)
          .setRowVector(i, valuesOf(out).getRowVector(i).add(valuesOf(row).getRowVector(0)));
    }
  }

  @Override
  void largestOf(Matrix out, Matrix[] four) {
    combine(out, four[0], four[1], Math::max);
    combine(out, out, four[2], Math::max);
    combine(out, out, four[3], Math::max);
  }

  @Override
  void largestShares(Matrix[] shares, Matrix amount, Matrix[] four) {
    Matrix largest = amount.blank();
    largestOf(largest, four);
    Matrix each = amount.blank();
    for (int i = 0; i < 4; i++) {
      combine(shares[i], four[i], largest, (value, most) -> value == most ? 1 : 0);
      combine(each, each, shares[i], Double::sum);
    }
    combine(each, amount, each, (all, winners) -> all / winners);
    for (Matrix share : shares) {
      combine(share, share, each, (wins, part) -> wins * part);
    }
  }

  @Override
  void columnCopy(Matrix out, int to, Matrix x, int from, int count) {
    valuesOf(out).setSubMatrix(columns(x, from, count).getData(), 0, to);
  }

  @Override
  void columnSum(Matrix out, int to, Matrix x, int from, int count) {
    valuesOf(out)
        .setSubMatrix(columns(out, to, count).add(columns(x, from, count)).getData(), 0, to);
  }

  @Override
  void rowCopy(Matrix out, int to, Matrix x, int from, int count) {
    for (int i = 0; i < count; i++) {
      valuesOf(out).setRow(to + i, valuesOf(x).getRow(from + i));
    }
  }

  private static BlockRealMatrix columns(Matrix x, int from, int count) {
    return valuesOf(x).getSubMatrix(0, x.rows() - 1, from, from + count - 1);
  }

  /** out = f(x, y), element by element. */
  static void combine(Matrix out, Matrix x, Matrix y, DoubleBinaryOperator f) {
    BlockRealMatrix result = valuesOf(x).copy();
    BlockRealMatrix second = valuesOf(y);
    result.walkInOptimizedOrder(
        new DefaultRealMatrixChangingVisitor() {
          @Override
          public double visit(int row, int column, double value) {
            return f.applyAsDouble(value, second.getEntry(row, column));
          }
        });
    ((CommonsMatrix) out).values = result;
  }
}
