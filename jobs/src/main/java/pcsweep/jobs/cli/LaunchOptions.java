package pcsweep.jobs.cli;

import org.jspecify.annotations.Nullable;
import pcsweep.core.BadInputException;
import pcsweep.jobs.cli.output.Leaders;
import pcsweep.jobs.cli.output.Means;
import pcsweep.jobs.cli.output.Overview;
import pcsweep.jobs.cli.output.Winner;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.input.discover.Locations;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.report.Design;
import pcsweep.jobs.report.Report;
import pcsweep.jobs.run.Launch;
import pcsweep.jobs.run.Objective;
import pcsweep.jobs.run.Spark;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Missing;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.parquet.DamagedFile;
import pcsweep.jobs.store.sql.Views;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that launch a sweep, and the launch that they ask for. */
final class LaunchOptions {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "A path or Hadoop URI (default: results/<the file's stem>, or for repeat DIR).")
  private @Nullable String out;

  @Option(
      names = "--dry-run",
      description = "Only print the runs done, the runs left and their cost.")
  private boolean dryRun;

  @Option(names = "--no-report", description = "Do not write report.html at the end.")
  private boolean noReport;

  @Mixin private final StretchOption stretch = new StretchOption();

  /** Returns the exit status. */
  int run(Sweep sweep, String usualFolder, Console console) {
    Folder folder = folder(out == null ? usualFolder : out);
    folder.holds(sweep.model());
    Sources sources = new Sources(console, sweep.model().reads());
    Plan plan = Plan.of(sweep, sources);

    if (dryRun) {
      try (Spark spark = Spark.local("pcsweep " + sweep.name())) {
        Objective.checked(plan, spark);
      }
      Overview.opening(plan, sources).forEach(console.out()::println);
      Results results = new Results(folder, sweep.model());
      Missing missing = new Missing(results);
      Overview.forecast(plan, sources, results, missing).forEach(console.out()::println);
      try (Spark spark = new Spark("pcsweep " + sweep.name())) {
        Launch.requireMemory(plan, missing, spark);
      }
      return ExitCode.OK;
    }
    Overview.opening(plan, sources).forEach(console::say);
    try (Spark spark = new Spark("pcsweep " + sweep.name())) {
      return conclude(Launch.run(plan, folder, sources, spark, console), folder, spark, console);
    }
  }

  private int conclude(Launch.Ending ending, Folder folder, Spark spark, Console console) {
    if (ending.stopped()) {
      return ExitCode.SOFTWARE;
    }
    Results results = Results.open(folder);
    new Leaders(ending.rung(), results).print(console.out());
    Means.print(ending.rung(), results, console.out());
    ending
        .verdict()
        .ifPresent(
            verdict ->
                Winner.describe(ending.rung().sweep(), verdict, folder.toString())
                    .forEach(console.out()::println));
    console.out().println("Tables: " + folder);
    report(results, spark, console);
    if (ending.failures() > 0) {
      console.say(
          Words.count(ending.failures(), "run")
              + " failed; see the table failures. The same command tries again.");
      return ExitCode.SOFTWARE;
    }
    return ending.verdict().map(verdict -> verdict.ranked().get(0).mark().hasValue()).orElse(true)
        ? ExitCode.OK
        : ExitCode.SOFTWARE;
  }

  /** The results are stored and printed by now, so only damage to them fails the sweep. */
  private void report(Results results, Spark spark, Console console) {
    console.out().flush();
    try {
      Views.write(results);
      if (!noReport) {
        new Report(results, Design.latest(results), stretch.brightness())
            .refresh(() -> spark.sessionFor(results.folder()), console.out());
      }
    } catch (DamagedFile e) {
      throw e;
    } catch (Exception | OutOfMemoryError e) { // Scala throws checked exceptions undeclared.
      console.say(
          "The results are safe, but there is no new report: %s. The command `report` tries again."
              .formatted(String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
    }
  }

  private static Folder folder(String location) {
    if (Spark.inClusterMode() && !Locations.isUri(location)) {
      throw new BadInputException(
          "in cluster mode " + location + " would vanish with the driver; give --out a URI");
    }
    return new Folder(location);
  }
}
