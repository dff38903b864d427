package pcsweep.jobs.run;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;

/** Holds the JVM's shutdown (Ctrl-C, or a polite kill) until the sweep has stored its results. */
final class Interruption implements AutoCloseable {
  /** Hooks with a higher priority run first. Spark's, and the file systems', are below 50. */
  private static final int BEFORE_SPARK = 100;

  private static final long PATIENCE_SECONDS = 120;

  private final CountDownLatch stored = new CountDownLatch(1);
  private volatile boolean requested;

  Interruption() {
    ShutdownHookManager.get()
        .addShutdownHook(this::await, BEFORE_SPARK, PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  boolean isRequested() {
    return requested;
  }

  @Override
  public void close() {
    stored.countDown();
  }

  private void await() {
    requested = true;
    try {
      stored.await();
    } catch (InterruptedException outOfPatience) {
      Thread.currentThread().interrupt();
    }
  }
}
