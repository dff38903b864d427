package pcsweep.jobs.plan.bayes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;

/**
 * Squeezes the bad end of an objective: w(y) = −log(best + room − y). A few very bad runs would
 * otherwise be all that a Gaussian process sees. With much room it is all but linear.
 */
record Warp(double best, double room) {
  /** Shares of the values' range. */
  private static final double[] ROOMS = {100, 1, 0.3, 0.1, 0.03, 0.01, 0.003};

  /** The one under which the values are likeliest to be normal. */
  static Warp of(double[] values) {
    double best = StatUtils.max(values);
    double range = best - StatUtils.min(values);
    return DoubleStream.of(ROOMS)
        .mapToObj(share -> new Warp(best, range > 0 ? share * range : 1))
        .max(Comparator.comparingDouble(warp -> warp.logLikelihood(values)))
        .orElseThrow();
  }

  double apply(double value) {
    return -FastMath.log(best - value + room);
  }

  double[] apply(double[] values) {
    return Arrays.stream(values).map(this::apply).toArray();
  }

  double undo(double warped) {
    return best + room - FastMath.exp(-warped);
  }

  /** The logarithm of the warp's slope is the warped value itself. */
  private double logLikelihood(double[] values) {
    double[] warped = apply(values);
    return StatUtils.mean(warped) - FastMath.log(StatUtils.populationVariance(warped)) / 2;
  }
}
