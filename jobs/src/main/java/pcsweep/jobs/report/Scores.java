package pcsweep.jobs.report;

import java.util.List;
import java.util.stream.IntStream;
import pcsweep.core.model.Column;
import pcsweep.core.model.Outputs;

/**
 * A model's scores, which the report refers to by position.
 *
 * @param present those that any run has
 * @param x the first headline: the first of its scores that any run has
 * @param y the second headline, by which samples are judged
 */
record Scores(List<Column> all, List<Integer> present, int x, int y) {
  static List<String> names(Outputs outputs) {
    return outputs.scores().stream().map(Column::name).toList();
  }

  static Scores of(Outputs outputs, List<Point> points) {
    List<String> names = names(outputs);
    List<Integer> present =
        IntStream.range(0, names.size())
            .filter(score -> points.stream().anyMatch(point -> point.has(score)))
            .boxed()
            .toList();
    List<Integer> headlines =
        outputs.headlines().stream()
            .map(headline -> headline.scores().stream().map(names::indexOf).toList())
            .map(
                choices ->
                    choices.stream().filter(present::contains).findFirst().orElse(choices.get(0)))
            .toList();
    return new Scores(outputs.scores(), present, headlines.get(0), headlines.get(1));
  }

  String name(int score) {
    return all.get(score).name();
  }
}
