package pcsweep.jobs.console;

import java.util.function.Supplier;

/** A bar with the time left on a terminal; elsewhere a plain line now and then. */
public final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 24;

  private final Console console;
  private final long started = System.nanoTime();
  private double fraction;
  private double expectedSeconds;
  private double nextShown;

  /** Takes a first guess at the time that the work will take, or zero. */
  public ProgressBar(Console console, double expectedSeconds) {
    this.console = console;
    this.expectedSeconds = expectedSeconds;
    nextShown = console.interactive() ? 0 : 10;
  }

  public double elapsedSeconds() {
    return (System.nanoTime() - started) / 1e9;
  }

  public void update(double done, Supplier<String> caption) {
    double now = elapsedSeconds();
    if (done > fraction) {
      fraction = Math.min(1, done);
      expectedSeconds = now / fraction;
    }
    if (now < nextShown) {
      return;
    }
    String left =
        expectedSeconds > now ? ", about " + Words.duration(expectedSeconds - now) + " left" : "";
    String text = Math.round(100 * fraction) + "%  " + caption.get() + left;
    if (console.interactive()) {
      int filled = (int) (WIDTH * fraction);
      console.redraw("█".repeat(filled) + "░".repeat(WIDTH - filled) + " " + text);
      nextShown = now + 0.2;
    } else {
      console.say(text);
      nextShown = now + Math.max(10, now / 10);
    }
  }

  @Override
  public void close() {
    if (console.interactive()) {
      console.redraw("");
    }
  }
}
