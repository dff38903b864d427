package pcsweep.jobs.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Model;
import pcsweep.jobs.report.picture.Brightness;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.DesignViews;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * All that a report holds about a design. The page's scripts read it as JSON.
 *
 * @param curves what the model records after each epoch
 */
record Findings(
    Header header,
    ScoreIndex scores,
    List<Term> curves,
    SettingList settings,
    Catalog catalog,
    @Nullable Contest contest,
    Gallery gallery,
    Map<String, Details> details,
    Pictures pictures,
    Map<String, Map<String, Confusions.Counts>> confusions,
    @JsonIgnore PathNames paths) {

  private static final int MOST_DETAILED_RUNS = 400;

  static Findings of(DesignViews views, Results results, Design design, Brightness brightness) {
    Model model = results.model();
    Map<String, List<String>> levels = levels(views);
    Set<String> missing = new HashSet<>();
    List<Point> points = Point.read(views, results, design, missing::add);
    Set<String> stored = points.stream().map(Point::run).collect(toSet());
    ScoreIndex scores = ScoreIndex.of(model.outputs(), points);
    List<Ranking> rankings = Ranking.read(views, model, scores.headlines());
    PathNames paths = new PathNames(rankings, levels);
    Catalog catalog = Catalog.of(design, levels, points, rankings, scores);

    Optional<Contest> contest = Contest.of(results, design);
    Gallery gallery =
        contest
            .flatMap(found -> Gallery.ofWinners(found, points))
            .orElseGet(
                () ->
                    Gallery.ofBest(rankings, scores.judge(), points, design.placingAxes(), levels));
    List<String> detailed =
        Stream.concat(gallery.runs().stream(), catalog.runs().stream().map(Catalog.Run::id))
            .filter(stored::contains)
            .distinct()
            .limit(MOST_DETAILED_RUNS)
            .toList();
    List<Row> rows =
        results.rows(Table.RUNS, Set.copyOf(detailed)).stream()
            .sorted(Comparator.comparing(run -> detailed.indexOf(run.get(RUN_ID))))
            .toList();
    return new Findings(
        Header.of(results, design, stored, missing),
        scores,
        model.outputs().epochs().stream().map(Term::of).toList(),
        SettingList.of(rankings, model, paths.isEmpty()),
        catalog,
        contest.orElse(null),
        gallery,
        Details.read(results, rows),
        new Pictures(views, results, rows, stored.size(), gallery, brightness),
        Confusions.read(results, detailed),
        paths);
  }

  String json() {
    return Json.write(this, paths::hide);
  }

  /** Of each axis, in the order of the sweep file. */
  private static Map<String, List<String>> levels(DesignViews views) {
    return views.rows("SELECT axis, level FROM axis_levels ORDER BY position").stream()
        .collect(
            groupingBy(
                row -> RowValues.text(row, "axis"),
                mapping(row -> RowValues.text(row, "level"), toList())));
  }
}
