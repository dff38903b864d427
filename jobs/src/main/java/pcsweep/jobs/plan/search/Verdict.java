package pcsweep.jobs.plan.search;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import pcsweep.jobs.plan.Goal;
import pcsweep.jobs.plan.Search;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.bayes.Importance;
import pcsweep.jobs.plan.bayes.Observation;

/**
 * What a search or halving found.
 *
 * @param ranked the last rung that it reached, best first
 * @param importances of a search's parameters, judged on its first rung
 */
public record Verdict(List<Standing> ranked, List<Weight> importances) {
  /** A parameter's share in how an objective varies over the search's space. */
  public record Weight(String objective, String parameter, double share) {}

  /** Takes the standings of all rungs, of which there is at least one. */
  public static Verdict of(Sweep sweep, List<Standing> all) {
    TreeMap<Integer, List<Standing>> rungs =
        all.stream()
            .sorted(Comparator.comparingInt(standing -> standing.trial().number()))
            .collect(groupingBy(standing -> standing.trial().rungsAbove(), TreeMap::new, toList()));
    return new Verdict(
        Standing.ranked(rungs.firstEntry().getValue()),
        sweep
            .search()
            .map(
                search ->
                    importances(search, sweep.goal().orElseThrow(), rungs.lastEntry().getValue()))
            .orElse(List.of()));
  }

  /**
   * With several objectives, those that no other beats. With one, the winner. None if no trial can
   * win.
   */
  public List<Standing> front() {
    List<Standing> eligible = ranked.stream().filter(standing -> standing.mark().counts()).toList();
    if (eligible.isEmpty() || eligible.get(0).mark().objectives().size() == 1) {
      return eligible.stream().limit(1).toList();
    }
    return Observation.front(eligible, standing -> standing.mark().values());
  }

  private static List<Weight> importances(Search search, Goal goal, List<Standing> rung) {
    // A run that did not learn tells much about what matters.
    List<Observation> results =
        rung.stream()
            .map(
                standing ->
                    new Mark(standing.mark().objectives(), true)
                        .at(search.point(standing.trial().run().settings()).orElseThrow()))
            .toList();
    List<Weight> weights = new ArrayList<>();
    for (int i = 0; i < goal.objectives().size(); i++) {
      double[] shares = Importance.of(search.space(), results, i).orElse(new double[0]);
      for (int key = 0; key < shares.length; key++) {
        weights.add(
            new Weight(goal.objectives().get(i), search.parameters().get(key).name(), shares[key]));
      }
    }
    return weights;
  }
}
