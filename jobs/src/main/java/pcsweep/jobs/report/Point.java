package pcsweep.jobs.report;

import static java.util.Objects.requireNonNullElse;
import static pcsweep.jobs.store.table.TableColumns.POINT_LEVELS;
import static pcsweep.jobs.store.table.TableColumns.RUNGS_ABOVE;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SETTING_ID;
import static pcsweep.jobs.store.table.TableColumns.STATUS;
import static pcsweep.jobs.store.table.TableColumns.WARNINGS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.DesignViews;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.RunRows;
import pcsweep.jobs.store.table.Table;

/**
 * A point of the grid whose run is stored.
 *
 * @param levels on each of the design's {@linkplain Design#placingAxes axes}
 * @param scores in the model's order; NaN where the run has none
 */
record Point(
    String run,
    String setting,
    long seed,
    long rungsAbove,
    boolean diverged,
    List<String> warnings,
    List<String> levels,
    double[] scores) {

  /**
   * In the order of their runs' ids.
   *
   * @param missing is told of the runs that are not stored
   */
  static List<Point> read(
      DesignViews views, Results results, Design design, Consumer<String> missing) {
    Map<String, List<Row>> places = new HashMap<>();
    views.forEach(
        "SELECT run_id, rungs_above, levels FROM grid",
        place -> places.computeIfAbsent(place.get(RUN_ID), id -> new ArrayList<>(1)).add(place));
    List<String> scores = ScoreIndex.names(results.model().outputs());
    List<Point> points = new ArrayList<>();
    results.forEach(
        Table.RUNS,
        Stream.<Column<?>>concat(
                Stream.of(SETTING_ID, Model.SEED.column(), STATUS, WARNINGS),
                results.model().outputs().scores().stream())
            .toList(),
        run -> {
          for (Row place : requireNonNullElse(places.remove(run.get(RUN_ID)), List.<Row>of())) {
            points.add(
                new Point(
                    run.get(RUN_ID),
                    run.get(SETTING_ID),
                    RowValues.whole(run, Model.SEED.name()),
                    place.get(RUNGS_ABOVE),
                    RunRows.diverged(run),
                    run.find(WARNINGS).orElse(List.of()),
                    levels(design, place),
                    RowValues.numbers(run, scores)));
          }
        });
    places.keySet().forEach(missing);
    points.sort(Comparator.comparing(Point::run).thenComparing(point -> point.levels.toString()));
    return points;
  }

  /** The view {@code grid} has the axes in alphabetical order. */
  private static List<String> levels(Design design, Row place) {
    List<String> axes = design.axes().stream().sorted().toList();
    List<String> levels = place.get(POINT_LEVELS);
    return design.placingAxes().stream().map(axis -> levels.get(axes.indexOf(axis))).toList();
  }

  /** One point for each run, of points in the order of their runs. */
  static List<Point> runs(List<Point> points) {
    return IntStream.range(0, points.size())
        .filter(i -> i == 0 || !points.get(i).run.equals(points.get(i - 1).run))
        .mapToObj(points::get)
        .toList();
  }

  /** Whether the two differ in nothing but their level of an axis. */
  boolean isInLineWith(Point other, int axis) {
    return seed == other.seed
        && rungsAbove == other.rungsAbove
        && IntStream.range(0, levels.size())
            .allMatch(i -> i == axis || levels.get(i).equals(other.levels.get(i)));
  }

  boolean has(int score) {
    return !Double.isNaN(scores[score]);
  }
}
