package pcsweep.jobs.plan.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.SobolSequenceGenerator;
import org.apache.commons.math3.util.FastMath;
import pcsweep.core.Seeds;

/**
 * Chooses the next point of a search. The same results and seed give the same point on every
 * machine.
 */
public final class Proposer {
  private static final int SCATTERED = 384;
  private static final int CLIMBS = 4;

  /** The random points that are tried before a space counts as used up. */
  private static final int LAST_RESORTS = 2000;

  private record Candidate(double[] point, double promise) {}

  private final Space space;
  private final long seed;

  public Proposer(Space space, long seed) {
    this.space = space;
    this.seed = seed;
  }

  /**
   * Points to try, the most promising first, for the caller to take the first that it can use.
   *
   * @param number counts the proposals from 1
   * @param pending the points that were proposed and whose results are not among the others
   */
  public Stream<double[]> propose(int number, List<Observation> results, List<double[]> pending) {
    RandomGenerator random = Seeds.stream(seed, "proposal " + number);
    long good = results.stream().filter(result -> !result.failed()).count();
    boolean informed = good >= 2 && results.size() >= Math.min(10, space.size() + 3);
    Stream<double[]> chosen =
        informed
            ? promising(Neighbourhood.choose(space, results, pending, random), random)
            : Stream.of(sobol(number));
    return Stream.concat(chosen, Stream.generate(() -> space.random(random)).limit(LAST_RESORTS));
  }

  /** The Sobol sequence, shifted around the cube by the seed. */
  private double[] sobol(int number) {
    RandomGenerator shifts = Seeds.stream(seed, "shifts");
    double[] point = new SobolSequenceGenerator(space.size()).skipTo(number - 1);
    return space.snapped(Arrays.stream(point).map(x -> (x + shifts.nextDouble()) % 1).toArray());
  }

  private Stream<double[]> promising(Neighbourhood near, RandomGenerator random) {
    Acquisition acquisition = new Acquisition(space, near.results(), near.pending(), random);
    Function<double[], Candidate> judge =
        point ->
            new Candidate(
                point,
                Math.sqrt(space.squaredDistance(point, near.center())) <= near.radius()
                    ? acquisition.applyAsDouble(point)
                    : Double.NEGATIVE_INFINITY);
    List<Observation> front = Observation.front(near.results());
    List<Candidate> anywhere = new ArrayList<>();
    List<Candidate> close = new ArrayList<>();
    for (int i = 0; i < SCATTERED / 2; i++) {
      anywhere.add(judge.apply(space.random(random)));
      double[] start = front.get(random.nextInt(front.size())).point();
      close.add(
          judge.apply(moved(start, FastMath.pow(0.01, random.nextDouble()), acquisition, random)));
    }
    List<Candidate> all = new ArrayList<>();
    for (List<Candidate> starts : List.of(anywhere, close)) {
      all.addAll(starts);
      bestFirst(starts)
          .limit(CLIMBS / 2)
          .forEach(start -> all.add(climbed(start, judge, acquisition, random)));
    }
    return bestFirst(all).map(Candidate::point);
  }

  /**
   * Takes random steps and keeps those that gain. Steps grow after a gain and shrink otherwise, so
   * that one in five gains.
   */
  private Candidate climbed(
      Candidate start,
      Function<double[], Candidate> judge,
      Acquisition acquisition,
      RandomGenerator random) {
    Candidate best = start;
    double stride = 0.2;
    for (int step = 0; step < Math.min(300, 60 + 25 * space.size()); step++) {
      Candidate next = judge.apply(moved(best.point, stride, acquisition, random));
      boolean gains = next.promise > best.promise;
      best = gains ? next : best;
      stride = Math.min(1, Math.max(1e-3, stride * (gains ? 1.35 : 0.93)));
    }
    return best;
  }

  /** Moves some of the coordinates, each by so many of its lengths. */
  private double[] moved(
      double[] point, double stride, Acquisition acquisition, RandomGenerator random) {
    double[] moved = point.clone();
    int surely = random.nextInt(point.length);
    for (int i = 0; i < moved.length; i++) {
      if (i != surely && random.nextDouble() > 3.0 / point.length) {
        continue;
      }
      if (space.isOrdered(i)) {
        moved[i] += stride * Math.min(1, acquisition.length(i)) * random.nextGaussian();
      } else if (random.nextInt(4) == 0) {
        moved[i] = random.nextDouble();
      }
    }
    return space.snapped(moved);
  }

  private static Stream<Candidate> bestFirst(List<Candidate> candidates) {
    return candidates.stream().sorted(Comparator.comparingDouble(Candidate::promise).reversed());
  }
}
