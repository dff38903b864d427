package pcsweep.jobs.cli;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.model.ForwardPass;
import pcsweep.jobs.cli.output.OutputFile;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.export.Onnx;
import pcsweep.jobs.input.schema.ReadSpec;
import pcsweep.jobs.run.RevivedRun;
import pcsweep.jobs.run.StoredRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Write a trained classifier, with its preprocessing, as ONNX.")
final class ExportCommand implements Runnable {
  private final Console console;

  @Mixin private final RunChoice choice = new RunChoice();

  @Parameters(index = "2", paramLabel = "FILE.onnx", description = "The file to write.")
  private Path file;

  @Mixin private final TrainingDataOptions trainingData = new TrainingDataOptions();

  ExportCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    // A slip in the arguments must not overwrite a data file.
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".onnx")) {
      throw new BadInputException(file + ": export writes ONNX, so the name must end in .onnx");
    }
    StoredRun run = choice.find();
    RevivedRun revived = trainingData.revive(run, console);
    ForwardPass pass =
        revived
            .forwardPass()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "run "
                            + run.id()
                            + " has no feed-forward pass, and so cannot be exported"));
    ReadSpec spec = revived.spec();
    Map<String, String> metadata =
        Map.of(
            "run_id", run.id(),
            "classes", OutputFormat.json(spec.classes()),
            "features", OutputFormat.json(spec.featureNames()),
            "shape", OutputFormat.json(spec.shape()));
    OutputFile.write(file, Onnx.model(pass, spec.fills(), spec.classes().size(), metadata));
    console.say(
        "Wrote %s, from %s to the scores of %d classes."
            .formatted(file, Dataset.describe(spec.shape()), spec.classes().size()));
  }
}
