package pcsweep.core.linalg;

import java.util.function.DoubleBinaryOperator;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.DefaultRealMatrixChangingVisitor;
import org.apache.commons.math3.linear.RealVector;

/** Float64 on Commons Math, whose operations allocate their results. */
final class CommonsMatrix extends Matrix {
  private static final double TINY = 0x1p-900;

  private BlockRealMatrix values;

  CommonsMatrix(int rows, int columns) {
    super(rows, columns);
    values = new BlockRealMatrix(rows, columns);
  }

  @Override
  public Engine engine() {
    return Engine.COMMONS_MATH;
  }

  @Override
  double entry(int row, int column) {
    return values.getEntry(row, column);
  }

  @Override
  void clear() {
    values = new BlockRealMatrix(rows(), columns());
  }

  @Override
  void flush() {
    combine(this, this, (value, same) -> Math.abs(value) < TINY ? 0 : value);
  }

  @Override
  void writeRow(int row, double[] source) {
    values.setRow(row, source);
  }

  @Override
  void writeRow(int row, float[] source) {
    for (int column = 0; column < source.length; column++) {
      values.setEntry(row, column, source[column]);
    }
  }

  @Override
  void transposeInto(Matrix target) {
    ((CommonsMatrix) target).values = values.transpose();
  }

  @Override
  double squares(double weight, Matrix other) {
    return squaredNorm(weight == 0 ? values : values.subtract(scaled(weight, of(other))));
  }

  @Override
  void sum(double a, Matrix x, double b, Matrix y) {
    values = scaled(a, of(x)).add(scaled(b, of(y)));
  }

  @Override
  void sum(double a, Matrix x, double b, Matrix y, double c, Matrix z) {
    values = scaled(a, of(x)).add(scaled(b, of(y))).add(scaled(c, of(z)));
  }

  @Override
  void product(Matrix a, Matrix b) {
    values = of(a).multiply(of(b));
  }

  @Override
  double productBlend(double keep, double gain, Matrix a, Matrix b) {
    BlockRealMatrix product = of(a).multiply(of(b));
    values = keep == 0 ? scaled(gain, product) : scaled(keep, values).add(scaled(gain, product));
    return squaredNorm(product);
  }

  @Override
  void activation(Activation sigma, Matrix x) {
    combine(x, x, (value, same) -> sigma.apply(value));
  }

  @Override
  void slope(Activation sigma, Matrix activity) {
    combine(this, activity, (value, active) -> value * sigma.slope(active));
  }

  @Override
  void squaresBlend(double keep, double gain, Matrix x) {
    combine(this, x, (old, value) -> keep * old + gain * value * value);
  }

  @Override
  void overRoot(Matrix x, Matrix y) {
    combine(x, y, (value, square) -> square == 0 ? 0 : value / Math.sqrt(square));
  }

  @Override
  void softThreshold(Matrix x, double threshold) {
    combine(x, x, (value, same) -> value - Math.max(-threshold, Math.min(threshold, value)));
  }

  @Override
  void cauchySlope(double gain, Matrix x, double squaredWidth) {
    combine(this, x, (old, value) -> old + gain * value / (squaredWidth + value * value));
  }

  @Override
  void scaledColumns(Matrix x, Matrix gains, int row) {
    RealVector gain = of(gains).getRowVector(row);
    for (int i = 0; i < rows(); i++) {
      values.setRowVector(i, of(x).getRowVector(i).ebeMultiply(gain));
    }
  }

  @Override
  void columnDots(int row, Matrix x, Matrix y) {
    RealVector sum = values.getRowVector(row);
    for (int i = 0; i < x.rows(); i++) {
      sum = sum.add(of(x).getRowVector(i).ebeMultiply(of(y).getRowVector(i)));
    }
    values.setRowVector(row, sum);
  }

  private void combine(Matrix x, Matrix y, DoubleBinaryOperator operation) {
    BlockRealMatrix result = of(x).copy();
    BlockRealMatrix second = of(y);
    result.walkInOptimizedOrder(
        new DefaultRealMatrixChangingVisitor() {
          @Override
          public double visit(int row, int column, double value) {
            return operation.applyAsDouble(value, second.getEntry(row, column));
          }
        });
    values = result;
  }

  private static BlockRealMatrix scaled(double factor, BlockRealMatrix x) {
    return factor == 1 ? x : (BlockRealMatrix) x.scalarMultiply(factor);
  }

  private static double squaredNorm(BlockRealMatrix x) {
    double norm = x.getFrobeniusNorm();
    return norm * norm;
  }

  private static BlockRealMatrix of(Matrix matrix) {
    return ((CommonsMatrix) matrix).values;
  }
}
