package pcsweep.jobs.plan.search;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import pcsweep.jobs.plan.bayes.Observation;

/** How a trial did. */
public record Standing(Trial trial, Mark mark) {
  /**
   * The best first. Those without a value go last, after those that did not learn. With several
   * objectives, the fewer others beat a trial the better it is. Of equals, the earlier trial goes
   * first.
   */
  public static List<Standing> ranked(List<Standing> all) {
    List<double[]> results = all.stream().map(standing -> standing.mark.values()).toList();
    List<double[]> rivals = results.stream().filter(result -> result.length > 1).toList();
    long[] beaten =
        results.stream()
            .mapToLong(
                result ->
                    result.length == 0
                        ? 0
                        : rivals.stream().filter(rival -> Observation.beats(rival, result)).count())
            .toArray();
    return IntStream.range(0, all.size())
        .boxed()
        .sorted(
            Comparator.comparing((Integer i) -> !all.get(i).mark.hasValue())
                .thenComparing(i -> !all.get(i).mark.learned())
                .thenComparingLong(i -> beaten[i])
                .thenComparingDouble(
                    i -> all.get(i).mark.hasValue() ? -all.get(i).mark.objectives().get(0) : 0)
                .thenComparingInt(i -> all.get(i).trial.number()))
        .map(all::get)
        .toList();
  }
}
