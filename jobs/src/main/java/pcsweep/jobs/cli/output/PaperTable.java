package pcsweep.jobs.cli.output;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table to paste into a document. Numbers are rounded and aligned right, and nothing is cut. The
 * cells are padded, so that the source can be read and edited too.
 */
abstract sealed class PaperTable permits MarkdownTable, LatexTable {
  /** A longer cell sticks out, so that it does not stretch every other line. */
  private static final int WIDEST_PADDING = 40;

  /** What Markdown's line of dashes needs. */
  private static final int NARROWEST = 3;

  record Layout(int width, boolean numeric) {
    String pad(String cell) {
      return numeric ? StringUtils.leftPad(cell, width) : StringUtils.rightPad(cell, width);
    }
  }

  /** Source that shows this one line of text as it is. */
  abstract String escape(String text);

  /** Source for a number, given as {@code -0.25}, {@code 1.5E-7} or {@code Infinity}. */
  abstract String number(String digits);

  /** The dash that stands for NULL. */
  abstract String missing();

  abstract String line(List<String> cells);

  /** The lines above the rows. */
  abstract List<String> opening(String header, List<Layout> layouts);

  /** The lines below the rows. */
  abstract List<String> closing();

  final void print(List<String> columns, Iterator<? extends List<?>> rows, PrintStream out) {
    List<List<?>> measured = new ArrayList<>();
    while (rows.hasNext() && measured.size() < OutputFormat.MEASURED_ROWS) {
      measured.add(rows.next());
    }
    List<Layout> layouts =
        IntStream.range(0, columns.size())
            .mapToObj(
                i -> layout(columns.get(i), measured.stream().map(row -> row.get(i)).toList()))
            .toList();
    opening(padded(columns, layouts), layouts).forEach(out::println);
    measured.forEach(row -> out.println(padded(row, layouts)));
    rows.forEachRemaining(row -> out.println(padded(row, layouts)));
    closing().forEach(out::println);
  }

  private Layout layout(String name, List<?> values) {
    int widest = values.stream().mapToInt(value -> cell(value).length()).max().orElse(0);
    return new Layout(
        Math.max(Math.max(NARROWEST, cell(name).length()), Math.min(widest, WIDEST_PADDING)),
        values.stream().filter(Objects::nonNull).allMatch(Number.class::isInstance));
  }

  private String padded(List<?> row, List<Layout> layouts) {
    return line(
        IntStream.range(0, layouts.size())
            .mapToObj(i -> layouts.get(i).pad(cell(row.get(i))))
            .toList());
  }

  private String cell(@Nullable Object value) {
    if (value == null) {
      return missing();
    }
    String text = OutputFormat.uncut(value);
    return value instanceof Number ? number(text) : escape(text);
  }
}
