package pcsweep.jobs.plan.bayes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;

/** What some values at some points say of the values elsewhere. */
final class GaussianProcess {
  /** Fitting costs the cube of its points many times over, so it takes only the first so many. */
  private static final int MOST_FITTED = 64;

  static final double USUAL_PESSIMISM = 0.5;

  /** A normal distribution. */
  record Belief(double mean, double deviation) {}

  private final Matern covariance;
  private final List<double[]> points;
  private final double[] alpha;
  private final double[][] lower;
  private final double center;
  private final double unit;
  private final double logLikelihood;

  /**
   * Takes a value for each known point.
   *
   * @param spokenFor points without a value that need no second visit. They are taken to have the
   *     values expected of them, which removes doubt and moves no mean
   * @param pessimism what it expects far from all points: 0 is their mean, and 1 their worst.
   *     Without some, a search spends its runs in the corners of the cube
   */
  GaussianProcess(
      Space space,
      List<double[]> known,
      double[] values,
      List<double[]> spokenFor,
      double pessimism) {

    center = (1 - pessimism) * StatUtils.mean(values) + pessimism * StatUtils.min(values);
    double deviation = Math.sqrt(StatUtils.populationVariance(values));
    unit = deviation > 0 ? deviation : 1;
    double[] standard = Arrays.stream(values).map(value -> (value - center) / unit).toArray();
    int fitted = Math.min(MOST_FITTED, known.size());
    covariance = Matern.fitted(space, known.subList(0, fitted), Arrays.copyOf(standard, fitted));
    alpha =
        covariance
            .factored(known)
            .getSolver()
            .solve(new ArrayRealVector(standard, false))
            .toArray();
    points = Stream.concat(known.stream(), spokenFor.stream()).toList();
    lower = covariance.factored(points).getL().getData();
    logLikelihood =
        -MathArrays.linearCombination(standard, alpha) / 2
            - IntStream.range(0, alpha.length)
                .mapToDouble(a -> FastMath.log(unit * lower[a][a]))
                .sum();
  }

  /** Of the values, up to a constant. */
  double logLikelihood() {
    return logLikelihood;
  }

  double length(int coordinate) {
    return covariance.length(coordinate);
  }

  /** The mean alone, which is much cheaper. */
  double mean(double[] point) {
    double mean = 0;
    for (int a = 0; a < alpha.length; a++) {
      mean += alpha[a] * covariance.between(point, points.get(a));
    }
    return center + unit * mean;
  }

  /** The variance is k(x, x) − ‖L⁻¹ k‖², where L Lᵀ = K. */
  Belief at(double[] point) {
    double[] solved = new double[points.size()];
    double mean = 0;
    double variance = covariance.variance();
    for (int a = 0; a < solved.length; a++) {
      double rest = covariance.between(point, points.get(a));
      mean += a < alpha.length ? alpha[a] * rest : 0;
      double[] row = lower[a];
      for (int b = 0; b < a; b++) {
        rest -= row[b] * solved[b];
      }
      solved[a] = rest / row[a];
      variance -= solved[a] * solved[a];
    }
    return new Belief(center + unit * mean, unit * Math.sqrt(Math.max(variance, 1e-14)));
  }
}
