package pcsweep.jobs.run;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;

/** The JVM's shutdown (Ctrl-C, or a polite kill), which waits while there are results to store. */
final class Interruption {
  /** Hooks with a higher priority run first. Spark's, and the file systems', are below 50. */
  private static final int BEFORE_SPARK = 100;

  private static final long PATIENCE_SECONDS = 120;

  private final Semaphore idle = new Semaphore(1);
  private volatile boolean requested;

  Interruption() {
    ShutdownHookManager.get()
        .addShutdownHook(this::await, BEFORE_SPARK, PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  boolean isRequested() {
    return requested;
  }

  /** Holds off a shutdown until the work, which should watch {@link #isRequested}, returns. */
  void defer(Runnable work) {
    idle.acquireUninterruptibly();
    try {
      work.run();
    } finally {
      idle.release();
    }
  }

  private void await() {
    requested = true;
    defer(() -> {});
  }
}
