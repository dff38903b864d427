package pcsweep.bench;

import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.CONVOLUTIONS;
import static pcsweep.core.pcn.Parameters.DEPTH;
import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.HIDDEN;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.PLASTICITY;
import static pcsweep.core.pcn.Parameters.RESIDUAL;
import static pcsweep.core.pcn.Parameters.VALIDATION_FRACTION;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.ThreadMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Dataset;
import pcsweep.core.model.Model;
import pcsweep.core.model.Result;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.scoring.Scores;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.SweepFile;
import pcsweep.jobs.run.Spark;

/**
 * Times the runs of a sweep without Spark, all at once on a thread each, and prints JSON for each.
 * The argument is the text of a sweep file.
 */
public final class Timings {
  /**
   * Counts the bytes that its thread allocates between checks, of which a run makes one in each
   * step.
   */
  private static final class Allocations implements Cancellation {
    private static final int STRIDE = 10;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final long[] recent = new long[101];
    private int calls;
    private long last;

    @Override
    public void check() {
      if (++calls % STRIDE == 0) {
        long now = threads.getCurrentThreadAllocatedBytes();
        recent[calls / STRIDE % recent.length] = now - last;
        last = now;
      }
    }

    double medianBytesPerStep() {
      return (double) Arrays.stream(recent).sorted().toArray()[recent.length / 2] / STRIDE;
    }
  }

  private Timings() {}

  public static void main(String[] args) throws IOException {
    Spark.quiet();
    long started = System.nanoTime();
    Sweep sweep = SweepFile.read(new File("bench.conf"), args[0], List.of());
    List<Run> runs = Plan.of(sweep, new Sources(Console.system(), Dataset.class)).runs();
    prepare(sweep.model(), runs.get(0));
    double ready = since(started);
    var timed =
        runs.stream()
            .map(
                run ->
                    CompletableFuture.supplyAsync(
                        () -> time(sweep.model(), run), task -> new Thread(task).start()))
            .toList();
    System.out.println(
        new ObjectMapper()
            .writeValueAsString(
                Map.of(
                    "ready", ready, "runs", timed.stream().map(CompletableFuture::join).toList())));
  }

  /** Whitening is shared by runs, so the smallest one pays for it before the clock starts. */
  private static void prepare(Model model, Run run) {
    Settings smallest =
        run.settings()
            .with(HIDDEN, List.of())
            .with(DEPTH, 0)
            .with(RESIDUAL, false)
            .with(CONVOLUTIONS, List.of())
            .with(EPOCHS, 1)
            .with(PLASTICITY, "once")
            .with(HOLD, 0.01)
            .with(DT, 1);
    model.train(smallest, run.data(), Cancellation.NEVER);
  }

  private static Map<String, Object> time(Model model, Run run) {
    Allocations allocations = new Allocations();
    long started = System.nanoTime();
    Result result =
        model
            .train(run.settings(), run.data(), allocations)
            .evaluate(run.settings(), Cancellation.NEVER);
    long batch = run.settings().get(BATCH);
    return Map.of(
        "seconds", since(started),
        "epochs", result.epochs().stream().map(epoch -> epoch.get(Scores.SECONDS)).toList(),
        "rows",
            ((Dataset) run.data()).kept(run.settings().get(VALIDATION_FRACTION)) / batch * batch,
        "steps", result.values().getOrDefault("steps", 0),
        "accuracy", result.values().getOrDefault("test_accuracy", 0),
        "bytes_per_step", allocations.medianBytesPerStep());
  }

  private static double since(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
