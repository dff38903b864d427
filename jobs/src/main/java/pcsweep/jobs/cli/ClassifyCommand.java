package pcsweep.jobs.cli;

import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.linalg.Engine;
import pcsweep.core.model.Classifier;
import pcsweep.core.model.ForwardPass;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.cli.output.Predictions;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.input.schema.Part;
import pcsweep.jobs.input.schema.ReadSpec;
import pcsweep.jobs.run.RevivedRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "classify", description = "Label data with a trained network.")
final class ClassifyCommand implements Runnable {
  private final Console console;

  @Mixin private final RowsChoice choice = new RowsChoice();

  @Option(names = "--format", paramLabel = "FORMAT", description = OutputFormat.HELP)
  private OutputFormat format = OutputFormat.CSV;

  @Option(names = "--scores", description = "Also print the score of each class.")
  private boolean showScores;

  @Mixin private final TrainingDataOptions trainingData = new TrainingDataOptions();

  ClassifyCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    RevivedRun run = trainingData.revive(choice.find(), console);
    Part rows = new Sources(console, Dataset.class).rowsToClassify(choice.source(), run.spec());
    choice.requireInRange(rows.rows(), run);
    run.forwardPass()
        .map(pass -> scored(rows, pass, run.spec()))
        .orElseGet(() -> unscored(rows, run.classifier()))
        .print(format, console);
  }

  private Predictions scored(Part rows, ForwardPass pass, ReadSpec spec) {
    Engine engine = Engine.VECTOR.obstacle().isEmpty() ? Engine.VECTOR : Engine.COMMONS_MATH;
    float[][] scores = pass.scores(rows.rows(), engine);
    Predictions predictions = Predictions.of(rows, spec.classes(), scores);
    if (showScores) {
      predictions.showScores(spec.classes(), scores);
    }
    return predictions;
  }

  /** For a model without a feed-forward pass, which may only name classes. */
  private Predictions unscored(Part rows, Classifier classifier) {
    if (showScores) {
      throw new BadInputException("this model names classes, but has no scores");
    }
    return new Predictions(rows, classifier.classify(rows.rows()));
  }
}
