package pcsweep.jobs.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The runs whose samples open the report: along the dimension that explains most of a score, the
 * median run of each level, so that none is picked for looking good.
 *
 * @param axis null if nothing but the seed varies
 */
record Gallery(@Nullable String axis, List<Entry> entries) {
  private static final int MOST_ENTRIES = 5;

  record Entry(String caption, String run, String setting) {}

  static Gallery of(Landscape landscape, int score) {
    List<Point> points = landscape.points();
    Dimension strongest = landscape.strongest(score).orElse(null);
    if (strongest == null) {
      return new Gallery(
          null, points.isEmpty() ? List.of() : List.of(median("generated", points, score)));
    }
    List<Entry> entries =
        strongest.split(points).entrySet().stream()
            .map(
                bin ->
                    median(
                        strongest.name() + " = " + strongest.labels().get(bin.getKey()),
                        bin.getValue(),
                        score))
            .toList();
    return new Gallery(strongest.name(), Spread.evenly(entries, MOST_ENTRIES));
  }

  /** After a search or halving, its winners instead; empty if none is stored. */
  static Optional<Gallery> ofWinners(Contest contest, List<Point> points) {
    List<Entry> entries =
        Spread.evenly(contest.winners(), MOST_ENTRIES).stream()
            .flatMap(
                winner ->
                    points.stream()
                        .filter(point -> point.run().equals(winner.run()))
                        .limit(1)
                        .map(
                            point ->
                                new Entry(
                                    (contest.objectives().size() > 1
                                            ? "trial "
                                            : "the winner, trial ")
                                        + winner.number(),
                                    point.run(),
                                    point.setting())))
            .toList();
    return entries.isEmpty() ? Optional.empty() : Optional.of(new Gallery(null, entries));
  }

  private static Entry median(String caption, List<Point> points, int score) {
    List<Point> scored =
        Point.runs(points).stream()
            .filter(point -> point.has(score))
            .sorted(Comparator.comparingDouble(point -> point.scores()[score]))
            .toList();
    Point median = scored.isEmpty() ? points.get(0) : scored.get((scored.size() - 1) / 2);
    return new Entry(caption, median.run(), median.setting());
  }
}
