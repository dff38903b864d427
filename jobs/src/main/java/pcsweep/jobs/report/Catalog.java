package pcsweep.jobs.report;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.ARRAY;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pcsweep.core.model.Model;

/**
 * Every run of a design and where it lies, so that the page can work out its figures for any choice
 * of them. What many runs share is listed once, and given by its number.
 *
 * @param axes the design's, but for the seed
 * @param sampled the parameters that a sample or a search draws
 * @param seeded whether the seed is an axis
 * @param places each a rung, and then the number of a level on each axis
 * @param seeds as text, because JavaScript's numbers cannot hold every one
 * @param runs each setting's first seed comes before any setting's second
 */
record Catalog(
    List<Levels> axes,
    List<String> sampled,
    boolean seeded,
    List<List<Integer>> places,
    List<String> seeds,
    List<Ending> endings,
    List<Run> runs) {

  /** In the order of the sweep file, so that the baseline comes first. */
  record Levels(String name, List<String> levels) {}

  record Ending(boolean diverged, List<String> warnings) {}

  /** A run has several places where a parameter has no effect. */
  @JsonFormat(shape = ARRAY)
  record Run(String id, int setting, int seed, int ending, List<Integer> places, double[] scores) {}

  static Catalog of(
      Design design,
      Map<String, List<String>> listed,
      List<Point> points,
      List<Ranking> rankings,
      ScoreIndex scores) {
    List<String> axes = design.placingAxes();
    List<Numbering<String>> levels =
        axes.stream().map(axis -> Numbering.of(requireNonNull(listed.get(axis)))).toList();
    Numbering<String> settings = Numbering.of(rankings.stream().map(Ranking::setting).toList());
    Numbering<Long> seeds = Numbering.of(points.stream().map(Point::seed).sorted().toList());
    Numbering<List<Integer>> places = new Numbering<>();
    Numbering<Ending> endings = new Numbering<>();
    Map<String, List<Point>> byRun = points.stream().collect(groupingBy(Point::run));
    List<Run> runs = new ArrayList<>();
    for (Point point : inTurns(Point.runs(points), settings)) {
      runs.add(
          new Run(
              point.run(),
              settings.number(point.setting()),
              seeds.number(point.seed()),
              endings.number(new Ending(point.diverged(), point.warnings())),
              requireNonNull(byRun.get(point.run())).stream()
                  .map(each -> places.number(place(each, levels)))
                  .toList(),
              scores.valuesOf(point)));
    }
    return new Catalog(
        axes.stream()
            .map(
                axis ->
                    new Levels(
                        axis,
                        requireNonNull(listed.get(axis)).stream().map(RowValues::brief).toList()))
            .toList(),
        design.sampled(),
        design.axes().contains(Model.SEED.name()),
        places.values(),
        seeds.values().stream().map(String::valueOf).toList(),
        endings.values(),
        runs);
  }

  private static List<Integer> place(Point point, List<Numbering<String>> levels) {
    return Stream.concat(
            Stream.of((int) point.rungsAbove()),
            IntStream.range(0, levels.size())
                .mapToObj(axis -> levels.get(axis).number(point.levels().get(axis))))
        .toList();
  }

  private static List<Point> inTurns(List<Point> runs, Numbering<String> settings) {
    record Turn(int round, int setting, Point run) {}
    Map<String, Integer> rounds = new HashMap<>();
    List<Turn> turns = new ArrayList<>();
    for (Point run : runs.stream().sorted(Comparator.comparing(Point::seed)).toList()) {
      int round = rounds.merge(run.setting(), 1, Integer::sum);
      turns.add(new Turn(round, settings.number(run.setting()), run));
    }
    return turns.stream()
        .sorted(Comparator.comparing(Turn::round).thenComparing(Turn::setting))
        .map(Turn::run)
        .toList();
  }
}
