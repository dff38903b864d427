package pcsweep.jobs.input;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import pcsweep.core.model.Domain;
import pcsweep.jobs.console.Words;

/** The columns of a table, and the ways in which users and programs name them. */
final class Headings {
  private static final Pattern LABEL = Pattern.compile("labels?|class|classlabel|target");
  private static final Pattern INDEX = Pattern.compile("|unnamed:\\d+(\\.\\d+)?|indexlevel\\d+");
  private static final Pattern ID = Pattern.compile("id|index|idx|row|rowid|no\\.?|#");

  private final List<String> names;
  private final List<String> folded;
  private final int width;
  private final Map<String, Integer> positions = new HashMap<>();

  /** Takes no names if the table has no header. */
  Headings(List<String> names, int width) {
    this.names = names;
    this.width = width;
    folded = names.stream().map(Domain.Choice::fold).toList();
    for (int column = names.size() - 1; column >= 0; column--) {
      positions.put(folded.get(column), column);
    }
    // Where "x" and "X" are both columns, each finds its own.
    for (int column = names.size() - 1; column >= 0; column--) {
      positions.put(names.get(column), column);
    }
  }

  static boolean isLabelName(String name) {
    return LABEL.matcher(Domain.Choice.fold(name)).matches();
  }

  int width() {
    return width;
  }

  boolean areNamed() {
    return !names.isEmpty();
  }

  boolean hasName(int column) {
    return areNamed() && !names.get(column).isEmpty();
  }

  /** The name of a column or, without one, its number. */
  String name(int column) {
    return hasName(column) ? names.get(column) : Integer.toString(column + 1);
  }

  Optional<Integer> named(String name) {
    return Optional.ofNullable(
            positions.getOrDefault(name, positions.get(Domain.Choice.fold(name))))
        .filter(column -> !name.isEmpty());
  }

  /** The column with this name, else with this number. */
  Optional<Integer> find(String written) {
    return named(written)
        .or(() -> Optional.of(NumberUtils.toInt(written) - 1).filter(c -> c >= 0 && c < width));
  }

  /** The columns that {@code ignore_columns} names. Later files need not have them. */
  Set<Integer> ignored(DataFile file, Reading reading) {
    Set<Integer> ignored = new HashSet<>();
    for (String name : reading.source().option(Source.IGNORE_COLUMNS).split(",", -1)) {
      Optional<Integer> column = find(name.strip());
      if (column.isEmpty() && !name.isBlank() && reading.earlier().isEmpty()) {
        throw file.refusal(absent("ignore_columns", name.strip()));
      }
      column.ifPresent(ignored::add);
    }
    return ignored;
  }

  boolean isLabel(int column) {
    return areNamed() && isLabelName(names.get(column));
  }

  /** Whether this is what pandas or R calls the row numbers. */
  boolean isIndex(int column) {
    return areNamed()
        && INDEX.matcher(folded.get(column)).matches()
        && (column == 0 || !names.get(column).isEmpty());
  }

  boolean isId(int column) {
    return areNamed() && ID.matcher(folded.get(column)).matches();
  }

  String absent(String option, String name) {
    return "%s names \"%s\", but %s"
        .formatted(
            option,
            name,
            areNamed()
                ? "no column is called so" + Words.didYouMean(name, names)
                : "there is no header, and the columns are numbered 1 to " + width);
  }
}
