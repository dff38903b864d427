package pcsweep.jobs.cli;

import pcsweep.jobs.run.StoredRun;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Results;
import picocli.CommandLine.Parameters;

/** The arguments that pick a stored run. */
class RunChoice {
  @Parameters(index = "0", paramLabel = "DIR", description = "The results folder.")
  private String location;

  @Parameters(
      index = "1",
      paramLabel = "RUN_ID",
      description = "A run's id, or enough of its start.")
  private String prefix;

  StoredRun find() {
    return StoredRun.find(Results.open(new Folder(location)), prefix);
  }
}
