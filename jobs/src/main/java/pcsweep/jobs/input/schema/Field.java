package pcsweep.jobs.input.schema;

import java.util.List;

/**
 * What a column of a table was found to be.
 *
 * @param name empty if the table gives it none
 * @param levels the words of a column of {@link Use#LEVELS}, each of which becomes a feature
 */
public record Field(String name, Use use, List<String> levels) {
  public enum Use {
    NUMBER(""),
    LEVELS(""),
    /** Several of these are a one-hot label. */
    LABEL(""),
    COPY_OF_LABEL("repeats the labels"),
    ID("identifies the rows"),
    DATE("dates"),
    SPLIT("assigns rows to splits"),
    FREE_TEXT("too many different words"),
    EMPTY("empty"),
    IGNORED("ignore_columns");

    /** Why such a column is left out; empty if it is not. */
    final String reason;

    Use(String reason) {
      this.reason = reason;
    }
  }

  /** How many features it becomes. */
  public int width() {
    return use == Use.NUMBER ? 1 : levels.size();
  }
}
