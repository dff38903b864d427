package pcsweep.jobs.cli.prompt;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jline.reader.Completer;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;

/** Reads statements from a terminal, and lets the user edit, recall and complete them. */
final class SqlEditor {
  private static final Pattern LEAVE = Pattern.compile("(?i)\\s*(quit|exit)[\\s;]*");

  private final LineReader reader;

  SqlEditor(Terminal terminal, Completer completer, Optional<Path> history) {
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new UntilSemicolon().quoteChars(new char[0]).escapeChars(new char[0]))
            .completer(completer)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "...> ")
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
            // Or JLine would read ! and \ as a shell does.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
            .build();
    history.ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
  }

  /** The statements of the next entry, of which an abandoned one has none. Empty at the end. */
  Optional<List<String>> read() {
    try {
      String entry = reader.readLine("sql> ");
      return LEAVE.matcher(entry).matches()
          ? Optional.empty()
          : Optional.of(TypedSql.of(entry).statements());
    } catch (UserInterruptException abandoned) {
      return Optional.of(List.of());
    } catch (EndOfFileException end) {
      return Optional.empty();
    }
  }

  /** Makes Enter start another line while a statement is open. */
  private static final class UntilSemicolon extends DefaultParser {
    @Override
    public ParsedLine parse(String entry, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE
          && !LEAVE.matcher(entry).matches()
          && TypedSql.of(entry).unfinished()) {
        throw new EOFError(-1, -1, "A statement ends with a semicolon");
      }
      return super.parse(entry, cursor, context);
    }

    /** A name is completed after a bracket, a comma or a dot as it is after a space. */
    @Override
    public boolean isDelimiterChar(CharSequence entry, int at) {
      return !Character.isLetterOrDigit(entry.charAt(at)) && entry.charAt(at) != '_';
    }
  }
}
