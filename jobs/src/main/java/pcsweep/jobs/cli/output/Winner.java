package pcsweep.jobs.cli.output;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Model;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.search.Standing;
import pcsweep.jobs.plan.search.Verdict;
import pcsweep.jobs.report.Repeat;
import pcsweep.jobs.report.Spread;

/** What a search or halving says of its best settings. */
public final class Winner {
  private static final int MOST_SHOWN = 12;

  private Winner() {}

  /** The values are arguments for {@code sweep}, with every digit that the run's id depends on. */
  public static List<String> describe(Sweep sweep, Verdict verdict, String folder) {
    List<String> objectives = sweep.goal().orElseThrow().objectives();
    List<Standing> front = verdict.front();
    if (!verdict.ranked().get(0).mark().hasValue()) {
      return List.of(
          "No winner: every setting has a run for which "
              + String.join(" or ", objectives)
              + " is NULL"
              + (sweep.halving().isPresent() ? ", so halving has stopped." : "."));
    }
    if (front.isEmpty()) {
      return List.of("No winner: every setting that is left has a run that did not learn.");
    }
    List<String> lines = new ArrayList<>();
    if (objectives.size() > 1) {
      lines.add(
          "The front has "
              + Words.count(front.size(), "setting")
              + " that no other beats on every objective"
              + (front.size() > MOST_SHOWN ? "; these are some." : "."));
    }
    for (Standing standing : Spread.evenly(front, MOST_SHOWN)) {
      lines.add(
          (objectives.size() > 1 ? "On the front:" : "Winner:")
              + Repeat.arguments(standing.trial().choices()));
      lines.add("  " + scores(objectives, standing));
    }
    verdict.importances().stream()
        .collect(groupingBy(Verdict.Weight::objective, LinkedHashMap::new, toList()))
        .forEach(
            (objective, weights) ->
                lines.add("Importance for " + objective + ": " + importances(weights)));
    lines.add("The best of many is optimistic. For an honest score, run it with other seeds:");
    lines.add(
        "  ./submit.sh repeat %s %s %s"
            .formatted(
                Repeat.quote(folder),
                front.get(0).trial().run().id(),
                Repeat.quote("grid.seed=" + freshSeeds(front.get(0)))));
    return lines.stream().map(Words::printable).toList();
  }

  private static String scores(List<String> objectives, Standing standing) {
    List<Run> runs = standing.trial().rung().runs();
    boolean oneSetting = runs.stream().map(Run::settingId).distinct().count() == 1;
    return IntStream.range(0, objectives.size())
            .mapToObj(
                i -> objectives.get(i) + " is " + Domain.spell(standing.mark().objectives().get(i)))
            .collect(joining(" and "))
        + ", the mean of "
        + Words.count(runs.size(), oneSetting ? "seed" : "run")
        + " (setting_id %s, run_id %s)".formatted(runs.get(0).settingId(), runs.get(0).id());
  }

  private static String importances(List<Verdict.Weight> weights) {
    return weights.stream()
        .sorted(Comparator.comparingDouble(Verdict.Weight::share).reversed())
        .map(weight -> weight.parameter() + " " + Math.round(100 * weight.share()) + "%")
        .collect(joining(", "));
  }

  private static String freshSeeds(Standing standing) {
    Set<Long> used =
        standing.trial().full().runs().stream()
            .map(run -> run.settings().get(Model.SEED))
            .collect(toSet());
    return Domain.spell(
        LongStream.iterate(101, seed -> seed + 1)
            .filter(seed -> !used.contains(seed))
            .limit(3)
            .boxed()
            .toList());
  }
}
