package pcsweep.jobs.input;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import pcsweep.core.data.Labelled;
import pcsweep.core.model.Domain;
import pcsweep.jobs.console.Words;

/**
 * Finds the column of labels: by {@code label_column}, by its name, or by what the first and last
 * columns hold.
 *
 * @param columns those that are the label or features
 * @param texts the values of at least the columns that could be chosen
 */
record LabelColumn(
    DataFile file,
    Headings headings,
    List<Integer> columns,
    Map<Integer, List<String>> texts,
    Reading reading) {
  private static final String REMEDY = "; set label_column to a name, a number, first or last";
  private static final int FEW_CLASSES = 10;
  private static final int FEWEST_PIXELS = 64;

  /** What the user calls the label's column, else what an earlier table did. */
  static String asked(Reading reading) {
    String option = reading.source().option(Source.LABEL_COLUMN).strip();
    return option.isEmpty() ? reading.earlierColumns().map(Part.Columns::label).orElse("") : option;
  }

  /**
   * Empty only for later files, which may have no labels.
   *
   * @param features how many of the columns are features, if this is a later file
   */
  Optional<Integer> find(int features) {
    String asked = asked(reading);
    Optional<Integer> named = headings.named(asked).filter(columns::contains);
    if (named.isPresent()) {
      return named;
    }
    if (reading.earlier().isPresent()) {
      return later(asked, features);
    }
    if (!asked.isEmpty()) {
      return Optional.of(
          placed(asked).orElseThrow(() -> file.refusal(headings.absent("label_column", asked))));
    }
    int column = byName().orElseGet(() -> only(byContent()));
    if (isScattered(counts(column))) {
      throw file.refusal(
          "column %s has %s, too many for classes%s"
              .formatted(
                  headings.name(column),
                  Words.count(counts(column).size(), "different value"),
                  REMEDY));
    }
    return announced(column);
  }

  private Optional<Integer> later(String asked, int features) {
    List<String> earlier = reading.earlierColumns().map(Part.Columns::features).orElse(List.of());
    boolean namedAlike =
        features == 0
            ? !asked.isEmpty()
            : earlier.stream().anyMatch(name -> headings.named(name).isPresent());
    Optional<Integer> named = byName().filter(column -> !earlier.contains(headings.name(column)));
    if (named.isPresent() || namedAlike || columns.size() != features + 1) {
      return named;
    }
    Optional<Integer> placed = placed(asked);
    if (placed.isPresent() && reading.source().options().has(Source.LABEL_COLUMN)) {
      return placed;
    }
    List<Integer> likely = byContent();
    return announced(likely.size() == 1 ? likely.get(0) : placed.orElseGet(() -> only(likely)));
  }

  private Optional<Integer> placed(String asked) {
    Optional<Integer> column =
        switch (Domain.Choice.fold(asked)) {
          case "first" -> columns.stream().findFirst();
          case "last" -> columns.stream().reduce((first, last) -> last);
          default -> headings.find(asked);
        };
    return column.filter(columns::contains).filter(texts::containsKey);
  }

  private Optional<Integer> byName() {
    List<Integer> named = columns.stream().filter(headings::isLabel).toList();
    return named.isEmpty() ? Optional.empty() : Optional.of(only(named));
  }

  /** Words cannot be features, so they come before whole numbers. */
  private List<Integer> byContent() {
    List<Integer> ends =
        Stream.of("first", "last")
            .flatMap(end -> placed(end).stream())
            .distinct()
            .filter(this::couldBeLabels)
            .toList();
    List<Integer> words =
        ends.stream()
            .filter(column -> counts(column).keySet().stream().noneMatch(Numbers::isNumber))
            .toList();
    return words.isEmpty() ? ends : words;
  }

  private boolean couldBeLabels(int column) {
    Map<String, Long> counts = counts(column);
    boolean blankCorner = columns.size() > FEWEST_PIXELS && counts.keySet().equals(Set.of("0"));
    return !blankCorner
        && !isScattered(counts)
        && counts.keySet().stream()
            .noneMatch(value -> Math.abs(Numbers.parse(value.replace(',', '.')) % 1) > 0);
  }

  /** Measurements have many values that occur once; classes do not. */
  private static boolean isScattered(Map<String, Long> counts) {
    return counts.size() > FEW_CLASSES
        && 4 * Collections.frequency(counts.values(), 1L) > counts.size();
  }

  private Map<String, Long> counts(int column) {
    return texts.getOrDefault(column, List.of()).stream()
        .collect(groupingBy(Labelled::meaning, counting()));
  }

  private int only(List<Integer> likely) {
    if (likely.isEmpty()) {
      throw file.refusal(
          "has no label column: none is called label, class or target, and neither the first nor the last holds classes"
              + REMEDY);
    }
    if (likely.size() > 1) {
      throw file.refusal(
          "the label could be column %s or column %s%s"
              .formatted(headings.name(likely.get(0)), headings.name(likely.get(1)), REMEDY));
    }
    return likely.get(0);
  }

  private Optional<Integer> announced(int column) {
    if (!headings.name(column).equalsIgnoreCase("label")) {
      reading.note("the label is column " + headings.name(column) + " (label_column)");
    }
    return Optional.of(column);
  }
}
