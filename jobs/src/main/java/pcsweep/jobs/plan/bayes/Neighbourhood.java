package pcsweep.jobs.plan.bayes;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.FastMath;

/**
 * The part of a search that one proposal looks at. A Gaussian process costs the cube of its points,
 * so a long search models only the surroundings of one good result at a time.
 *
 * @param results the nearest first
 * @param radius how far from the center a proposal may lie
 */
record Neighbourhood(
    double[] center, double radius, List<Observation> results, List<double[]> pending) {
  private static final int MOST_RESULTS = 112;
  private static final int MOST_PENDING = 32;

  /** Takes results of which at least one has not failed. */
  static Neighbourhood choose(
      Space space, List<Observation> results, List<double[]> pending, RandomGenerator random) {
    boolean whole = results.size() <= MOST_RESULTS && pending.size() <= MOST_PENDING;
    double[] center =
        center(results.stream().filter(result -> !result.failed()).toList(), whole, random);
    List<Observation> near = nearest(results, Observation::point, center, MOST_RESULTS, space);
    double radius =
        results.size() <= MOST_RESULTS
            ? Double.POSITIVE_INFINITY
            : Math.sqrt(space.squaredDistance(center, near.get(near.size() - 1).point()));
    return new Neighbourhood(
        center, radius, near, nearest(pending, point -> point, center, MOST_PENDING, space));
  }

  /**
   * A point of the front. Once there are many results it is often another good one, so that no
   * single peak gets all the runs.
   */
  private static double[] center(List<Observation> good, boolean whole, RandomGenerator random) {
    if (whole || random.nextInt(3) == 0) {
      List<Observation> front = Observation.front(good);
      return front.get(random.nextInt(front.size())).point();
    }
    int objective = random.nextInt(good.get(0).values().length);
    int rank = (int) FastMath.pow(good.size(), random.nextDouble()) - 1;
    return good.stream()
        .sorted(Comparator.comparingDouble(result -> -result.values()[objective]))
        .skip(rank)
        .findFirst()
        .orElseThrow()
        .point();
  }

  private static <T> List<T> nearest(
      List<T> all, Function<T, double[]> point, double[] center, int most, Space space) {
    double[] distances =
        all.stream().mapToDouble(one -> space.squaredDistance(center, point.apply(one))).toArray();
    return IntStream.range(0, all.size())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> distances[i]))
        .limit(most)
        .map(all::get)
        .toList();
  }
}
