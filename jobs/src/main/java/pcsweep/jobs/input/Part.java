package pcsweep.jobs.input;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Labelled;
import pcsweep.core.data.Rows;
import pcsweep.jobs.console.Words;

/**
 * Rows in their file's order, all finite and of one shape.
 *
 * @param name names the file in messages
 * @param labels one for each row, or none
 */
record Part(String name, float[][] rows, List<String> labels, List<Long> shape, Layout layout) {
  /** What a file's form says of its features, by which later files are read. */
  sealed interface Layout {}

  record Dense() implements Layout {}

  /** The width is only the highest index seen, so rows may be padded with zeros. */
  record Sparse(int firstIndex) implements Layout {}

  /**
   * A table's columns.
   *
   * @param features their names, or none if the table has no header
   * @param label as {@code label_column} would give it
   */
  record Columns(List<String> features, String label) implements Layout {}

  Part {
    if (rows.length == 0) {
      throw new BadInputException(name + ": has no rows");
    }
    if (!labels.isEmpty() && labels.size() != rows.length) {
      throw new BadInputException(
          "%s: %s but %s"
              .formatted(
                  name, Words.count(rows.length, "row"), Words.count(labels.size(), "label")));
    }
    int width = Dataset.features(shape);
    for (int i = 0; i < rows.length; i++) {
      Rows.requireUsable(rows[i], width, name + ": row " + (i + 1));
    }
  }

  /** From an array, whose rows may have axes of length 1, or channels before height and width. */
  static Part of(String name, float[][] rows, List<String> labels, List<Long> shape) {
    List<Long> axes = shape.stream().filter(size -> size > 1).toList();
    if (axes.size() == 3 && axes.get(0) == 3 && axes.get(2) != 3) {
      Arrays.setAll(rows, i -> transposed(rows[i], 3));
      axes = List.of(axes.get(1), axes.get(2), 3L);
    }
    boolean isImage = axes.size() == 2 || (axes.size() == 3 && axes.get(2) == 3);
    List<Long> flat = List.of((long) Dataset.features(axes));
    return new Part(name, rows, labels, isImage ? axes : flat, new Dense());
  }

  /** The files of one part, end to end. */
  static Part join(String name, List<Part> pieces) {
    Part widest = Collections.max(pieces, Comparator.comparingInt(Part::width));
    Limits.require(pieces.stream().mapToLong(p -> p.rows.length).sum(), widest.width(), name);
    return new Part(
        name,
        pieces.stream().flatMap(p -> Arrays.stream(p.like(widest).rows)).toArray(float[][]::new),
        pieces.stream().flatMap(piece -> piece.labels.stream()).toList(),
        widest.shape,
        widest.layout);
  }

  int width() {
    return Dataset.features(shape);
  }

  boolean isSparse() {
    return layout instanceof Sparse;
  }

  Labelled labelled() {
    return new Labelled(rows, labels);
  }

  Part requireLabels() {
    if (labels.isEmpty()) {
      throw new BadInputException(
          name
              + ": has no labels: no label column, y array, class folders or IDX file with \"labels\" for \"images\" in its name");
    }
    return this;
  }

  /** The same rows in a shape that holds as many values or, if they are sparse, more. */
  Part shaped(List<Long> other) {
    int width = Dataset.features(other);
    if (isSparse() && width > width()) {
      Limits.require(rows.length, width, name);
      Arrays.setAll(rows, i -> Arrays.copyOf(rows[i], width));
    }
    return other.equals(shape) ? this : new Part(name, rows, labels, other, layout);
  }

  /** The same rows in the shape of another part. */
  Part like(Part other) {
    if (shape.size() == 2 && other.shape.equals(List.of(shape.get(0), shape.get(1), 3L))) {
      Arrays.setAll(rows, i -> Picture.colored(rows[i]));
      return new Part(name, rows, labels, other.shape, layout);
    }
    boolean bothImages = shape.size() > 1 && other.shape.size() > 1;
    boolean fits = isSparse() ? width() <= other.width() : width() == other.width();
    if (bothImages ? !shape.equals(other.shape) : !fits) {
      throw new BadInputException(
          "%s: its rows have %s, but those of %s have %s"
              .formatted(name, Dataset.describe(shape), other.name, Dataset.describe(other.shape)));
    }
    return shaped(other.shape);
  }

  /** The values of a matrix with this many rows, column by column. */
  static float[] transposed(float[] values, int height) {
    int width = values.length / height;
    float[] turned = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      turned[i % width * height + i / width] = values[i];
    }
    return turned;
  }
}
