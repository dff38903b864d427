package pcsweep.jobs;

import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import pcsweep.core.model.Result;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Keys;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.SweepFile;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Outcome;
import pcsweep.jobs.store.Recorder;

/** Launches that go through the planner and the store, with results made up instead of trained. */
public final class MadeUp {
  public static final Result DIVERGED =
      new Result("the weights ran away", Map.of(), List.of(), List.of(), 1);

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

  public static Result scores(double accuracy, double contrast) {
    return new Result(
        null,
        Map.of("validation_accuracy", accuracy, "gen_contrast", contrast),
        List.of(),
        List.of(),
        1);
  }

  public static void launch(Path folder, String file, Function<Asked, Result> results) {
    launch(folder, file, 0, results);
  }

  /** As one rung of halving. */
  public static void launch(
      Path folder, String file, int rungsAbove, Function<Asked, Result> results) {
    Sweep sweep = SweepFile.read(new File("made-up.conf"), file, List.of());
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    Plan plan =
        Plan.of(sweep, new Sources(new Console(nowhere, nowhere, false), sweep.model().reads()));
    Outcome.Stamp stamp = new Outcome.Stamp("host", "17", Instant.parse("2020-02-03T04:05:06Z"));
    try (Recorder recorder = new Recorder(new Folder(folder.toString()), sweep.model())) {
      recorder.recordLaunch(plan);
      recorder.recordPoints(plan, rungsAbove);
      for (Run run : plan.runs()) {
        Result result = results.apply(new Asked(plan, run));
        recorder.add(run, new Outcome.Finished(run.id(), result, List.of(), stamp));
      }
    }
  }
}
