package pcsweep.core.pcn.inference;

import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.util.FastMath;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Kernels;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.pcn.Parameters.Likelihood;

/** The errors δ of one layer against the prediction z from above. */
final class TopDownErrors implements ErrorNodes {
  private final Likelihood likelihood;
  private final Matrix prediction;
  private final Matrix mismatch;
  private final Matrix error;

  /** What x is expected to be: z, or sigmoid(z) for a Bernoulli input. */
  private final Matrix expected;

  private final Matrix halves;

  TopDownErrors(Matrix zeros, Likelihood likelihood) {
    this.likelihood = likelihood;
    prediction = zeros;
    mismatch = zeros.blank();
    error = zeros.blank();
    expected = likelihood == Likelihood.BERNOULLI ? zeros.blank() : prediction;
    halves = zeros.engine().copyOf(MatrixUtils.createRealMatrix(1, zeros.columns()).scalarAdd(0.5));
  }

  /** Where the caller writes z. */
  Matrix prediction() {
    return prediction;
  }

  /** The mean of x, for the z that was last written. */
  Matrix expected() {
    if (likelihood == Likelihood.BERNOULLI) {
      // sigmoid(z) = (1 + tanh(z / 2)) / 2
      expected.setScaled(0.5, prediction);
      Kernels.activate(expected, Activation.TANH, expected);
      expected.setScaled(0.5, expected);
      Kernels.addToEachRow(expected, halves);
    }
    return expected;
  }

  void compare(Matrix x) {
    mismatch.setSum(1, x, -1, expected());
  }

  @Override
  public Matrix error() {
    return error;
  }

  @Override
  public void blendError(double ofError, double ofMismatch) {
    if (ofError == 0) {
      error.setZero();
    }
    error.setSum(ofError, error, ofMismatch, mismatch);
  }

  /**
   * ‖x − z‖² / 2 over the batch, or the cross-entropy of a Bernoulli input, for the x that was last
   * compared.
   */
  double surprise(Matrix x) {
    return likelihood == Likelihood.GAUSSIAN ? mismatch.sumOfSquares() / 2 : crossEntropy(x);
  }

  /** Σ log(1 + eᶻ) − x z, where log(1 + eᶻ) = max(z, 0) − log max(p, 1 − p). */
  private double crossEntropy(Matrix x) {
    double sum = 0;
    // A logarithm for each value would cost a fifth of the training, so they are multiplied first.
    double likelier = 1;
    for (int row = 0; row < x.rows(); row++) {
      for (int i = 0; i < x.columns(); i++) {
        double z = prediction.get(row, i);
        sum += (z + Math.abs(z)) / 2 - x.get(row, i) * z;
        likelier *= 0.5 + Math.abs(expected.get(row, i) - 0.5);
        if (likelier < 1e-300) {
          sum -= FastMath.log(likelier);
          likelier = 1;
        }
      }
    }
    return sum - FastMath.log(likelier);
  }
}
