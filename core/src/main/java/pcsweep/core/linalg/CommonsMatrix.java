package pcsweep.core.linalg;

import org.apache.commons.math3.linear.BlockRealMatrix;
import pcsweep.core.Tape;

/** Float64 on Commons Math, whose operations allocate their results. */
final class CommonsMatrix extends Matrix {
  private static final double TINY = 0x1p-900;

  BlockRealMatrix values;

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
  void transferStorage(Tape tape) {
    values = new BlockRealMatrix(tape.pass(values.getData()));
  }

  @Override
  void flush() {
    CommonsKernels.combine(this, this, this, (value, same) -> Math.abs(value) < TINY ? 0 : value);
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
    return squaredNorm(weight == 0 ? values : values.subtract(scaled(weight, valuesOf(other))));
  }

  @Override
  void sum(double a, Matrix x, double b, Matrix y) {
    values = scaled(a, valuesOf(x)).add(scaled(b, valuesOf(y)));
  }

  @Override
  void sum(double a, Matrix x, double b, Matrix y, double c, Matrix z) {
    values = scaled(a, valuesOf(x)).add(scaled(b, valuesOf(y))).add(scaled(c, valuesOf(z)));
  }

  @Override
  void product(Matrix a, Matrix b) {
    values = valuesOf(a).multiply(valuesOf(b));
  }

  @Override
  double productBlend(double keep, double gain, Matrix a, Matrix b) {
    BlockRealMatrix product = valuesOf(a).multiply(valuesOf(b));
    values = keep == 0 ? scaled(gain, product) : scaled(keep, values).add(scaled(gain, product));
    return squaredNorm(product);
  }

  private static BlockRealMatrix scaled(double factor, BlockRealMatrix x) {
    return factor == 1 ? x : (BlockRealMatrix) x.scalarMultiply(factor);
  }

  private static double squaredNorm(BlockRealMatrix x) {
    double norm = x.getFrobeniusNorm();
    return norm * norm;
  }

  static BlockRealMatrix valuesOf(Matrix matrix) {
    return ((CommonsMatrix) matrix).values;
  }
}
