package pcsweep.jobs.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;

/**
 * What a search or halving makes as large as it can.
 *
 * @param objectives Spark SQL expressions over a row of {@code runs}
 * @param place where the user wrote them
 */
public record Goal(List<String> objectives, String place) {
  static final String KEY = "objective";
  private static final int MOST_OBJECTIVES = 4;

  /** From one expression or a list of them. */
  static Goal read(Entry entry, Model model, Problems problems) {
    List<String> objectives =
        entry.items().stream().map(item -> item.unwrapped().toString()).distinct().toList();
    if (objectives.isEmpty() || objectives.size() > MOST_OBJECTIVES) {
      problems.add(
          entry, "objective must be one expression, or a list of up to " + MOST_OBJECTIVES);
    }
    List<String> words =
        Arrays.asList(String.join(" ", objectives).toLowerCase(Locale.ROOT).split("\\W+"));
    if (model.outputs().scores().stream()
        .map(Column::name)
        .anyMatch(score -> score.startsWith("test_") && words.contains(score))) {
      problems.add(entry, "settings must not be chosen on test data; use validation_accuracy");
    }
    return new Goal(objectives, entry.place());
  }
}
