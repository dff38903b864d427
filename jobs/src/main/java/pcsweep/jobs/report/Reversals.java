package pcsweep.jobs.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import pcsweep.core.model.Column;
import pcsweep.core.model.Outputs;
import pcsweep.jobs.store.sql.DesignViews;

/** Says which axes do opposite things to a headline score, depending on another axis. */
final class Reversals {
  private Reversals() {}

  private record Reversal(String axis, String other, String score) {}

  /** One sentence for each such axis. */
  static List<String> of(DesignViews views, Outputs outputs) {
    List<String> headlines = outputs.headlines().choices().stream().map(Column::name).toList();
    return views
        .rows("SELECT axis, reverses_with, score FROM effects WHERE reverses_with IS NOT NULL")
        .stream()
        .map(
            row ->
                new Reversal(
                    RowValues.text(row, "axis"),
                    RowValues.text(row, "reverses_with"),
                    RowValues.text(row, "score")))
        .filter(reversal -> headlines.contains(reversal.score))
        .collect(groupingBy(Reversal::axis, TreeMap::new, toList()))
        .entrySet()
        .stream()
        .map(axis -> sentence(axis.getKey(), axis.getValue()))
        .toList();
  }

  private static String sentence(String axis, List<Reversal> reversals) {
    Map<String, Set<String>> scoresByOther =
        reversals.stream()
            .collect(
                groupingBy(
                    Reversal::other,
                    TreeMap::new,
                    mapping(Reversal::score, toCollection(TreeSet::new))));
    return scoresByOther.entrySet().stream()
        .map(
            other ->
                "with %s (on %s)".formatted(other.getKey(), String.join(", ", other.getValue())))
        .collect(
            joining(
                " and ", "The effect of " + axis + " reverses ", "; see the view simple_effects."));
  }
}
