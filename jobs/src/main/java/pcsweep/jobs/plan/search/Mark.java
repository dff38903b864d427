package pcsweep.jobs.plan.search;

import java.util.List;
import java.util.stream.IntStream;
import pcsweep.jobs.plan.bayes.Observation;

/**
 * How a run did, or some runs on average.
 *
 * @param objectives the value of each; none if any run lacks one
 * @param learned whether all of the runs did
 */
public record Mark(List<Double> objectives, boolean learned) {
  public static final Mark NONE = new Mark(List.of(), false);

  /** Takes at least one. */
  public static Mark mean(List<Mark> marks) {
    if (!marks.stream().allMatch(Mark::hasValue)) {
      return NONE;
    }
    return new Mark(
        IntStream.range(0, marks.get(0).objectives.size())
            .mapToObj(
                i ->
                    marks.stream()
                        .mapToDouble(mark -> mark.objectives.get(i))
                        .average()
                        .orElseThrow())
            .toList(),
        marks.stream().allMatch(Mark::learned));
  }

  public boolean hasValue() {
    return !objectives.isEmpty();
  }

  /** Whether it can win. To a search, any other is a failure. */
  public boolean counts() {
    return hasValue() && learned;
  }

  /** The objectives if it {@link #counts}, and else none. */
  double[] values() {
    return objectives.stream().filter(any -> learned).mapToDouble(value -> value).toArray();
  }

  /** At a point of a search's space. */
  Observation at(double[] point) {
    return new Observation(point, values());
  }
}
