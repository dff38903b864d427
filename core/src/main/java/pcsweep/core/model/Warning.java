package pcsweep.core.model;

import java.util.List;
import java.util.Locale;

/** A reason not to take a finished run's scores at face value. */
public enum Warning {
  /**
   * It does no better than always naming the largest class, or explains less than half of its
   * images.
   */
  NOT_LEARNED,
  /** Its samples were still changing when generation ended. */
  NOT_SETTLED,
  /** An earlier release made its samples in a way that has since been corrected. */
  OUTDATED;

  public static List<String> words(List<Warning> warnings) {
    return warnings.stream().map(Warning::word).toList();
  }

  /** As the column {@code warnings} spells it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
