package pcsweep.jobs.plan.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.Seeds;

/** How much each coordinate matters to an objective, over the whole space. */
public final class Importance {
  private static final int MOST_RESULTS = 200;
  private static final int PROBES = 1000;

  private Importance() {}

  /**
   * For each coordinate, its total Sobol index in a Gaussian process of the results, by Jansen's
   * estimator, scaled so that all sum to 1. Empty if the results are too few or all alike.
   */
  public static Optional<double[]> of(Space space, List<Observation> results, int objective) {
    RandomGenerator random = Seeds.stream(0, "importance");
    List<Observation> good =
        spreadOut(results.stream().filter(result -> !result.failed()).toList(), space);
    double[] values = good.stream().mapToDouble(result -> result.values()[objective]).toArray();
    if (good.size() < 2 * space.size() + 4 || StatUtils.max(values) == StatUtils.min(values)) {
      return Optional.empty();
    }
    GaussianProcess process =
        new GaussianProcess(
            space,
            good.stream().map(Observation::point).toList(),
            values,
            List.of(),
            GaussianProcess.USUAL_PESSIMISM);
    double[] sums = new double[space.size()];
    for (int probe = 0; probe < PROBES; probe++) {
      double[] point = space.random(random);
      double[] other = space.random(random);
      double value = process.mean(point);
      for (int i = 0; i < sums.length; i++) {
        double[] changed = point.clone();
        changed[i] = other[i];
        sums[i] += FastMath.pow(process.mean(changed) - value, 2);
      }
    }
    return StatUtils.sum(sums) > 0
        ? Optional.of(MathArrays.normalizeArray(sums, 1))
        : Optional.empty();
  }

  /**
   * A search crowds around its best, so each next result is the one furthest from those before it.
   */
  private static List<Observation> spreadOut(List<Observation> all, Space space) {
    List<Observation> chosen = new ArrayList<>();
    double[] gaps = new double[all.size()];
    Arrays.fill(gaps, Double.POSITIVE_INFINITY);
    while (chosen.size() < Math.min(MOST_RESULTS, all.size())) {
      int furthest = new ArrayRealVector(gaps, false).getMaxIndex();
      chosen.add(all.get(furthest));
      Arrays.setAll(
          gaps,
          i ->
              i == furthest
                  ? -1
                  : Math.min(
                      gaps[i],
                      space.squaredDistance(all.get(i).point(), all.get(furthest).point())));
    }
    return chosen;
  }
}
