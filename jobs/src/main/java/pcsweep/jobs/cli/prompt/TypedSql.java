package pcsweep.jobs.cli.prompt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What has been typed, divided at the semicolons that are outside quotes and comments.
 *
 * @param statements those that have ended, without their semicolons
 * @param unfinished whether a statement or a comment after them is still open
 */
record TypedSql(List<String> statements, boolean unfinished) {
  /** A quote that is never closed takes the rest of the text. */
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          (?<blank> \\s+ | --[^\\n]* )
          | [rR]'[^']*+'? | [rR]"[^"]*+"?                              # raw text
          | '(?:[^'\\\\]++|\\\\.)*+'? | "(?:[^"\\\\]++|\\\\.)*+"?      # text with escapes
          | `[^`]*+`?                                                  # a quoted name
          | /\\* | \\w+ | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");

  static TypedSql of(String text) {
    List<String> statements = new ArrayList<>();
    Matcher token = TOKEN.matcher(text);
    int start = 0;
    boolean open = false;
    for (int at = 0; token.find(at); ) {
      at = token.end();
      if (token.group().equals("/*")) {
        at = endOfComment(text, at);
        if (at < 0) {
          return new TypedSql(statements, true);
        }
      } else if (token.group().equals(";")) {
        if (open) {
          statements.add(text.substring(start, token.start()).strip());
        }
        start = at;
        open = false;
      } else if (token.group("blank") == null) {
        open = true;
      }
    }
    return new TypedSql(statements, open);
  }

  /** Comments nest. Returns -1 if this one has no end. */
  private static int endOfComment(String text, int inside) {
    Matcher mark = COMMENT_MARK.matcher(text).region(inside, text.length());
    int depth = 1;
    while (depth > 0 && mark.find()) {
      depth += mark.group().equals("/*") ? 1 : -1;
    }
    return depth == 0 ? mark.end() : -1;
  }
}
