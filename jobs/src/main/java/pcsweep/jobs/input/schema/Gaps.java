package pcsweep.jobs.input.schema;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import pcsweep.core.data.Rows;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.sheet.Labels;

/** What is done about a feature's missing values. */
public enum Gaps {
  FILL,
  DROP,
  REFUSE;

  /** A code such as EU, beside which NA is one too. */
  private static final Pattern CODE = Pattern.compile("\\p{Lu}{2,3}");

  /** Which of a column's texts stand for a missing value, given all of them. */
  static Predicate<String> among(Collection<String> texts) {
    List<String> others = texts.stream().filter(text -> !Labels.isMissing(text)).toList();
    boolean codes = !others.isEmpty() && others.stream().allMatch(CODE.asMatchPredicate());
    return text -> Labels.isMissing(text) && !(codes && text.equals("NA"));
  }

  public static boolean areIn(float[] row) {
    for (float value : row) {
      if (Float.isNaN(value)) {
        return true;
      }
    }
    return false;
  }

  /** For a number its mean over the rows that have it, and for a word the commonest level. */
  public static float[] fills(float[][] rows, List<Field> fields) {
    double[] sums = new double[rows[0].length];
    int[] gaps = new int[sums.length];
    for (float[] row : rows) {
      for (int i = 0; i < sums.length; i++) {
        if (Float.isNaN(row[i])) {
          gaps[i]++;
        } else {
          sums[i] += row[i];
        }
      }
    }
    Arrays.setAll(sums, i -> sums[i] / Math.max(1, rows.length - gaps[i]));
    float[] fills = Rows.narrow(sums);
    int from = 0;
    for (Field field : fields) {
      if (field.use() == Field.Use.LEVELS) {
        int commonest =
            IntStream.range(from, from + field.width())
                .reduce((a, b) -> sums[b] > sums[a] ? b : a)
                .orElseThrow();
        Arrays.fill(fills, from, from + field.width(), 0);
        fills[commonest] = 1;
      }
      from += field.width();
    }
    return fills;
  }

  /** Fills the rows' gaps, and returns a line that counts them by column if there were any. */
  public static Optional<String> fill(ReadSpec spec, List<float[][]> parts) {
    long[] counts = new long[spec.fills().length];
    parts.stream()
        .flatMap(Stream::of)
        .filter(Gaps::areIn)
        .forEach(
            row -> {
              for (int i = 0; i < row.length; i++) {
                if (Float.isNaN(row[i])) {
                  row[i] = spec.fills()[i];
                  counts[i]++;
                }
              }
            });
    List<String> columns = new ArrayList<>();
    long total = LongStream.of(counts).sum();
    for (int c = 0, from = 0; c < spec.fields().size(); from += spec.fields().get(c++).width()) {
      int width = spec.fields().get(c).width();
      if (width > 0 && counts[from] > 0) {
        columns.add(spec.title(c) + " (" + counts[from] + ")");
        total -= (width - 1) * counts[from];
      }
    }
    return total == 0
        ? Optional.empty()
        : Optional.of(
            "Filled from the training rows (missing): "
                + Words.count(total, "gap")
                + (columns.isEmpty() ? "" : ", in " + String.join(", ", columns))
                + ".");
  }
}
