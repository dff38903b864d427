package pcsweep.jobs.report;

import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.plan.Axis;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.StandIn;
import pcsweep.jobs.store.table.Table;

/**
 * What was swept and how it went.
 *
 * @param warned for each warning that any run has, those runs
 * @param standIn says so if runs predate the second headline score
 * @param missing the runs that were asked for and are not stored
 * @param failed those of them that threw
 * @param rungs more than one under halving
 * @param others the folder's other designs
 */
record Header(
    String model,
    String folder,
    List<Swept> axes,
    long runs,
    long settings,
    long diverged,
    Map<String, Long> warned,
    @Nullable String standIn,
    long missing,
    long failed,
    long rungs,
    List<String> others) {
  private static final int MOST_LEVELS = 8;

  record Swept(String name, String levels) {}

  static Header of(
      Results results,
      Design design,
      Map<String, List<String>> levels,
      List<Point> points,
      Set<String> missing) {
    List<Point> runs = Point.runs(points);
    Set<String> failed = new HashSet<>();
    results.forEach(Table.FAILURES, List.of(), row -> failed.add(row.get(RUN_ID)));
    failed.retainAll(missing);
    return new Header(
        results.model().name(),
        Repeat.quote(results.folder().toString()),
        design.axes().stream()
            .map(axis -> axis(axis, levels.getOrDefault(axis, List.of()), design))
            .toList(),
        runs.size(),
        runs.stream().map(Point::setting).distinct().count(),
        runs.stream().filter(Point::diverged).count(),
        RowValues.warnings(
            word -> runs.stream().filter(run -> run.warnings().contains(word)).count()),
        StandIn.notice(results, runs.stream().map(Point::run).collect(toSet())::contains)
            .orElse(null),
        missing.size(),
        failed.size(),
        points.stream().map(Point::rungsAbove).distinct().count(),
        Design.all(results).stream()
            .filter(other -> !other.id().equals(design.id()))
            .map(Design::describe)
            .toList());
  }

  private static Swept axis(String name, List<String> levels, Design design) {
    if (name.equals(Axis.NUMBERED)) {
      return new Swept(
          design.searched() ? "search" : name,
          Words.count(levels.size(), design.searched() ? "trial" : "point")
              + " over "
              + String.join(", ", design.sampled()));
    }
    return new Swept(
        name,
        levels.size() <= MOST_LEVELS
            ? String.join(", ", levels.stream().map(RowValues::brief).toList())
            : "%s from %s to %s"
                .formatted(
                    Words.count(levels.size(), "level"),
                    levels.get(0),
                    levels.get(levels.size() - 1)));
  }
}
