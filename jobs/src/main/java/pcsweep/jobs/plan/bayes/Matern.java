package pcsweep.jobs.plan.bayes;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;

/**
 * The Matérn 5/2 covariance, with a length for each coordinate and a noise of its own at each
 * point. It is meant for values of mean 0 and variance 1.
 */
final class Matern {
  private static final int STEPS = 24;

  /** Keeps the covariance matrix positive in doubles. */
  private static final double LEAST_NOISE = 1e-8;

  private final Space space;

  /** The logarithms of the lengths, the variance and the noise. */
  private final double[] logs;

  private final double[] inverseSquares;
  private final double variance;
  private final double noise;

  private Matern(Space space, double[] logs) {
    this.space = space;
    this.logs = logs;
    inverseSquares =
        Arrays.stream(logs, 0, space.size()).map(log -> FastMath.exp(-2 * log)).toArray();
    variance = FastMath.exp(logs[space.size()]);
    noise = FastMath.exp(logs[space.size() + 1]) + LEAST_NOISE * variance;
  }

  /**
   * The most probable one for some values, under normal priors on the logarithms. The prior of the
   * lengths grows with the root of the dimension (Hvarfner, Hellsten and Nardi 2024). The steps are
   * Rprop's, which follow only the gradient's sign and so need no line search.
   */
  static Matern fitted(Space space, List<double[]> points, double[] values) {
    int size = space.size();
    double[] means = new double[size + 2];
    double[] deviations = new double[size + 2];
    Arrays.setAll(
        means,
        i ->
            i == size
                ? 0.3
                : i > size
                    ? -7
                    : FastMath.log(space.isOrdered(i) ? 0.1 + 0.25 * Math.sqrt(size) : 1.5));
    Arrays.setAll(deviations, i -> i == size ? 1.2 : i > size ? 3.5 : 0.9);
    double[] logs = means.clone();
    logs[size + 1] = -4;
    double[] steps = MathArrays.scale(0.4, deviations);
    double[] last = new double[logs.length];
    for (int step = 0; step < STEPS; step++) {
      double[] slopes = new Matern(space, logs).likelihoodSlopes(points, values);
      for (int i = 0; i < logs.length; i++) {
        double sign =
            Math.signum(slopes[i] - (logs[i] - means[i]) / (deviations[i] * deviations[i]));
        steps[i] *= sign * last[i] < 0 ? 0.5 : sign * last[i] > 0 ? 1.2 : 1;
        steps[i] = Math.min(steps[i], 0.5 * deviations[i]);
        last[i] = sign * last[i] < 0 ? 0 : sign;
        logs[i] += last[i] * steps[i];
      }
    }
    return new Matern(space, logs);
  }

  double variance() {
    return variance;
  }

  double length(int coordinate) {
    return FastMath.exp(logs[coordinate]);
  }

  /** k = variance (1 + s + s² / 3) exp(−s), without noise. */
  double between(double[] a, double[] b) {
    double s = separation(a, b);
    return variance * (1 + s + s * s / 3) * FastMath.exp(-s);
  }

  /** Of the covariance matrix of some points, noise included. */
  CholeskyDecomposition factored(List<double[]> points) {
    double[][] matrix = new double[points.size()][points.size()];
    for (int a = 0; a < matrix.length; a++) {
      for (int b = 0; b < a; b++) {
        matrix[a][b] = between(points.get(a), points.get(b));
        matrix[b][a] = matrix[a][b];
      }
      matrix[a][a] = variance + noise;
    }
    return new CholeskyDecomposition(new Array2DRowRealMatrix(matrix, false), 0, 0);
  }

  /** s: √5 times the distance in lengths. */
  private double separation(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += inverseSquares[i] * space.squaredGap(a, b, i);
    }
    return Math.sqrt(5 * sum);
  }

  /**
   * ∂ log p(y) / ∂θ = tr((α αᵀ − K⁻¹) ∂K/∂θ) / 2, with α = K⁻¹ y (Rasmussen and Williams 2006,
   * 5.9).
   */
  private double[] likelihoodSlopes(List<double[]> points, double[] values) {
    int size = space.size();
    RealMatrix inverse = factored(points).getSolver().getInverse();
    double[] alpha = inverse.operate(values);
    double[] slopes = new double[logs.length];
    for (int a = 0; a < alpha.length; a++) {
      double own = (alpha[a] * alpha[a] - inverse.getEntry(a, a)) / 2;
      slopes[size] += own * variance;
      slopes[size + 1] += own * FastMath.exp(logs[size + 1]);
      for (int b = 0; b < a; b++) {
        double s = separation(points.get(a), points.get(b));
        double weight =
            (alpha[a] * alpha[b] - inverse.getEntry(a, b)) * variance * FastMath.exp(-s);
        slopes[size] += weight * (1 + s + s * s / 3);
        for (int i = 0; i < size; i++) {
          slopes[i] +=
              weight
                  * 5
                  / 3
                  * (1 + s)
                  * inverseSquares[i]
                  * space.squaredGap(points.get(a), points.get(b), i);
        }
      }
    }
    return slopes;
  }
}
