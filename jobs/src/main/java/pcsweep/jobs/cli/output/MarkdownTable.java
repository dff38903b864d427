package pcsweep.jobs.cli.output;

import java.util.List;
import java.util.regex.Pattern;

/** A pipe table, as GitHub and Pandoc read it. */
final class MarkdownTable extends PaperTable {
  private static final Pattern MARKUP =
      Pattern.compile(
          """
          [\\\\`*\\[\\]<>|&~^$@]                     # markup anywhere, with mathematics and citations
          | (?<!\\p{Alnum})_ | _(?!\\p{Alnum})       # emphasis, which cannot start within a word
          | :(?=[/\\p{Alpha}]) | (?<=(?i:www))\\.    # bare links, and the names of emoji
          | ["'] | (?<=-)- | (?<=\\.)\\.             # what Pandoc would curl or join
          """,
          Pattern.COMMENTS);

  /** GitHub links an email address even if it is escaped, but not if a comment divides it. */
  private static final Pattern WITHIN_ADDRESS = Pattern.compile("(?<=\\S)(?=\\\\@)");

  @Override
  String escape(String text) {
    String escaped = MARKUP.matcher(text).replaceAll("\\\\$0");
    return WITHIN_ADDRESS.matcher(escaped).replaceAll("<!---->");
  }

  @Override
  String number(String digits) {
    return digits;
  }

  @Override
  String missing() {
    return "–";
  }

  @Override
  String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }

  @Override
  List<String> opening(String header, List<Layout> layouts) {
    return List.of(header, line(layouts.stream().map(MarkdownTable::rule).toList()));
  }

  @Override
  List<String> closing() {
    return List.of();
  }

  private static String rule(Layout layout) {
    return "-".repeat(layout.width() - 1) + (layout.numeric() ? ":" : "-");
  }
}
