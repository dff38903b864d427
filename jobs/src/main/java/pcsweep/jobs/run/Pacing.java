package pcsweep.jobs.run;

import org.apache.spark.api.java.JavaSparkContext;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.store.Snapshots;

/**
 * Decides where each training starts and how long it may run before it must send back a snapshot.
 */
final class Pacing {
  /** With the time that a snapshot takes to reach the folder, at most five minutes are lost. */
  private static final String INTERVAL = "spark.pcsweep.snapshotInterval";

  /**
   * A larger one would not pass through Spark and the driver's heap, so such a run never pauses.
   */
  private static final long MOST_BYTES = 400_000_000;

  private final JavaSparkContext context;

  private final Snapshots snapshots;
  private final double seconds;

  Pacing(JavaSparkContext context, Snapshots snapshots) {
    this.context = context;

    this.snapshots = snapshots;
    seconds = context.getConf().getTimeAsMs(INTERVAL, "4m") / 1000.0;
  }

  Task.Pace of(Training training) {
    Run run = training.first();
    boolean fits =
        training.snapshotBytes() <= Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 8);
    // Runs that start together must not all report back together.
    double stagger = 1 - Math.floorMod(run.id().hashCode(), 100) / 200.0;
    return new Task.Pace(
        snapshots.find(run).map(context::broadcast).orElse(null),
        fits ? stagger * seconds : Double.POSITIVE_INFINITY,
        training.snapshotBytes(),
        fits && training.goesOn());
  }

  /**
   * Keeps the snapshot that came back. Without one the training is over, and needs its last one no
   * more.
   */
  void returned(Training training, Task.Return back) {
    if (back.snapshot() != null) {
      snapshots.save(training.first(), back.snapshot());
    } else {
      snapshots.release(training.first());
    }
  }
}
