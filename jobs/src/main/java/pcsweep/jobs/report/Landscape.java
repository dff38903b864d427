package pcsweep.jobs.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.math3.stat.StatUtils;
import pcsweep.core.model.Model;

/** How the scores vary over a design: heat maps, and the variance that each dimension explains. */
final class Landscape {
  private static final int MOST_LEVELS = 20;
  private static final int MOST_SAMPLED_BINS = 8;

  /** The mean of each score over a cell's runs; NaN if none has it. */
  record Cell(int x, int y, int runs, int diverged, double[] means) {}

  /** Two dimensions, the others averaged out. */
  record HeatMap(String x, String y, List<Cell> cells) {}

  private final List<Dimension> dimensions = new ArrayList<>();

  /** Of one rung, so that all had the same budget: the rung with the most points. */
  private final List<Point> points;

  /**
   * Takes points in the order of their runs.
   *
   * @param listed each axis's levels in order; a sampled parameter has none
   */
  Landscape(List<String> coordinates, Map<String, List<String>> listed, List<Point> all) {
    points =
        all.stream()
            .collect(groupingBy(Point::rungsAbove, TreeMap::new, toList()))
            .values()
            .stream()
            .max(Comparator.comparing(List::size))
            .orElse(List.of());
    for (int i = 0; i < coordinates.size(); i++) {
      int coordinate = i;
      String name = coordinates.get(i);
      Set<String> seen =
          all.stream().map(p -> p.levels().get(coordinate)).collect(toCollection(TreeSet::new));
      List<String> levels =
          listed.containsKey(name)
              ? listed.get(name).stream().filter(seen::contains).toList()
              : List.copyOf(seen);
      int most = listed.containsKey(name) ? MOST_LEVELS : sampledBins(levels.size());
      if (levels.size() > 1) {
        dimensions.add(Dimension.of(name, i, levels, isSeed(name) ? levels.size() : most));
      }
    }
  }

  /** Those with more than one level, but for the seed. */
  List<Dimension> dimensions() {
    return dimensions.stream().filter(dimension -> !isSeed(dimension.name())).toList();
  }

  /**
   * Each dimension's sum of squares between bins, over the total. It is empty if the score does not
   * vary. On a full grid, what the shares leave of 1 is interactions.
   */
  Map<String, Double> shares(int score) {
    List<Point> scored = points.stream().filter(point -> point.has(score)).toList();
    double total = squares(scored, score);
    Map<String, Double> shares = new LinkedHashMap<>();
    if (total > 0) {
      for (Dimension dimension : dimensions) {
        double within =
            dimension.split(scored).values().stream().mapToDouble(bin -> squares(bin, score)).sum();
        shares.put(dimension.name(), Math.max(0, 1 - within / total));
      }
    }
    return shares;
  }

  Optional<Dimension> strongest(int score) {
    Map<String, Double> shares = shares(score);
    return dimensions().stream().max(Comparator.comparing(d -> shares.getOrDefault(d.name(), 0.0)));
  }

  List<Point> points() {
    return points;
  }

  /** One for each pair of dimensions. */
  List<HeatMap> heatMaps() {
    List<Dimension> axes = dimensions();
    List<HeatMap> maps = new ArrayList<>();
    for (int i = 0; i < axes.size(); i++) {
      Map<Integer, List<Point>> columns = axes.get(i).split(points);
      for (Dimension y : axes.subList(i + 1, axes.size())) {
        List<Cell> cells = new ArrayList<>();
        columns.forEach(
            (x, column) ->
                y.split(column).forEach((row, members) -> cells.add(cell(x, row, members))));
        maps.add(new HeatMap(axes.get(i).name(), y.name(), cells));
      }
    }
    return maps;
  }

  private static Cell cell(int x, int y, List<Point> members) {
    List<Point> runs = Point.runs(members);
    double[] means = new double[runs.get(0).scores().length];
    Arrays.setAll(means, score -> StatUtils.mean(values(runs, score)));
    return new Cell(x, y, runs.size(), (int) runs.stream().filter(Point::diverged).count(), means);
  }

  /** About eight values to a bin, so that chance explains little. */
  private static int sampledBins(int values) {
    return values <= MOST_SAMPLED_BINS
        ? values
        : Math.max(2, Math.min(MOST_SAMPLED_BINS, values / 8));
  }

  private static double squares(List<Point> points, int score) {
    return points.isEmpty()
        ? 0
        : points.size() * StatUtils.populationVariance(values(points, score));
  }

  private static double[] values(List<Point> points, int score) {
    return points.stream().filter(p -> p.has(score)).mapToDouble(p -> p.scores()[score]).toArray();
  }

  private static boolean isSeed(String name) {
    return name.equals(Model.SEED.name());
  }
}
