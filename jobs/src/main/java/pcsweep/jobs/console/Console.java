package pcsweep.jobs.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/**
 * The two output streams.
 *
 * @param interactive whether they are a terminal, which can redraw a line
 */
public record Console(PrintStream out, PrintStream err, boolean interactive) {
  private static final String ERASE_LINE = "\r\u001b[K";

  @SuppressWarnings("SystemConsoleNull") // Null when redirected on JDK 17, 21 and 25.
  public static Console system() {
    return new Console(
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        System.console() != null && !"dumb".equals(System.getenv("TERM")));
  }

  /** A line on standard error, above any progress bar. */
  public void say(String line) {
    out.flush();
    err.println((interactive ? ERASE_LINE : "") + line);
  }

  /** Replaces the terminal's current line. */
  void redraw(String line) {
    err.print(ERASE_LINE + line);
    err.flush();
  }
}
