package pcsweep.jobs.cli;

import static pcsweep.jobs.store.table.TableColumns.MESSAGE;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Generator;
import pcsweep.core.model.Model;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.jobs.cli.output.OutputFile;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.cli.output.ValueTable;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.report.picture.Mosaic;
import pcsweep.jobs.run.StoredRun;
import pcsweep.jobs.store.Readings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "generate",
    description =
        "Draw a trained model's samples: a PNG file, and their values on standard output.")
final class GenerateCommand implements Runnable {
  private final Console console;

  @Mixin private final RunChoice choice = new RunChoice();

  @Option(names = "--png", paramLabel = "FILE", description = "Default: <run id>.png.")
  private @Nullable Path png;

  @Option(names = "--format", paramLabel = "FORMAT", description = OutputFormat.HELP)
  private OutputFormat format = OutputFormat.CSV;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Draw N new samples of each class, in place of the stored ones.")
  private @Nullable Integer count;

  @Option(
      names = "--seed",
      paramLabel = "SEED",
      description = "Of the new samples. Default: the run's.")
  private @Nullable Long seed;

  @Parameters(
      index = "2..*",
      paramLabel = "key=value",
      description = "Changes to how new samples are drawn: generation_noise=1.")
  private Map<String, String> changes = new LinkedHashMap<>();

  @Mixin private final TrainingDataOptions trainingData = new TrainingDataOptions();

  @Mixin private final StretchOption stretch = new StretchOption();

  GenerateCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    StoredRun run = choice.find();
    boolean anew = count != null || seed != null || !changes.isEmpty();
    List<Sample> samples = anew ? drawn(run) : stored(run);
    List<Sample> pictured = anew ? Mosaic.firstLines(samples) : samples;
    Path picture = png == null ? Path.of(run.id() + ".png") : png;
    OutputFile.write(picture, Mosaic.png(pictured, run.examples().scale(), stretch.brightness()));
    ValueTable table =
        ValueTable.ofFeatures(
                samples.stream().map(sample -> sample.tensor().values()).toList(),
                Readings.featureNames(run.results(), run.row()))
            .lead("label", row -> samples.get(row).tensor().name());
    if (samples.stream().map(sample -> sample.kind().equals(Sample.CLASS)).distinct().count() > 1) {
      table.lead("kind", row -> samples.get(row).kind());
    }
    table.print(format, console.out());
    console.say(
        "Picture: "
            + picture
            + (pictured.size() < samples.size()
                ? ", of the first " + Words.count(pictured.size(), "sample")
                : ""));
  }

  private static List<Sample> stored(StoredRun run) {
    List<Sample> samples = run.samples();
    if (samples.isEmpty()) {
      throw new BadInputException(
          "run "
              + run.id()
              + " has no samples"
              + run.row().find(MESSAGE).map(why -> ": " + why).orElse(""));
    }
    return samples;
  }

  private List<Sample> drawn(StoredRun run) {
    int each = count == null ? 1 : count;
    if (each < 1 || each > Generator.MOST_DRAWS) {
      throw new BadInputException(
          "--count must be from 1 to %d, not %d".formatted(Generator.MOST_DRAWS, each));
    }
    Settings settings = run.evaluatedWith(changes);
    Generator generator = trainingData.revive(run, console).generator(settings);
    generator
        .remedyForSameness()
        .filter(any -> each > 1)
        .ifPresent(
            remedy ->
                console.say(
                    "Without noise, the samples of a class are all alike. To vary them, try "
                        + remedy
                        + "."));
    return generator.draw(each, seed == null ? settings.get(Model.SEED) : seed);
  }
}
