package pcsweep.jobs.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Labelled;
import pcsweep.core.model.Classifier;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.run.StoredRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "classify", description = "Label data with a trained network.")
final class ClassifyCommand implements Runnable {
  private final Console console;

  @Mixin private final RunChoice choice = new RunChoice();

  @Parameters(
      index = "2",
      paramLabel = "DATA",
      description = "A file of rows, or a data set, whose test part is taken.")
  private String data;

  @Option(names = "--format", paramLabel = "csv|table|json", description = "Default: csv.")
  private Format format = Format.CSV;

  ClassifyCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    StoredRun run = choice.find();
    Labelled rows = new Sources(console, Dataset.class).rowsToClassify(Source.of(data));
    if (!(choice.revive(run, console) instanceof Classifier classifier)) {
      throw new BadInputException(
          "the model " + run.results().model().name() + " does not classify");
    }
    List<String> predicted;
    try {
      predicted = classifier.classify(rows.rows());
    } catch (BadInputException e) {
      throw new BadInputException(data + ": " + e.getMessage(), e);
    }
    format.print(
        List.of("row", "predicted", "label"),
        IntStream.range(0, predicted.size())
            .mapToObj(i -> List.of(i + 1, predicted.get(i), rows.labels().get(i)))
            .iterator(),
        console.out());
    long right =
        IntStream.range(0, predicted.size())
            .filter(i -> predicted.get(i).equals(rows.labels().get(i)))
            .count();
    console.say(
        String.format(
            Locale.ROOT,
            "Accuracy %.4f on %s.",
            (double) right / predicted.size(),
            Words.count(predicted.size(), "row")));
  }
}
