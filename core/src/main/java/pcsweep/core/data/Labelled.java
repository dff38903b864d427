package pcsweep.core.data;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Rows as a file holds them, each with its label as the user wrote it, or all without one. */
public record Labelled(float[][] rows, List<String> labels) {
  public static final Labelled NONE = new Labelled(new float[0][], List.of());

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,2})?");

  /** What the spellings of one class share: 1, 1.0, +1 and 1e0 all mean 1, and True means true. */
  public static String meaning(String label) {
    if (isNumber(label)) {
      return new BigDecimal(label).stripTrailingZeros().toPlainString();
    }
    boolean isFlag = label.equalsIgnoreCase("true") || label.equalsIgnoreCase("false");
    return isFlag ? label.toLowerCase(Locale.ROOT) : label;
  }

  static boolean isNumber(String label) {
    return NUMBER.matcher(label).matches();
  }
}
