package pcsweep.jobs.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Outputs;
import pcsweep.jobs.report.picture.Brightness;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.DesignViews;

/**
 * All that a report says about a design. The page's scripts read it as JSON.
 *
 * @param shares for each score, the share of its variance that each dimension explains
 * @param reversals for the terminal
 */
record Findings(
    String name,
    Header header,
    ScoreIndex scores,
    List<Bins> dimensions,
    List<Map<String, Double>> shares,
    List<Landscape.HeatMap> heatMaps,
    List<Effect> effects,
    @JsonIgnore List<String> reversals,
    @Nullable Contest contest,
    Gallery gallery,
    Catalog.Listing listing,
    Details details) {

  record Bins(String name, List<String> labels) {}

  static Findings of(DesignViews views, Results results, Design design, Brightness brightness) {
    // The longest query runs while the driver reads. A new thread inherits Spark's class loader.
    CompletableFuture<List<Effect>> effects =
        CompletableFuture.supplyAsync(() -> Effect.read(views), task -> new Thread(task).start());
    Outputs outputs = results.model().outputs();
    Map<String, List<String>> levels =
        views.rows("SELECT axis, level FROM axis_levels ORDER BY position").stream()
            .collect(
                groupingBy(
                    row -> RowValues.text(row, "axis"),
                    mapping(row -> RowValues.text(row, "level"), toList())));
    Set<String> missing = new HashSet<>();
    List<Point> points = Point.read(views, results, design, missing::add);
    ScoreIndex scores = ScoreIndex.of(outputs, points);
    Landscape landscape = new Landscape(Point.coordinates(design), levels, points);
    Optional<Contest> contest = Contest.of(results, design);
    Gallery gallery =
        contest
            .flatMap(found -> Gallery.ofWinners(found, points))
            .orElseGet(() -> Gallery.of(landscape, scores.y()));
    Catalog.Listing listing =
        new Catalog(views, results.model(), scores, gallery).list(points, landscape.dimensions());
    Details details =
        new Details(
            views,
            results,
            listing.runs().stream().map(Catalog.Run::id).toList(),
            gallery,
            brightness);
    return new Findings(
        design.name(),
        Header.of(results, design, levels, points, missing),
        scores,
        landscape.dimensions().stream().map(d -> new Bins(d.name(), d.labels())).toList(),
        IntStream.range(0, scores.all().size()).mapToObj(landscape::shares).toList(),
        landscape.heatMaps(),
        Effect.thinned(effects.join()),
        Reversals.of(effects.join(), outputs),
        contest.orElse(null),
        gallery,
        listing,
        details);
  }
}
