package pcsweep.jobs;

import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import pcsweep.core.model.Column;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Status;
import pcsweep.core.model.Warning;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Keys;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.SweepFile;
import pcsweep.jobs.plan.search.Past;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Outcome;
import pcsweep.jobs.store.Recorder;

/** Launches that go through the planner and the store, with results made up instead of trained. */
public final class MadeUp {
  public static final Result DIVERGED =
      new Result(
          new Status.TrainingDiverged("the weights ran away"),
          Measures.NONE,
          List.of(),
          List.of(),
          1);

  private MadeUp() {}

  /** A planned run, whose parameters can be asked for by name. */
  public record Asked(Plan plan, Run run) {
    public double number(String name) {
      return ((Number) value(name)).doubleValue();
    }

    public Object value(String name) {
      return new Keys(plan.sweep().model())
          .all().stream()
              .filter(key -> key.name().equals(name))
              .map(key -> key.domain().plain(run.settings().get(key)))
              .findFirst()
              .orElseThrow();
    }
  }

  /** The concordance and the contrast are both {@code generation}. */
  public static Result scores(double accuracy, double generation) {
    return values(
        Map.of(
            "validation_accuracy",
            accuracy,
            "gen_concordance",
            generation,
            "gen_contrast",
            generation));
  }

  /** As they were stored before there was a concordance. */
  public static Result oldScores(double accuracy, double contrast) {
    return values(Map.of("validation_accuracy", accuracy, "gen_contrast", contrast));
  }

  public static Result values(Map<String, Double> values) {
    return new Result(Status.OK, measures(values), List.of(), List.of(), 1);
  }

  public static Measures measures(Map<String, Double> values) {
    return values.entrySet().stream()
        .map(value -> Measures.of(Column.real(value.getKey(), ""), value.getValue()))
        .reduce(Measures.NONE, Measures::with);
  }

  public static Result warned(Result result, Warning... warnings) {
    return new Result(
        result.status(),
        result.measures(),
        result.epochs(),
        result.samples(),
        1,
        List.of(warnings),
        List.of());
  }

  /** The effect of gamma is +0.18 without weight decay and −0.08 with it, give or take the seed. */
  public static void launchReversal(Path folder) {
    launch(
        folder,
        "dataset = toy, grid {lambda_m = [0, 0.05], tau = [0.2, 0.8], gamma = [0.8, 3.2], seed = [1, 2, 3]}",
        run -> {
          double effect =
              (run.number("lambda_m") == 0 ? 0.18 : -0.08) + 0.01 * (run.number("seed") - 2);
          double ground = run.number("lambda_m") == 0 ? 0 : 0.13;
          return scores(0.5, ground + (run.number("gamma") == 3.2 ? effect : 0));
        });
  }

  public static void launch(Path folder, String file, Function<Asked, Result> results) {
    launch(folder, file, 0, results);
  }

  /** One that was stopped before its first run ended. */
  public static void launchUnfinished(Path folder, String file) {
    record(folder, file, 0, run -> Optional.empty());
  }

  /** As one rung of halving. */
  public static void launch(
      Path folder, String file, int rungsAbove, Function<Asked, Result> results) {
    record(folder, file, rungsAbove, results.andThen(Optional::of));
  }

  private static void record(
      Path folder, String file, int rungsAbove, Function<Asked, Optional<Result>> results) {
    Sweep sweep = SweepFile.read(new File("made-up.conf"), file, List.of());
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    Plan plan =
        Plan.of(sweep, new Sources(new Console(nowhere, nowhere, false), sweep.model().reads()));
    Outcome.Stamp stamp = new Outcome.Stamp("host", "17", Instant.parse("2020-02-03T04:05:06Z"));
    try (Recorder recorder = new Recorder(new Folder(folder.toString()), sweep.model())) {
      recorder.recordLaunch(plan, Past.NONE);
      recorder.recordPoints(plan, rungsAbove);
      for (Run run : plan.runs()) {
        results
            .apply(new Asked(plan, run))
            .ifPresent(
                result ->
                    recorder.add(
                        run, new Outcome.Finished(run.id(), result, List.of(), List.of(), stamp)));
      }
    }
  }
}
