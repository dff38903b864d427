package pcsweep.jobs.plan.search;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import pcsweep.jobs.plan.Plan;

/** Every point of a grid, and so of a Sobol sample, at once. */
final class Exhaustive implements Strategy {
  private final Plan plan;
  private boolean asked;

  Exhaustive(Plan plan) {
    this.plan = plan;
  }

  @Override
  public List<Trial> ask() {
    if (asked) {
      return List.of();
    }
    asked = true;
    // Without a goal nothing is judged, and one trial will do.
    boolean judged = plan.sweep().goal().isPresent();
    int rungsAbove = plan.rungsAbove();
    List<Trial> trials = new ArrayList<>();
    plan.points().stream()
        .collect(
            groupingBy(
                point -> judged ? point.run().settingId() : "", LinkedHashMap::new, toList()))
        .values()
        .forEach(
            points ->
                trials.add(
                    Trial.of(trials.size() + 1, rungsAbove, new Plan(plan.sweep(), points))));
    return trials;
  }

  @Override
  public void tell(Standing standing) {}

  @Override
  public long runsToCome() {
    return 0;
  }
}
