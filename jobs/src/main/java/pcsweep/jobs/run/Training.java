package pcsweep.jobs.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pcsweep.core.data.Data;
import pcsweep.core.model.Cost;
import pcsweep.core.model.Model;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.store.Missing;

/**
 * Runs that differ only in how they are evaluated, and so share one training.
 *
 * @param goesOn whether halving may take it further, so that a snapshot of its end is wanted
 */
public record Training(
    List<Run> runs, double seconds, long resultBytes, long snapshotBytes, boolean goesOn) {

  /** A generous size for a run's rows and samples. */
  private static final long RUN_BYTES = 40_000;

  /** The trainings that would supply what is missing, longest first. */
  public static List<Training> of(Model model, List<Run> runs, Missing missing) {
    Map<List<Object>, List<Run>> groups = new LinkedHashMap<>();
    for (Run run : runs) {
      if (missing.anything(run)) {
        List<Object> key = List.of(run.data().id(), model.training(run.settings()));
        groups.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(run);
      }
    }
    return groups.values().stream()
        .map(group -> of(model, group))
        .sorted(Comparator.comparingDouble(Training::seconds).reversed())
        .toList();
  }

  private static Training of(Model model, List<Run> runs) {
    Cost first = model.cost(runs.get(0).settings(), runs.get(0).data());
    double seconds = first.trainSeconds();
    long bytes = 0;
    for (Run run : runs) {
      Cost cost = model.cost(run.settings(), run.data());
      seconds += cost.evaluateSeconds();
      bytes +=
          Math.min(RUN_BYTES, 1000 + cost.weightBytes())
              + (run.origin().keepWeights() ? cost.weightBytes() : 0);
    }
    return new Training(runs, seconds, bytes, first.snapshotBytes(), false);
  }

  /** The same on a lower rung of halving. */
  Training toGoOn() {
    return new Training(runs, seconds, resultBytes + snapshotBytes, snapshotBytes, true);
  }

  public static int totalRuns(List<Training> trainings) {
    return trainings.stream().mapToInt(training -> training.runs.size()).sum();
  }

  public static double totalSeconds(List<Training> trainings) {
    return trainings.stream().mapToDouble(Training::seconds).sum();
  }

  /** The time to prepare the data of some runs, once for each encoding among them. */
  public static double encodingSeconds(Model model, Stream<Run> runs) {
    Map<List<Object>, Double> seconds = new HashMap<>();
    runs.forEach(
        run ->
            seconds.computeIfAbsent(
                List.of(run.data().id(), model.encoding(run.settings())),
                key -> model.encodingSeconds(run.settings(), run.data())));
    return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  Run first() {
    return runs.get(0);
  }

  Data data() {
    return first().data();
  }
}
