package pcsweep.jobs.run;

import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.DoubleAccumulator;
import pcsweep.core.Pacer;

/**
 * Paces one training within a task. It shows the driver how far the training is, and pauses it
 * after some minutes, so that its snapshot travels back as the task's result. Executors so need no
 * disk in common with the driver.
 */
final class Stint implements Pacer {

  /** Saving is worth while if repeating the training would take longer than at this rate. */
  private static final double BYTES_PER_SECOND = 100e6;

  private final TaskContext context = TaskContext.get();
  private final DoubleAccumulator progress;
  private final double seconds;
  private final double secondsToSave;
  private final boolean goesOn;
  private long started = -1;
  private double done;

  /** Takes what the driver's {@link Heartbeats} follow. */
  Stint(Task.Pace pace, DoubleAccumulator progress) {
    this.progress = progress;
    seconds = pace.seconds();
    goesOn = pace.goesOn();
    secondsToSave = pace.snapshotBytes() / BYTES_PER_SECOND;
  }

  /** The share of the training that was done when it last told. */
  double done() {
    return done;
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
    progress.add(done - this.done);
    this.done = done;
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
