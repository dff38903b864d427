package pcsweep.jobs.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.jobs.plan.Axis;

/**
 * The run on which the page opens, and those whose samples are worth seeing beside its own.
 *
 * @param opening null if no run is stored
 * @param entries what the terminal sketches
 * @param neighbours the runs that differ from the opening one on one axis at most
 */
record Gallery(
    @Nullable String opening,
    @JsonIgnore List<Entry> entries,
    @JsonIgnore List<String> neighbours) {

  private static final int MOST_ENTRIES = 5;
  private static final int MOST_LEVELS = 40;

  record Entry(String caption, String run) {}

  /**
   * Opens on the best setting's median run by a score, so that no seed is picked for looking good.
   * The entries lie along the axis that moves this score most.
   */
  static Gallery ofBest(
      List<Ranking> rankings,
      int score,
      List<Point> points,
      List<String> axes,
      Map<String, List<String>> levels) {
    if (rankings.isEmpty()) {
      return new Gallery(null, List.of(), List.of());
    }
    String setting = rankings.get(0).setting();
    Point opening =
        median(points.stream().filter(p -> p.setting().equals(setting)).toList(), score);
    List<Line> lines =
        IntStream.range(0, axes.size())
            .filter(axis -> !axes.get(axis).equals(Axis.NUMBERED))
            .mapToObj(
                i -> Line.through(opening, i, points, levels.getOrDefault(axes.get(i), List.of())))
            .filter(line -> line.points.size() > 1)
            .toList();
    return new Gallery(
        opening.run(),
        lines.stream()
            .max(Comparator.comparing(line -> line.span(score)))
            .map(line -> line.entries(axes.get(line.axis)))
            .orElse(List.of(new Entry("generated", opening.run()))),
        lines.stream()
            .flatMap(line -> Spread.evenly(line.points, MOST_LEVELS).stream())
            .map(Point::run)
            .toList());
  }

  /** After a search or halving, its winners instead; empty if none is stored. */
  static Optional<Gallery> ofWinners(Contest contest, List<Point> points) {
    String noun = contest.objectives().size() > 1 ? "trial " : "the winner, trial ";
    List<Entry> entries =
        Spread.evenly(contest.winners(), MOST_ENTRIES).stream()
            .filter(winner -> points.stream().anyMatch(point -> point.run().equals(winner.run())))
            .map(winner -> new Entry(noun + winner.number(), winner.run()))
            .toList();
    List<String> winners = contest.winners().stream().map(Contest.Entrant::run).toList();
    return entries.stream().findFirst().map(first -> new Gallery(first.run, entries, winners));
  }

  /** In the order of their claim to room in the page. */
  List<String> runs() {
    return Stream.of(
            Stream.ofNullable(opening), entries.stream().map(Entry::run), neighbours.stream())
        .flatMap(runs -> runs)
        .toList();
  }

  private static Point median(List<Point> points, int score) {
    List<Point> scored =
        Point.runs(points).stream()
            .filter(point -> point.has(score))
            .sorted(Comparator.comparingDouble(point -> point.scores()[score]))
            .toList();
    return scored.isEmpty() ? points.get(0) : scored.get((scored.size() - 1) / 2);
  }

  /** Points that differ on one axis alone, in the order of its levels. */
  private record Line(int axis, List<Point> points) {
    static Line through(Point point, int axis, List<Point> all, List<String> levels) {
      Numbering<String> order = Numbering.of(levels);
      return new Line(
          axis,
          all.stream()
              .filter(other -> other.isInLineWith(point, axis))
              .sorted(Comparator.comparing(other -> order.number(other.levels().get(axis))))
              .toList());
    }

    double span(int score) {
      DoubleSummaryStatistics values =
          points.stream()
              .filter(point -> point.has(score))
              .mapToDouble(point -> point.scores()[score])
              .summaryStatistics();
      return values.getMax() - values.getMin();
    }

    List<Entry> entries(String name) {
      return Spread.evenly(points, MOST_ENTRIES).stream()
          .map(p -> new Entry(name + " = " + RowValues.brief(p.levels().get(axis)), p.run()))
          .toList();
    }
  }
}
