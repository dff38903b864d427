package pcsweep.jobs.cli.output;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Axis;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.report.Repeat;
import pcsweep.jobs.run.Launch;
import pcsweep.jobs.run.PastReader;
import pcsweep.jobs.run.Training;
import pcsweep.jobs.store.DesignChoice;
import pcsweep.jobs.store.Missing;
import pcsweep.jobs.store.Results;

/** What a sweep says before it trains. */
public final class Overview {
  private static final int MOST_LEVELS_SHOWN = 8;

  private Overview() {}

  /** The sweep and its presets, each data set, and each axis. */
  public static List<String> opening(Plan plan, Sources sources) {
    Sweep sweep = plan.sweep();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Sweep %s: model %s, preset %s"
            .formatted(sweep.name(), sweep.model().name(), String.join(", ", plan.presets())));
    Map<Source, Plan.Point> examples = new LinkedHashMap<>();
    plan.points().forEach(point -> examples.putIfAbsent(point.run().origin().source(), point));
    examples.forEach(
        (source, point) -> {
          Run run = point.run();
          lines.addAll(sources.account(source));
          lines.add(
              "Data %s: %s"
                  .formatted(source.dataset(), sweep.model().describe(run.settings(), run.data())));
          String adapted = Repeat.arguments(sweep.model().parameters(), plan.adapted(point));
          if (!adapted.isEmpty()) {
            lines.add("  Defaults of " + run.origin().preset() + " for this data:" + adapted);
          }
        });
    sweep
        .axes()
        .forEach(
            axis ->
                lines.add(
                    "  "
                        + (axis.kind() == Axis.Kind.SEARCH ? "search" : axis.name())
                        + ": "
                        + levels(axis)));
    sweep
        .search()
        .filter(search -> search.count() > 10 && 2 * search.parallel() > search.count())
        .ifPresent(
            search ->
                lines.add(
                    "  With parallel = %d, most proposals come before any result. Lower it, or raise count."
                        .formatted(search.parallel())));
    return lines;
  }

  /** The work that is left. Above the first rung of halving it depends on who is promoted. */
  public static List<String> forecast(
      Plan plan, Sources sources, Results results, Missing missing) {
    Model model = plan.sweep().model();
    int rungsAbove = plan.rungsAbove();
    List<Run> first = plan.onRung(rungsAbove).runs();
    List<String> lines = new ArrayList<>();
    new DesignChoice(results, plan).news().ifPresent(lines::add);
    if (plan.sweep().search().isPresent()) {
      lines.add(searchLeft(plan, first, PastReader.proposalsMade(plan, sources, results)));
    } else {
      lines.add(Launch.describe(model, first.size(), Training.of(model, first, missing)));
    }
    double share = 1;
    for (int below = rungsAbove - 1; below >= 0; below--) {
      share /= plan.sweep().halving().orElseThrow().factor();
      List<Run> all = plan.onRung(below).runs();
      lines.add(
          "Then the best %s or so, in up to about %s."
              .formatted(
                  Words.count((long) Math.ceil(share * all.size() - 1e-9), "run"),
                  Words.duration(share * Training.totalSeconds(Training.of(model, all, missing)))));
    }
    return lines;
  }

  /** The stand-ins are spread over the ranges, and so give the cost of a typical run. */
  private static String searchLeft(Plan plan, List<Run> standIns, int made) {
    Sweep sweep = plan.sweep();
    int count = sweep.search().orElseThrow().count();
    long runs = Math.max(0, count - made) * sweep.pointsOf(1).count();
    double each =
        standIns.stream()
            .map(run -> sweep.model().cost(run.settings(), run.data()))
            .mapToDouble(cost -> cost.trainSeconds() + cost.evaluateSeconds())
            .average()
            .orElseThrow();
    double encodings = Training.encodingSeconds(sweep.model(), standIns.stream().limit(runs));
    return "%s: %d made before. Up to %s left, about %s on one core."
        .formatted(
            Words.count(count, "proposal"),
            Math.min(made, count),
            Words.count(runs, "run"),
            Words.duration(runs * each + encodings));
  }

  private static String levels(Axis axis) {
    List<String> labels = axis.levels().stream().map(Axis.Level::label).toList();
    if (axis.name().equals(Axis.NUMBERED) && axis.kind() != Axis.Kind.ARMS) {
      return Words.count(labels.size(), axis.kind() == Axis.Kind.SAMPLE ? "Sobol point" : "setting")
          + " of "
          + axis.parameters().stream().map(Parameter::name).collect(joining(", "));
    }
    return labels.size() <= MOST_LEVELS_SHOWN
        ? String.join(", ", labels)
        : "%s from %s to %s"
            .formatted(
                Words.count(labels.size(), "level"), labels.get(0), labels.get(labels.size() - 1));
  }
}
