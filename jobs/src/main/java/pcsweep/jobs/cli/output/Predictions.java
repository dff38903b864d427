package pcsweep.jobs.cli.output;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.data.Labelled;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.schema.Part;

/** The class that each row was given, as {@code classify} prints it. */
public final class Predictions {
  private final List<String> predicted;
  private final List<String> labels;

  /** Each printed column's value in a row, by the column's name. */
  private final Map<String, IntFunction<@Nullable Object>> columns = new LinkedHashMap<>();

  public Predictions(Part rows, List<String> predicted) {
    this.predicted = predicted;
    labels = rows.labels();
    columns.put("row", row -> row + 1);
    if (!rows.files().isEmpty()) {
      columns.put("file", rows.files()::get);
    }
    columns.put("predicted", predicted::get);
    if (!labels.isEmpty()) {
      columns.put("label", row -> labels.get(row).isEmpty() ? null : labels.get(row));
    }
  }

  /** Gives each row the first class with its highest score. */
  public static Predictions of(Part rows, List<String> classes, float[][] scores) {
    return new Predictions(rows, Stream.of(scores).map(row -> classes.get(highest(row))).toList());
  }

  public void showScores(List<String> classes, float[][] scores) {
    IntStream.range(0, classes.size())
        .forEach(c -> columns.put("score_" + classes.get(c), row -> scores[row][c]));
  }

  public void print(OutputFormat format, Console console) {
    format.print(
        List.copyOf(columns.keySet()),
        IntStream.range(0, predicted.size())
            .mapToObj(row -> columns.values().stream().map(column -> column.apply(row)).toList())
            .iterator(),
        console.out());
    console.say(summary());
  }

  private String summary() {
    int[] labelled =
        IntStream.range(0, labels.size()).filter(row -> !labels.get(row).isEmpty()).toArray();
    int unlabelled = predicted.size() - labelled.length;
    if (labelled.length == 0) {
      return "Classified " + Words.count(unlabelled, "row") + " without labels.";
    }
    long right =
        IntStream.of(labelled)
            .filter(
                row ->
                    Labelled.meaning(predicted.get(row)).equals(Labelled.meaning(labels.get(row))))
            .count();
    return String.format(
        Locale.ROOT,
        "Accuracy %.4f on %s%s.",
        (double) right / labelled.length,
        Words.count(labelled.length, "row"),
        unlabelled == 0
            ? ""
            : ", leaving out " + Words.count(unlabelled, "row") + " without a label");
  }

  static int highest(float[] scores) {
    return IntStream.range(0, scores.length)
        .reduce((best, c) -> scores[c] > scores[best] ? c : best)
        .orElseThrow();
  }
}
