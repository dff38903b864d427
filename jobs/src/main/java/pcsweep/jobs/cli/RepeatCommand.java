package pcsweep.jobs.cli;

import static java.util.stream.Collectors.joining;
import static pcsweep.jobs.store.table.TableColumns.PRESET;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.plan.Keys;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.SweepFile;
import pcsweep.jobs.report.Repeat;
import pcsweep.jobs.run.StoredRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "repeat",
    description = "Run a stored setting again, with changes such as other seeds.")
final class RepeatCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private final RunChoice choice = new RunChoice();

  @Parameters(
      index = "2..*",
      paramLabel = "key=value",
      description = "Changes, such as grid.seed=[11,12,13] or validation_fraction=0.")
  private List<String> changes = new ArrayList<>();

  @Mixin private final LaunchOptions options = new LaunchOptions();

  RepeatCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    StoredRun run = choice.find();
    Model model = run.results().model();
    Settings values =
        run.settings().with(run.source().options()).with(Keys.PRESET, run.row().get(PRESET));
    String text =
        new Keys(model)
            .all().stream()
                .filter(values::has)
                .map(key -> Repeat.assignment(key, key.spell(values.get(key))))
                .collect(joining("\n", Repeat.assignment(Keys.MODEL, model.name()) + "\n", "\n"));
    Sweep sweep = SweepFile.read(new File("repeat-" + run.id()), text, changes);
    return options.run(sweep, run.results().folder().toString(), console);
  }
}
