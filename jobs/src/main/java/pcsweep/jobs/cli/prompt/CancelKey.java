package pcsweep.jobs.cli.prompt;

import java.util.concurrent.CancellationException;
import org.jline.terminal.Terminal;

/** Lets Ctrl-C interrupt the thread that made it, until it is closed. */
final class CancelKey implements AutoCloseable {
  private final Thread thread = Thread.currentThread();
  private boolean closed;

  /** Kept apart from the thread's own flag, which whatever it interrupts may clear. */
  private volatile boolean pressed;

  CancelKey(Terminal terminal) {
    terminal.handle(Terminal.Signal.INT, signal -> press());
  }

  boolean wasPressed() {
    return pressed;
  }

  /** For work that never waits, and so would not notice an interrupt. */
  void check() {
    if (pressed) {
      throw new CancellationException();
    }
  }

  private synchronized void press() {
    if (!closed) {
      pressed = true;
      thread.interrupt();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    Thread.interrupted();
  }
}
