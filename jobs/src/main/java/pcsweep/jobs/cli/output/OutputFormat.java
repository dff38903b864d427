package pcsweep.jobs.cli.output;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;
import pcsweep.jobs.console.Words;

/** Ways to print rows. Values are null, text, numbers, flags, and lists and maps of those. */
public enum OutputFormat {
  /** Aligned for reading, with numbers to five digits and long lists and texts cut. */
  TABLE {
    @Override
    public void print(List<String> columns, Iterator<? extends List<?>> rows, PrintStream out) {
      List<List<String>> lines = new ArrayList<>(List.of(columns));
      while (rows.hasNext() && lines.size() <= MEASURED_ROWS) {
        lines.add(cells(rows.next()));
      }
      int[] widths = new int[columns.size()];
      lines.forEach(line -> Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length())));
      lines.forEach(line -> out.println(aligned(line, widths)));
      rows.forEachRemaining(row -> out.println(aligned(cells(row), widths)));
    }
  },

  /** With a header. NULL is empty, and lists are JSON. */
  CSV {
    @Override
    public void print(List<String> columns, Iterator<? extends List<?>> rows, PrintStream out) {
      Consumer<List<?>> line =
          row -> out.println(row.stream().map(OutputFormat::field).collect(joining(",")));
      line.accept(columns);
      rows.forEachRemaining(line);
    }
  },

  /** An array of objects, one to a line. */
  JSON {
    @Override
    public void print(List<String> columns, Iterator<? extends List<?>> rows, PrintStream out) {
      out.println("[");
      while (rows.hasNext()) {
        List<?> row = rows.next();
        out.print(
            IntStream.range(0, columns.size())
                .mapToObj(i -> json(columns.get(i)) + ":" + json(row.get(i)))
                .collect(joining(",", "{", "}")));
        out.println(rows.hasNext() ? "," : "");
      }
      out.println("]");
    }
  },

  MARKDOWN {
    @Override
    public void print(List<String> columns, Iterator<? extends List<?>> rows, PrintStream out) {
      new MarkdownTable().print(columns, rows, out);
    }
  },

  LATEX {
    @Override
    public void print(List<String> columns, Iterator<? extends List<?>> rows, PrintStream out) {
      new LatexTable().print(columns, rows, out);
    }
  };

  /** The help of a command's {@code --format}, which picocli fills in. */
  public static final String HELP = "One of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.";

  /** The rows that set a table's widths. The rest stream. */
  static final int MEASURED_ROWS = 1000;

  private static final int WIDEST_CELL = 100;
  private static final MathContext CELL_DIGITS = new MathContext(5);
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final Pattern FORMULA = Pattern.compile("[\\s]*[-+=@]|[\\t\\r]");

  public abstract void print(
      List<String> columns, Iterator<? extends List<?>> rows, PrintStream out);

  /** As users write it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static String aligned(List<String> cells, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> StringUtils.rightPad(cells.get(i), widths[i]))
        .collect(joining("  "))
        .stripTrailing();
  }

  private static List<String> cells(List<?> row) {
    return row.stream().map(OutputFormat::cell).toList();
  }

  /** A value as a table shows it. */
  public static String cell(@Nullable Object value) {
    return cell(value, WIDEST_CELL);
  }

  /** As {@link #cell(Object)}, but with lists and texts whole. */
  static String uncut(Object value) {
    return cell(value, Integer.MAX_VALUE);
  }

  /** A map keeps all its entries, since any of them may be what tells two rows apart. */
  private static String cell(@Nullable Object value, int widest) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> cell(entry.getKey(), widest) + ": " + entry(entry.getValue(), widest))
          .collect(joining(", ", "{", "}"));
    }
    String text;
    if (value instanceof List<?> list) {
      text =
          list.stream()
              .limit(widest)
              .map(item -> cell(item, widest))
              .collect(joining(", ", "[", "]"));
    } else if ((value instanceof Double || value instanceof Float)
        && Double.isFinite(((Number) value).doubleValue())) {
      BigDecimal number = new BigDecimal(value.toString());
      BigDecimal rounded =
          number.abs().doubleValue() < 1e5
              ? number.round(CELL_DIGITS).stripTrailingZeros()
              : number;
      text =
          rounded.scale() < 0 && rounded.scale() > -10
              ? rounded.toPlainString()
              : rounded.toString();
    } else {
      text = value == null ? "NULL" : Words.printable(value.toString());
    }
    return StringUtils.abbreviate(text, widest);
  }

  /** Text in a map is whole too: two paths may differ only at their ends. */
  private static String entry(@Nullable Object value, int widest) {
    return value instanceof String text ? Words.printable(text) : cell(value, widest);
  }

  /** Text that a spreadsheet would run as a formula gets an apostrophe, and so stays text. */
  private static String field(@Nullable Object value) {
    if (value == null) {
      return "";
    }
    String text = value instanceof List || value instanceof Map ? json(value) : value.toString();
    boolean formula =
        value instanceof String
            && FORMULA.matcher(text).lookingAt()
            && !NumberUtils.isCreatable(text);
    return StringEscapeUtils.escapeCsv(formula ? "'" + text : text);
  }

  public static String json(@Nullable Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
