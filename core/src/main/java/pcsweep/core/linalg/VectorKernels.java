package pcsweep.core.linalg;

import static pcsweep.core.linalg.Lanes.PANEL;
import static pcsweep.core.linalg.VectorMatrix.valuesOf;

import java.util.function.BiConsumer;

/** The kernels in float32. The switches are expressions, so that a missing case cannot compile. */
final class VectorKernels extends Kernels {
  private static final float LEAK = (float) Activation.LEAK;
  private static final float GELU_LINEAR = (float) Activation.GELU_LINEAR;
  private static final float GELU_CUBIC = (float) Activation.GELU_CUBIC;

  private interface Move {
    void apply(float[] out, int outAt, float[] x, int xAt, int width, int rows);
  }

  private interface Slope {
    void multiply(float[] out, float[] x, float[] activity);
  }

  @Override
  void activation(Matrix out, Activation sigma, Matrix x) {
    BiConsumer<float[], float[]> kernel =
        switch (sigma) {
          case LINEAR -> (to, from) -> System.arraycopy(from, 0, to, 0, to.length);
          case TANH -> Elementwise::tanh;
          case LEAKY_RELU -> (to, from) -> Elementwise.leakyRelu(to, from, LEAK);
          case GELU -> (to, from) -> Elementwise.gelu(to, from, GELU_LINEAR, GELU_CUBIC);
        };
    kernel.accept(valuesOf(out), valuesOf(x));
  }

  @Override
  void slope(Matrix out, Activation sigma, Matrix x, Matrix activity) {
    Slope kernel =
        switch (sigma) {
          case LINEAR -> (to, at, active) -> {};
          case TANH -> (to, at, active) -> Elementwise.multiplyByTanhSlope(to, active);
          case LEAKY_RELU ->
              (to, at, active) -> Elementwise.multiplyByLeakyReluSlope(to, active, LEAK);
          case GELU ->
              (to, at, active) ->
                  Elementwise.multiplyByGeluSlope(to, at, active, GELU_LINEAR, GELU_CUBIC);
        };
    kernel.multiply(valuesOf(out), valuesOf(x), valuesOf(activity));
  }

  @Override
  void elementProduct(Matrix out, Matrix x) {
    Elementwise.multiply(valuesOf(out), valuesOf(x));
  }

  @Override
  void squaresBlend(Matrix out, double keep, double gain, Matrix x) {
    Elementwise.blendSquares((float) keep, valuesOf(out), (float) gain, valuesOf(x));
  }

  @Override
  void overRoot(Matrix out, Matrix x, Matrix y) {
    Elementwise.overRoot(valuesOf(out), valuesOf(x), valuesOf(y));
  }

  @Override
  void shrink(Matrix out, Matrix x, double threshold) {
    Elementwise.softThreshold(valuesOf(out), valuesOf(x), (float) threshold);
  }

  @Override
  void cauchySlope(Matrix out, double gain, Matrix x, double squaredWidth) {
    Elementwise.addCauchySlope(valuesOf(out), (float) gain, valuesOf(x), (float) squaredWidth);
  }

  @Override
  void scaledColumns(Matrix out, Matrix x, Matrix gains, int row) {
    for (int column = 0; column < x.columns(); column += PANEL) {
      int gainsAt = index(gains, row, column);
      Columnwise.scale(
          valuesOf(out), valuesOf(x), index(x, 0, column), x.rows(), valuesOf(gains), gainsAt);
    }
  }

  @Override
  void columnDots(Matrix out, int row, Matrix x, Matrix y) {
    for (int column = 0; column < x.columns(); column += PANEL) {
      int panel = index(x, 0, column);
      Columnwise.addDots(
          valuesOf(out), index(out, row, column), valuesOf(x), valuesOf(y), panel, x.rows());
    }
  }

  @Override
  void rowSum(Matrix out, Matrix row) {
    for (int column = 0; column < out.columns(); column += PANEL) {
      Columnwise.addRow(
          valuesOf(out), index(out, 0, column), out.rows(), valuesOf(row), index(row, 0, column));
    }
  }

  @Override
  void largestOf(Matrix out, Matrix[] four) {
    Pooling.largest(
        valuesOf(out), valuesOf(four[0]), valuesOf(four[1]), valuesOf(four[2]), valuesOf(four[3]));
  }

  @Override
  void largestShares(Matrix[] shares, Matrix amount, Matrix[] four) {
    // Two of the shares serve as scratch until their turn comes.
    Matrix largest = shares[3];
    Matrix each = shares[2];
    largestOf(largest, four);
    Pooling.divideAmongEqual(
        valuesOf(each),
        valuesOf(amount),
        valuesOf(largest),
        valuesOf(four[0]),
        valuesOf(four[1]),
        valuesOf(four[2]),
        valuesOf(four[3]));
    Pooling.keepWhereEqual(
        valuesOf(shares[0]),
        valuesOf(shares[1]),
        valuesOf(each),
        valuesOf(largest),
        valuesOf(four[0]),
        valuesOf(four[1]));
    Pooling.keepWhereEqual(
        valuesOf(shares[2]),
        valuesOf(shares[3]),
        valuesOf(each),
        valuesOf(largest),
        valuesOf(four[2]),
        valuesOf(four[3]));
  }

  @Override
  void columnCopy(Matrix out, int to, Matrix x, int from, int count) {
    moveColumns(Columnwise::copy, out, to, x, from, count);
  }

  @Override
  void columnSum(Matrix out, int to, Matrix x, int from, int count) {
    moveColumns(Columnwise::add, out, to, x, from, count);
  }

  @Override
  void rowCopy(Matrix out, int to, Matrix x, int from, int count) {
    for (int column = 0; column < x.columns(); column += PANEL) {
      System.arraycopy(
          valuesOf(x),
          index(x, from, column),
          valuesOf(out),
          index(out, to, column),
          count * PANEL);
    }
  }

  /** In pieces that end where a panel does on either side. */
  private static void moveColumns(Move move, Matrix out, int to, Matrix x, int from, int count) {
    for (int done = 0; done < count; ) {
      int width =
          Math.min(count - done, PANEL - Math.max((to + done) % PANEL, (from + done) % PANEL));
      move.apply(
          valuesOf(out),
          index(out, 0, to + done),
          valuesOf(x),
          index(x, 0, from + done),
          width,
          x.rows());
      done += width;
    }
  }

  private static int index(Matrix matrix, int row, int column) {
    return ((VectorMatrix) matrix).index(row, column);
  }
}
