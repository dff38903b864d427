package pcsweep.jobs.cli.output;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** A {@code tabular} with the rules of booktabs, which is the only package that it needs. */
final class LatexTable extends PaperTable {
  /**
   * The gaps in {@code --}, {@code ''} and {@code ,,}, each of which TeX would join into one sign.
   */
  private static final Pattern LIGATURE = Pattern.compile("([-',])(?=\\1)");

  @Override
  String escape(String text) {
    String escaped = text.codePoints().mapToObj(LatexTable::escape).collect(joining());
    return LIGATURE.matcher(escaped).replaceAll("$1\\\\/");
  }

  private static String escape(int character) {
    String text = Character.toString(character);
    return switch (character) {
      case '#', '$', '%', '&', '_', '{', '}' -> "\\" + text;
      case '\\' -> "\\textbackslash{}";
      case '^' -> "\\textasciicircum{}";
      case '~' -> "\\textasciitilde{}";
      // The default font has other signs in the places of these.
      case '<' -> "\\textless{}";
      case '>' -> "\\textgreater{}";
      case '|' -> "\\textbar{}";
      case '`' -> "\\textasciigrave{}";
      case '"' -> "\\texttt{\\char34}";
      // At the start of a row, the \\ or the rule before it would take these for its options.
      case '[', '*' -> "{" + text + "}";
      default -> text;
    };
  }

  /** In mathematics, a minus is not a hyphen. */
  @Override
  String number(String digits) {
    String formula =
        digits.replaceFirst("E\\+?(.+)", " \\\\times 10^{$1}").replace("Infinity", "\\infty");
    return digits.equals("NaN") ? digits : "$" + formula + "$";
  }

  @Override
  String missing() {
    return "--";
  }

  @Override
  String line(List<String> cells) {
    return String.join(" & ", cells) + " \\\\";
  }

  @Override
  List<String> opening(String header, List<Layout> layouts) {
    String alignments =
        layouts.stream().map(layout -> layout.numeric() ? "r" : "l").collect(joining());
    return List.of("\\begin{tabular}{" + alignments + "}", "\\toprule", header, "\\midrule");
  }

  @Override
  List<String> closing() {
    return List.of("\\bottomrule", "\\end{tabular}");
  }
}
