package pcsweep.jobs.input;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Idx;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Source.DecimalMark;

/**
 * A table in text, a row to a line, with commas, tabs, semicolons, bars or spaces between cells.
 */
final class CsvFile {
  /** In order of trust: a comma may also be a decimal mark, and a space may be part of a name. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', ' ');

  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
  private static final int HEAD_LINES = 60;

  /** The parser allocates its widest row at once, so that is judged from the first lines. */
  private static final int SPARE_CELLS = 20_000;

  private final DataFile file;
  private final char separator;
  private final int mostCells;
  private final CsvParser parser;

  /** A line's cells, without blank ones at its end. */
  record Line(int number, List<String> cells) {}

  private CsvFile(DataFile file, Collection<String> head) {
    this.file = file;
    separator = separator(head);
    int longest = head.stream().mapToInt(String::length).max().orElse(0);
    mostCells = Math.min(Idx.MOST_FEATURES, longest) + SPARE_CELLS;
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.setCommentProcessingEnabled(false);
    settings.setMaxColumns(mostCells);
    settings.setInputBufferSize(2 * longest + SPARE_CELLS);
    settings.setMaxCharsPerColumn(-1);
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.trimQuotedValues(true);
    parser = new CsvParser(settings);
  }

  static Part read(DataFile file, Reading reading) {
    Map<Integer, String> head = file.read(in -> head(new Lines(file, in)));
    CsvFile csv = new CsvFile(file, head.values());
    List<Line> lines = new ArrayList<>();
    head.forEach((number, text) -> lines.add(new Line(number, csv.split(number, text, 0))));
    lines.removeIf(line -> line.cells.isEmpty());
    CsvHead layout = CsvHead.of(lines, file, reading);
    return file.read(in -> csv.body(new Lines(file, in), layout, reading));
  }

  private Part body(Lines lines, CsvHead head, Reading reading) throws IOException {
    Numbers numbers = new Numbers(reading.source().option(Source.DECIMAL_MARK));
    Headings headings = new Headings(head.names(), head.width());
    Sheet sheet = new Sheet(file, headings, headings.ignored(file, reading), "line", reading);
    for (String text = lines.next(); text != null; text = lines.next()) {
      int number = lines.number();
      List<String> cells = split(number, text, head.width());
      if (number < head.firstRow() || cells.stream().allMatch(String::isEmpty)) {
        continue;
      }
      if (cells.size() != head.width()) {
        String cut =
            cells.size() < head.width() && lines.next() == null ? "; is the file truncated?" : "";
        throw file.refusal(
            "line %d: has %s, not %d: %s%s"
                .formatted(
                    number,
                    Words.count(cells.size(), "value"),
                    head.width(),
                    StringUtils.abbreviate(text, 40),
                    cut));
      }
      sheet.add(
          number,
          column -> numbers.read(cells.get(column), number),
          column -> label(cells.get(column)));
    }
    Part part = sheet.part();
    Optional<String> doubt =
        numbers.doubt(separator == ';' ? DecimalMark.COMMA : DecimalMark.POINT);
    if (doubt.isPresent()) {
      throw file.refusal(doubt.get());
    }
    head.confirm(part, file, reading);
    return part;
  }

  /** A spreadsheet with decimal commas may write class 1 as "1,0". */
  private String label(String cell) {
    return separator == ';' && Numbers.isNumber(cell) ? cell.replace(',', '.') : cell;
  }

  /** Drops blank cells from the end, as far as the given width. */
  private List<String> split(int number, String text, int width) {
    String[] cells;
    try {
      cells = parser.parseLine(separator == ' ' ? StringUtils.normalizeSpace(text) : text);
    } catch (TextParsingException e) {
      throw new BadInputException(
          "%s: line %d: has more than %s".formatted(file, number, Words.count(mostCells, "value")),
          e);
    }
    if (cells == null) {
      return List.of();
    }
    int end = cells.length;
    while (end > width && cells[end - 1].isEmpty()) {
      end--;
    }
    return Arrays.asList(cells).subList(0, end);
  }

  private static Map<Integer, String> head(Lines lines) throws IOException {
    Map<Integer, String> head = new LinkedHashMap<>();
    for (String line = lines.next();
        line != null && head.size() < HEAD_LINES;
        line = lines.next()) {
      head.put(lines.number(), line);
    }
    return head;
  }

  /** The first that most of the later lines have, outside quotes. Earlier lines may be titles. */
  private static char separator(Collection<String> head) {
    List<String> lines =
        head.stream()
            .skip(head.size() / 2)
            .map(line -> QUOTED.matcher(line).replaceAll("_").strip())
            .toList();
    for (char separator : SEPARATORS) {
      if (2 * lines.stream().filter(line -> line.indexOf(separator) >= 0).count() > lines.size()) {
        return separator;
      }
    }
    return ',';
  }
}
