package pcsweep.jobs.cli;

import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Merger;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.Views;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Copy into one results folder what it lacks of another.")
final class MergeCommand implements Runnable {
  private final Console console;

  @Parameters(
      index = "0",
      paramLabel = "FROM",
      description = "A results folder, which stays as it is.")
  private String from;

  @Parameters(
      index = "1",
      paramLabel = "INTO",
      description = "A folder of the same model, or a new one.")
  private String into;

  MergeCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    Folder target = new Folder(into);
    Merger.Copied copied = Merger.merge(Results.open(new Folder(from)), target);
    Views.write(Results.open(target));
    console
        .out()
        .printf(
            "Copied %s and %s into %s.%n",
            Words.count(copied.runs(), "run"),
            Words.count(copied.launches(), "launch", "launches"),
            target);
    if (copied.withheld() > 0) {
      console.say(
          "Left out %s of real data. A sweep over %s supplies the class means, or with keep_examples=true the rows."
              .formatted(Words.count(copied.withheld(), "row"), target));
    }
  }
}
