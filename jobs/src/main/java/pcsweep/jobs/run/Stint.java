package pcsweep.jobs.run;

import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import pcsweep.core.Pacer;

/**
 * Paces one training within a task. It shows the driver how far the training is, and pauses it
 * after some minutes, so that its snapshot travels back as the task's result. Executors so need no
 * disk in common with the driver.
 */
final class Stint implements Pacer {
  /**
   * A training's progress goes to the driver with Spark's heartbeats, as so many records read when
   * it is done.
   */
  static final int RECORDS = 1000;

  /** Saving is worth while if repeating the training would take longer than at this rate. */
  private static final double BYTES_PER_SECOND = 100e6;

  private final TaskContext context = TaskContext.get();
  private final double seconds;
  private final double secondsToSave;
  private final boolean goesOn;
  private long started = -1;
  private long records;

  /** Takes how long to train, and the size of a snapshot. */
  Stint(double seconds, long snapshotBytes, boolean goesOn) {
    this.seconds = seconds;
    this.goesOn = goesOn;
    secondsToSave = snapshotBytes / BYTES_PER_SECOND;
  }

  /** The share of the training that was done when it last told. */
  double done() {
    return (double) records / RECORDS;
  }

  @Override
  public void check() {
    if (context.isInterrupted()) {
      throw new TaskKilledException();
    }
  }

  @Override
  public boolean pausesAt(double done) {
    // Preparing the data does not count, since another stint might have to do that again.
    started = started < 0 ? System.nanoTime() : started;
    long now = (long) (RECORDS * done);
    context.taskMetrics().inputMetrics().incRecordsRead(now - records);
    records = now;
    return elapsed() >= seconds;
  }

  @Override
  public boolean wantsEnd() {
    return goesOn && started >= 0 && elapsed() > secondsToSave;
  }

  private double elapsed() {
    return (System.nanoTime() - started) / 1e9;
  }
}
