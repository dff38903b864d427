package pcsweep.jobs.run;

import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.TaskKilledException;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.DoubleAccumulator;
import org.jspecify.annotations.Nullable;
import pcsweep.core.Cancellation;
import pcsweep.core.SoftCache;
import pcsweep.core.data.Data;
import pcsweep.core.model.Fit;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.store.Missing;
import pcsweep.jobs.store.Outcome;

/** What an executor does: a pack of trainings on one data set. */
record Task(String model, String dataId, Broadcast<Parcel<Data>> data, List<Job> jobs)
    implements Serializable {
  private static final String JVM = System.getProperty("java.vm.name") + " " + Runtime.version();
  private static final String HOST =
      ManagementFactory.getRuntimeMXBean().getName().replaceFirst(".*@", "");

  /** Spark may spill a broadcast and read it again for each task, without what was derived. */
  private static final SoftCache HELD = new SoftCache();

  /**
   * One training, and the effective settings of each run that shares it, by run id.
   *
   * @param encodingId of its encoding, if the folder needs that
   */
  record Job(
      Settings training,
      Map<String, Settings> runs,
      boolean keepWeights,
      @Nullable String encodingId,
      Pace pace)
      implements Serializable {
    static Job of(Model model, Training training, Missing missing, Pace pace) {
      Map<String, Settings> runs = new LinkedHashMap<>();
      training.runs().forEach(run -> runs.put(run.id(), model.effective(run.settings())));
      return new Job(
          model.training(training.first().settings()),
          runs,
          training.runs().stream().anyMatch(run -> run.origin().keepWeights()),
          training.runs().stream()
              .flatMap(run -> missing.encoding(run).stream())
              .findFirst()
              .orElse(null),
          pace);
    }
  }

  /**
   * Where a training starts, and when it stops.
   *
   * @param seconds after which it pauses
   * @param goesOn whether a snapshot of its end is wanted
   */
  record Pace(
      @Nullable Broadcast<byte[]> snapshot, double seconds, long snapshotBytes, boolean goesOn)
      implements Serializable {}

  /**
   * What became of a job.
   *
   * @param outcomes of each of its runs; none if it paused
   * @param done the share of its training that is
   */
  record Return(List<Outcome> outcomes, byte @Nullable [] snapshot, double done)
      implements Serializable {}

  static Outcome.Stamp stamp() {
    return new Outcome.Stamp(HOST, JVM, Instant.now());
  }

  /** Adds to the accumulator the share of each training that is done. */
  List<Return> run(DoubleAccumulator progress) {
    Model trainer = Model.named(model).orElseThrow();
    try {
      Data held = HELD.get(dataId, Data.class, () -> data.value().content());
      Set<String> encoded = new HashSet<>();
      return jobs.stream()
          .map(job -> attempt(job, trainer, held, encoded, new Stint(job.pace, progress)))
          .toList();
    } catch (OutOfMemoryError e) {
      // As an Error it would end the JVM, which may be the driver. Alone, the run may yet fit.
      throw new IllegalStateException(
          "out of memory; raise --executor-memory, or --driver-memory on one machine");
    }
  }

  /** An encoding can be large, so those that this task has sent already are in {@code encoded}. */
  private static Return attempt(Job job, Model model, Data data, Set<String> encoded, Stint stint) {
    Optional<byte[]> start = Optional.ofNullable(job.pace.snapshot).map(Broadcast::value);
    try {
      Model.Leg leg = model.advance(job.training, data, start, stint);
      List<Outcome> outcomes =
          leg.fit().map(fit -> evaluate(job, fit, model, encoded, stint)).orElse(List.of());
      return new Return(outcomes, leg.snapshot().orElse(null), stint.done());
    } catch (RuntimeException e) {
      return new Return(job.runs.keySet().stream().map(id -> failure(id, e)).toList(), null, 1);
    }
  }

  private static List<Outcome> evaluate(
      Job job, Fit fit, Model model, Set<String> encoded, Cancellation cancellation) {
    List<Tensor> weights = job.keepWeights ? fit.weights() : List.of();
    List<Tensor> encoding =
        job.encodingId == null || encoded.contains(job.encodingId) ? List.of() : fit.encoding();
    List<Outcome> outcomes = new ArrayList<>();
    job.runs.forEach(
        (id, settings) -> {
          try {
            outcomes.add(
                new Outcome.Finished(
                    id,
                    model.outputs().checked(fit.evaluate(settings, cancellation)),
                    weights,
                    encoding,
                    stamp()));
            if (job.encodingId != null) {
              encoded.add(job.encodingId);
            }
          } catch (RuntimeException e) {
            outcomes.add(failure(id, e));
          }
        });
    return outcomes;
  }

  /** A task that Spark cancels has not failed, and must end. */
  private static Outcome failure(String runId, RuntimeException cause) {
    if (cause instanceof TaskKilledException) {
      throw cause;
    }
    return new Outcome.Failed(runId, cause.toString(), stamp());
  }
}
