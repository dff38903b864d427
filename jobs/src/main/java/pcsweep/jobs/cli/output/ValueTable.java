package pcsweep.jobs.cli.output;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.data.Rows;
import pcsweep.jobs.input.schema.Field;
import pcsweep.jobs.input.schema.ReadSpec;

/**
 * Rows of features in the data's own units, as the commands print them after columns of their own.
 */
public final class ValueTable {
  private final List<String> features = new ArrayList<>();
  private final List<Function<float[], @Nullable Object>> readers = new ArrayList<>();
  private final Map<String, IntFunction<@Nullable Object>> leading = new LinkedHashMap<>();
  private final List<float[]> rows;

  private ValueTable(List<float[]> rows) {
    this.rows = rows;
  }

  /** A column for each feature. Takes their names, or none. Rows may differ in length. */
  public static ValueTable ofFeatures(List<float[]> rows, List<String> names) {
    ValueTable table = new ValueTable(rows);
    int width = rows.stream().mapToInt(row -> row.length).max().orElse(0);
    for (int i = 0; i < width; i++) {
      table.addNumber(names.isEmpty() ? "x" + i : names.get(i), i);
    }
    return table;
  }

  /** The columns that the user's table had. One of words gets the word whose feature is highest. */
  public static ValueTable ofColumns(List<float[]> rows, ReadSpec spec) {
    if (spec.featureNames().isEmpty()) {
      return ofFeatures(rows, List.of());
    }
    ValueTable table = new ValueTable(rows);
    for (int c = 0, at = 0; c < spec.fields().size(); at += spec.fields().get(c++).width()) {
      Field field = spec.fields().get(c);
      if (field.use() == Field.Use.NUMBER) {
        table.addNumber(spec.title(c), at);
      } else if (field.use() == Field.Use.LEVELS) {
        table.addWord(spec.title(c), at, field.levels());
      }
    }
    return table;
  }

  /** Adds a column before the features. If a feature has its name, it gets an underscore. */
  public ValueTable lead(String name, IntFunction<@Nullable Object> values) {
    if (features.contains(name)) {
      return lead("_" + name, values);
    }
    leading.put(name, values);
    return this;
  }

  public void print(OutputFormat format, PrintStream out) {
    format.print(
        Stream.concat(leading.keySet().stream(), features.stream()).toList(),
        IntStream.range(0, rows.size()).mapToObj(this::cells).iterator(),
        out);
  }

  private List<@Nullable Object> cells(int row) {
    List<@Nullable Object> cells = new ArrayList<>();
    leading.values().forEach(column -> cells.add(column.apply(row)));
    readers.forEach(reader -> cells.add(reader.apply(rows.get(row))));
    return cells;
  }

  private void addNumber(String name, int at) {
    features.add(name);
    readers.add(row -> at < row.length && !Float.isNaN(row[at]) ? row[at] : null);
  }

  /** A word that the training data lacked set no feature, and stays empty. */
  private void addWord(String name, int at, List<String> levels) {
    features.add(name);
    readers.add(
        row -> {
          float[] own = Arrays.copyOfRange(row, at, at + levels.size());
          return Rows.largest(List.of(own)) == 0 ? null : levels.get(Predictions.highest(own));
        });
  }
}
