package pcsweep.jobs.input;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.CsvFile.Line;
import pcsweep.jobs.input.Source.Header;

/**
 * What the first lines of a text table are: titles, then perhaps a header, then rows.
 *
 * @param names of the columns, or none
 * @param firstRow the number of the line at which the rows start
 */
record CsvHead(List<String> names, int width, int firstRow) {
  private static final String REMEDY = "; set header = yes or no";

  /** A row of data is too unlikely to count 0, 1, 2 and on through this many columns. */
  private static final int SURE_COUNT = 5;

  private static final int MANY_ROWS = 20;

  static CsvHead of(List<Line> lines, DataFile file, Reading reading) {
    if (lines.isEmpty()) {
      throw file.refusal("has no rows");
    }
    Typical typical = Typical.of(lines.subList(lines.size() / 2, lines.size()));
    if (typical.numeric.isEmpty()) {
      Line last = lines.get(lines.size() - 1);
      throw file.refusal(
          "has no rows of numbers: line %d is %s"
              .formatted(last.number(), StringUtils.abbreviate(last.cells().toString(), 80)));
    }
    Line first =
        lines.stream().filter(line -> !typical.isTitle(line)).findFirst().orElse(lines.get(0));
    Optional<Line> header =
        switch (reading.source().option(Source.HEADER)) {
          case NO -> Optional.empty();
          case YES -> typical.header(lines).or(() -> Optional.of(first));
          case AUTO -> typical.header(lines).or(() -> numericHeader(first, typical, file, reading));
        };
    int titles = lines.indexOf(header.orElse(first));
    if (titles > 0) {
      reading.note(Words.count(titles, "line") + " above the table skipped");
    }
    return header
        .map(line -> new CsvHead(names(line), line.cells().size(), line.number() + 1))
        .orElse(new CsvHead(List.of(), typical.width, first.number()));
  }

  /** A header of numbers, such as wavelengths, would pass for a row with a class of its own. */
  void confirm(Part part, DataFile file, Reading reading) {
    List<String> labels = part.labels();
    if (names.isEmpty()
        && reading.earlier().isEmpty()
        && reading.source().option(Source.HEADER) == Header.AUTO
        && labels.size() >= MANY_ROWS
        && labels.lastIndexOf(labels.get(0)) == 0) {
      throw file.refusal(
          "line %d could be a header, since no other has its label \"%s\"%s"
              .formatted(firstRow, labels.get(0), REMEDY));
    }
  }

  /** NumPy writes a header as a comment. */
  private static List<String> names(Line header) {
    return header.cells().stream().map(name -> name.replaceFirst("^#\\s+", "")).toList();
  }

  /** Pandas numbers the columns that have no names. */
  private static Optional<Line> numericHeader(
      Line line, Typical typical, DataFile file, Reading reading) {
    List<String> numbers = line.cells().stream().filter(Numbers::isNumber).toList();
    boolean counts =
        numbers.size() > 1
            && IntStream.range(0, numbers.size())
                .allMatch(i -> numbers.get(i).equals(Integer.toString(i)));
    if (line.cells().stream().anyMatch(Headings::isLabelName) && !typical.repeats(line)) {
      return Optional.of(line);
    }
    if (counts && (numbers.size() >= SURE_COUNT || line.cells().get(0).isEmpty())) {
      reading.note("line " + line.number() + " numbers the columns (header)");
      return Optional.of(line);
    }
    if (counts && !typical.repeats(line)) {
      throw file.refusal(
          "line " + line.number() + " could number the columns or be a row" + REMEDY);
    }
    return Optional.empty();
  }

  /**
   * What most rows are like.
   *
   * @param numeric the columns that hold numbers
   */
  private record Typical(List<Line> rows, int width, List<Integer> numeric) {
    static Typical of(List<Line> lines) {
      Map<Integer, List<Line>> byWidth =
          lines.stream().collect(groupingBy(line -> line.cells().size(), TreeMap::new, toList()));
      List<Line> rows =
          byWidth.values().stream().reduce((a, b) -> a.size() > b.size() ? a : b).orElseThrow();
      int width = rows.get(0).cells().size();
      return new Typical(
          rows,
          width,
          IntStream.range(0, width)
              .filter(
                  c ->
                      2 * rows.stream().filter(row -> Numbers.isNumber(row.cells().get(c))).count()
                          >= rows.size())
              .boxed()
              .toList());
    }

    /** The widest line of names above the rows. One that is a name short is refused with them. */
    Optional<Line> header(List<Line> lines) {
      return lines.stream()
          .takeWhile(line -> line.cells().size() < width || words(line) > 0)
          .filter(line -> line.cells().size() >= Math.min(width, Math.max(2, width - 1)))
          .filter(line -> 2 * words(line) > numeric.size() && !repeats(line))
          .max(Comparator.comparing(line -> line.cells().size() == width));
    }

    /** Only a comment, or a short line without numbers, cannot be a damaged row. */
    boolean isTitle(Line line) {
      return line.cells().get(0).startsWith("# ")
          || (line.cells().size() < width && line.cells().stream().noneMatch(Numbers::isNumber));
    }

    /** Whether a word of this line comes again in its column, as a label would. */
    boolean repeats(Line line) {
      return IntStream.range(0, Math.min(width, line.cells().size()))
          .filter(c -> !numeric.contains(c))
          .anyMatch(
              c -> rows.stream().anyMatch(row -> row.cells().get(c).equals(line.cells().get(c))));
    }

    /** How many different words stand where rows have numbers. */
    private long words(Line line) {
      return numeric.stream()
          .filter(c -> c < line.cells().size())
          .map(line.cells()::get)
          .filter(cell -> !Labels.isMissing(cell) && !Numbers.isNumber(cell))
          .distinct()
          .count();
    }
  }
}
