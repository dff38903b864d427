package pcsweep.core.linalg;

import org.apache.commons.math3.random.RandomGenerator;
import pcsweep.core.Seeds;
import pcsweep.core.Tape;

/** The largest singular value of a changing matrix, by power iteration from the last answer. */
public final class SpectralNorm {
  private static final double TOLERANCE = 0.003;
  private static final int MOST_ITERATIONS = 100;

  private final Matrix matrix;
  private final TransposedFactor factor;
  private final Matrix start;
  private final Matrix left;
  private final Matrix right;

  public SpectralNorm(Matrix matrix) {
    this(new TransposedFactor(matrix));
  }

  /** Shares the factor's transpose. */
  public SpectralNorm(TransposedFactor factor) {
    this.factor = factor;
    matrix = factor.matrix();
    start = matrix.engine().zeros(1, matrix.rows());
    left = start.blank();
    right = matrix.engine().zeros(1, matrix.columns());
    RandomGenerator random = Seeds.stream(0, "power iteration");
    float[] direction = new float[matrix.rows()];
    for (int i = 0; i < direction.length; i++) {
      direction[i] = (float) (random.nextGaussian() / Math.sqrt(direction.length));
    }
    start.setRow(0, direction);
  }

  /** An estimate from below; not finite if the matrix is not. */
  public double estimate() {
    // A little of the random start lets a direction that has newly grown take over.
    left.setSum(1, left, 0.05, start);
    for (int i = 0; ; i++) {
      double forward = advance(left, matrix, right);
      double backward = advance(right, factor.transpose(), left);
      if (!(backward - forward > TOLERANCE * backward) || i == MOST_ITERATIONS) {
        return backward;
      }
    }
  }

  public void transfer(Tape tape) {
    left.transfer(tape);
  }

  /** Sets {@code to} to the unit vector along {@code from · by}, and returns the stretch. */
  private static double advance(Matrix from, Matrix by, Matrix to) {
    to.setProduct(from, by);
    double length = Math.sqrt(to.sumOfSquares());
    if (length < Float.MIN_NORMAL) {
      to.setZero();
      return 0;
    }
    double stretch = length / Math.sqrt(from.sumOfSquares());
    to.setScaled(1 / length, to);
    return stretch;
  }
}
