package pcsweep.jobs.plan.bayes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;

/**
 * The model of one objective: a Gaussian process of w(y) = −log(ceiling − y). That squeezes the bad
 * end, whose few runs would otherwise be all that the process sees. Under a high ceiling it is all
 * but linear.
 */
record Surrogate(double ceiling, GaussianProcess process) {
  /** How far the ceiling may lie above the best value, in multiples of the values' range. */
  private static final double[] ROOMS = {30, 0.3, 0.03};

  /** With the ceiling under which the values are likeliest. */
  static Surrogate of(
      Space space,
      List<double[]> known,
      double[] values,
      List<double[]> spokenFor,
      double pessimism) {
    double best = StatUtils.max(values);
    double range = Math.max(best - StatUtils.min(values), 1e-9 * Math.abs(best) + Float.MIN_NORMAL);
    return DoubleStream.of(ROOMS)
        .map(room -> best + room * range)
        .mapToObj(
            ceiling ->
                new Surrogate(
                    ceiling,
                    new GaussianProcess(
                        space, known, warped(values, ceiling), spokenFor, pessimism)))
        .max(Comparator.comparingDouble(model -> model.logLikelihood(values)))
        .orElseThrow();
  }

  /** The value for which the process has this one. */
  double unwarped(double warped) {
    return ceiling - FastMath.exp(-warped);
  }

  /** The logarithm of the warp's slope is the warped value itself. */
  private double logLikelihood(double[] values) {
    return process.logLikelihood() + StatUtils.sum(warped(values, ceiling));
  }

  private static double[] warped(double[] values, double ceiling) {
    return Arrays.stream(values).map(value -> -FastMath.log(ceiling - value)).toArray();
  }
}
