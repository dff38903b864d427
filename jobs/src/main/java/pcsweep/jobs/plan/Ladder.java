package pcsweep.jobs.plan;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import pcsweep.core.model.Parameter;

/** The rungs that a plan climbs. Without halving there is one: the plan itself. */
public final class Ladder {
  private final Optional<Halving> halving;
  private Plan survivors;
  private int rungsLeft;

  public Ladder(Plan plan) {
    halving = plan.sweep().halving();
    survivors = plan;
    rungsLeft = halving.map(rule -> rule.rungs(settings().size(), smallestBudget())).orElse(1);
  }

  /** How many rungs are above this one. */
  public int rungsAbove() {
    return rungsLeft - 1;
  }

  /** The runs of the current rung. */
  public Plan rung() {
    return rung(rungsAbove());
  }

  /** All the settings that are still in, at the budget of so many rungs below the last. */
  public Plan rung(int below) {
    if (below == 0) {
      return survivors;
    }
    Parameter<Long> budget = budget();
    return survivors.changed(
        settings ->
            settings.with(budget, halving.orElseThrow().budget(settings.get(budget), below)));
  }

  /**
   * Promotes the settings with the best mean over their seeds. One with a seed that has no score
   * ranks last, and ties go by the settings' ids.
   *
   * @param scores the objective of this rung's runs, by run id
   */
  public void climb(Map<String, Double> scores) {
    List<Plan.Point> scored = rung().points();
    Map<String, Map<String, Double>> bySetting = new HashMap<>();
    for (int i = 0; i < scored.size(); i++) {
      String run = scored.get(i).run().id();
      bySetting
          .computeIfAbsent(survivors.points().get(i).run().settingId(), id -> new TreeMap<>())
          .put(run, scores.getOrDefault(run, Double.NEGATIVE_INFINITY));
    }
    Comparator<Map.Entry<String, Map<String, Double>>> byMean =
        Comparator.comparingDouble(
            setting ->
                setting.getValue().values().stream().mapToDouble(x -> x).average().orElseThrow());
    Set<String> best =
        bySetting.entrySet().stream()
            .sorted(byMean.reversed().thenComparing(Map.Entry.comparingByKey()))
            .limit(halving.orElseThrow().promoted(bySetting.size()))
            .map(Map.Entry::getKey)
            .collect(toSet());
    survivors =
        new Plan(
            survivors.sweep(),
            survivors.points().stream().filter(p -> best.contains(p.run().settingId())).toList());
    rungsLeft--;
  }

  private Set<String> settings() {
    return survivors.points().stream().map(point -> point.run().settingId()).collect(toSet());
  }

  private long smallestBudget() {
    return survivors.points().stream()
        .mapToLong(p -> p.run().settings().get(budget()))
        .min()
        .orElseThrow();
  }

  private Parameter<Long> budget() {
    return survivors.sweep().model().budget().orElseThrow();
  }
}
