package pcsweep.jobs.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import pcsweep.core.model.Column;
import pcsweep.core.model.Outputs;

/**
 * The scores that the page holds: those that any run has, as far as there is room.
 *
 * @param headlines the names of the two by which runs are ranked, which no run may have
 * @param omitted the names of those for which there is no room
 * @param positions of the held ones among the model's scores
 * @param judge the position there of the second headline, which judges the samples
 */
record ScoreIndex(
    List<Term> held,
    List<String> headlines,
    List<String> omitted,
    @JsonIgnore List<Integer> positions,
    @JsonIgnore int judge) {
  private static final int MOST_VALUES = 300_000;

  static List<String> names(Outputs outputs) {
    return outputs.scores().stream().map(Column::name).toList();
  }

  static ScoreIndex of(Outputs outputs, List<Point> points) {
    List<Column<Double>> all = outputs.scores();
    List<Column<Double>> present =
        IntStream.range(0, all.size())
            .filter(score -> points.stream().anyMatch(point -> point.has(score)))
            .mapToObj(all::get)
            .toList();
    List<Column<Double>> headlines = outputs.headlines().choose(present::contains);
    List<Column<Double>> held =
        present.stream()
            .sorted(Comparator.comparing(score -> !headlines.contains(score)))
            .limit(Math.max(headlines.size(), MOST_VALUES / Math.max(1, points.size())))
            .toList();
    return new ScoreIndex(
        held.stream().map(Term::of).toList(),
        headlines.stream().map(Column::name).toList(),
        present.stream().filter(score -> !held.contains(score)).map(Column::name).toList(),
        held.stream().map(all::indexOf).toList(),
        all.indexOf(headlines.get(1)));
  }

  /** A run's values of the held scores. */
  double[] valuesOf(Point point) {
    return positions.stream().mapToDouble(position -> point.scores()[position]).toArray();
  }
}
