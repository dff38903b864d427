package pcsweep.jobs.input.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.BadInputException;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.schema.Field.Use;
import pcsweep.jobs.input.sheet.Dialect;

/**
 * All that was decided about a data set's training part. It is printed and stored, and every later
 * file is read by it, so that nothing is guessed twice.
 *
 * @param dialect as the user gave it
 * @param usualMark the decimal mark that the training rows showed
 * @param firstIndex of LIBSVM's features; null for other forms
 * @param fields one for each column if the rows are a table's, else at most the label's
 * @param shape of a row of features
 * @param resizes whether images are resized to that shape
 * @param fills the value that stands in for a gap in each feature
 */
public record ReadSpec(
    Dialect dialect,
    Dialect.DecimalMark usualMark,
    @Nullable Integer firstIndex,
    List<Field> fields,
    List<Long> shape,
    boolean resizes,
    List<String> classes,
    Gaps gaps,
    float[] fills) {

  public static ReadSpec fromJson(String json) {
    try {
      return new ObjectMapper().readValue(json, ReadSpec.class);
    } catch (JsonProcessingException e) {
      throw new BadInputException(
          "the stored description of the data cannot be read: " + e.getOriginalMessage(), e);
    }
  }

  public String toJson() {
    try {
      return new ObjectMapper().writeValueAsString(this);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** "age" for a number and "site=oslo" for a level. None if no column has a name. */
  public List<String> featureNames() {
    boolean telling =
        fields.stream()
            .anyMatch(
                field ->
                    field.use() == Use.LEVELS || (field.width() > 0 && !field.name().isEmpty()));
    return IntStream.range(0, telling ? fields.size() : 0)
        .boxed()
        .flatMap(
            c ->
                fields.get(c).use() == Use.NUMBER
                    ? Stream.of(title(c))
                    : fields.get(c).levels().stream().map(level -> title(c) + "=" + level))
        .toList();
  }

  /** A line for the columns that are left out, and one for those that are encoded. */
  public List<String> describe() {
    List<String> leftOut = new ArrayList<>();
    List<String> encoded = new ArrayList<>();
    for (int c = 0; c < fields.size(); c++) {
      Field field = fields.get(c);
      if (field.use() == Use.LEVELS) {
        encoded.add(title(c) + " (" + Words.listed(field.levels(), 5) + ")");
      } else if (!field.use().reason.isEmpty()) {
        leftOut.add(title(c) + " (" + field.use().reason + ")");
      }
    }
    List<String> lines = new ArrayList<>();
    if (!leftOut.isEmpty()) {
      lines.add("Left out: " + String.join(", ", leftOut) + ". keep_columns keeps a column.");
    }
    if (!encoded.isEmpty()) {
      lines.add("One-hot: " + String.join(", ", encoded) + ".");
    }
    return lines;
  }

  /** A column's name or, without one, its number. */
  public String title(int column) {
    String name = fields.get(column).name();
    return name.isEmpty() ? "column " + (column + 1) : name;
  }
}
