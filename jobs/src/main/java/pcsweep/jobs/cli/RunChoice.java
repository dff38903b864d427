package pcsweep.jobs.cli;

import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Fit;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.run.StoredRun;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Results;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that pick a stored run. */
final class RunChoice {
  @Parameters(index = "0", paramLabel = "DIR", description = "The results folder.")
  private String location;

  @Parameters(
      index = "1",
      paramLabel = "RUN_ID",
      description = "A run's id, or enough of its start.")
  private String prefix;

  @Option(
      names = "--trained-on",
      paramLabel = "DATA",
      description = "Where the run's training data is now, if it has moved.")
  private @Nullable String moved;

  @Option(names = "--tested-on", paramLabel = "DATA", description = "The same, for a test_dataset.")
  private @Nullable String movedTest;

  StoredRun find() {
    return StoredRun.find(Results.open(new Folder(location)), prefix);
  }

  /** Where the run's training data is. */
  Source source(StoredRun run) {
    Settings options = run.source().options();
    if (moved != null) {
      options = options.with(Source.of(moved).options());
    }
    if (movedTest != null) {
      options = options.with(Source.TEST_DATASET, Source.of(movedTest).dataset());
    }
    return new Source(options);
  }

  Fit revive(StoredRun run, Console console) {
    return run.revive(source(run), console);
  }
}
