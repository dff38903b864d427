package pcsweep.jobs.plan.bayes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.core.Seeds;

/**
 * Searches of functions whose best is known. Each bound is far beyond what as many random points
 * reach.
 */
class ProposerTest {
  private static final Space CUBE = new Space(Collections.nCopies(3, Space.Coordinate.REAL));

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2})
  void itFindsAPeakInThirtyRuns(long seed) {
    assertThat(best(search(CUBE, seed, 30, 1, point -> new double[] {peak(point)})))
        .isGreaterThan(-1e-3);
  }

  @Test
  void runsThatAreUnderWayAreNotProposedAgain() {
    List<Observation> results = search(CUBE, 0, 48, 12, point -> new double[] {peak(point)});
    List<double[]> blind = results.subList(17, 25).stream().map(Observation::point).toList();

    assertThat(
            blind.stream()
                .flatMap(a -> blind.stream().map(b -> MathArrays.distance(a, b)))
                .filter(distance -> distance < 0.003))
        .hasSize(blind.size());
    assertThat(best(results)).isGreaterThan(-3e-3);
  }

  @Test
  void failuresSteerItAway() {
    // The peak lies among the failures. A random search would spend 14 of these 30 runs as far in.
    List<Observation> results =
        search(
            CUBE, 0, 50, 1, point -> point[2] > 0.45 ? new double[0] : new double[] {peak(point)});

    assertThat(results.subList(20, 50).stream().filter(result -> result.point()[2] > 0.55))
        .hasSizeLessThan(10);
    assertThat(best(results)).isGreaterThan(-0.02);
  }

  @Test
  void itFindsTheBestCategory() {
    Space space =
        new Space(
            List.of(Space.Coordinate.REAL, Space.Coordinate.REAL, Space.Coordinate.categories(5)));

    assertThat(best(search(space, 0, 35, 1, point -> new double[] {peak(point)})))
        .isGreaterThan(-1e-3);
  }

  @Test
  void withTwoObjectivesItSpreadsAlongTheFront() {
    List<Observation> front =
        Observation.front(
            search(
                CUBE,
                0,
                40,
                1,
                point -> {
                  double off = FastMath.hypot(point[1] - 0.7, point[2] - 0.5);
                  return new double[] {point[0] - off, 1 - point[0] * point[0] - off};
                }));

    assertThat(
            front.stream()
                .filter(
                    result ->
                        FastMath.hypot(result.point()[1] - 0.7, result.point()[2] - 0.5) < 0.08)
                .map(result -> (int) (4.99 * result.point()[0]))
                .distinct())
        .hasSizeGreaterThan(3);
  }

  @Test
  void amongThousandsOfResultsItStillLooksNearTheBest() {
    RandomGenerator random = Seeds.stream(0, "results");
    List<Observation> results =
        Stream.generate(() -> CUBE.random(random))
            .limit(5000)
            .map(point -> new Observation(point, new double[] {peak(point)}))
            .toList();

    assertThat(
            IntStream.range(5001, 5011)
                .mapToDouble(
                    number ->
                        peak(
                            new Proposer(CUBE, 0)
                                .propose(number, results, List.of())
                                .findFirst()
                                .orElseThrow()))
                .max()
                .orElseThrow())
        .isGreaterThan(best(results) / 10);
  }

  @Test
  void equalValuesAndRepeatedPointsBreakNothing() {
    List<Observation> same =
        Collections.nCopies(20, new Observation(new double[] {0.5, 0.5, 0.5}, new double[] {1, 1}));

    assertThat(
            new Proposer(CUBE, 0)
                .propose(21, same, List.of(same.get(0).point()))
                .findFirst()
                .orElseThrow())
        .doesNotContain(Double.NaN);
    assertThat(Importance.of(CUBE, same, 0)).isEmpty();
  }

  /** The variances of 2x and of y are as 4 to 1. */
  @Test
  void importanceIsEachCoordinatesShareOfTheVariance() {
    double[] shares =
        Importance.of(
                CUBE, search(CUBE, 0, 25, 1, point -> new double[] {2 * point[0] + point[1]}), 0)
            .orElseThrow();

    assertThat(shares).containsExactly(new double[] {0.8, 0.2, 0}, within(0.03));
  }

  private static double peak(double[] point) {
    return -FastMath.pow(MathArrays.distance(point, new double[] {0.2, 0.7, 0.5}), 2);
  }

  private static double best(List<Observation> results) {
    return Observation.front(results).get(0).values()[0];
  }

  private static List<Observation> search(
      Space space, long seed, int count, int parallel, UnaryOperator<double[]> function) {
    List<Observation> results = new ArrayList<>();
    for (int number = 1; number <= count; number++) {
      int seen = Math.max(0, number - parallel);
      List<double[]> pending = results.stream().skip(seen).map(Observation::point).toList();
      double[] point =
          new Proposer(space, seed)
              .propose(number, results.subList(0, seen), pending)
              .findFirst()
              .orElseThrow();
      results.add(new Observation(point, function.apply(point)));
    }
    return results;
  }
}
