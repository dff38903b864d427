package pcsweep.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Labelled;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Trace;
import pcsweep.jobs.cli.output.OutputFile;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.report.picture.TraceFigure;
import pcsweep.jobs.run.RevivedRun;
import pcsweep.jobs.run.StoredRun;
import pcsweep.jobs.store.table.DataExamples;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description =
        "Follow a trained network step by step: a table on standard output, and an SVG figure.")
final class TraceCommand implements Runnable {
  private static final List<String> COLUMNS =
      List.of("mode", "step", "time", "layer", "state", "error", "top_down_error", "energy");

  private final Console console;

  @Mixin private final RunChoice choice = new RunChoice();

  @Parameters(
      index = "2..*",
      paramLabel = "key=value",
      description = "Changes to how it settles: settle_taus=50.")
  private Map<String, String> changes = new LinkedHashMap<>();

  @Option(
      names = "--class",
      paramLabel = "LABEL",
      description = "The class to follow. Default: the first.")
  private @Nullable String label;

  @Option(names = "--svg", paramLabel = "FILE", description = "Default: <run id>-trace.svg.")
  private @Nullable Path svg;

  @Option(names = "--format", paramLabel = "FORMAT", description = OutputFormat.HELP)
  private OutputFormat format = OutputFormat.CSV;

  @Mixin private final StretchOption stretch = new StretchOption();
  @Mixin private final TrainingDataOptions trainingData = new TrainingDataOptions();

  TraceCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    StoredRun stored = choice.find();
    Settings settings = stored.evaluatedWith(changes);
    RevivedRun run = trainingData.revive(stored, console);
    DataExamples examples = stored.examples();
    Tensor example = example(examples, run);
    Trace trace = run.generator(settings).trace(example.values(), example.name());

    Path figure = svg == null ? Path.of(stored.id() + "-trace.svg") : svg;
    String title = "Run %s, class %s".formatted(stored.id(), Words.printable(example.name()));
    OutputFile.write(
        figure,
        TraceFigure.svg(title, trace, examples.scale(), stretch.brightness()).getBytes(UTF_8));
    format.print(
        COLUMNS, trace.steps().stream().flatMap(TraceCommand::rows).iterator(), console.out());
    console.say("Figure: " + figure);
  }

  /** A stored row of the class, or else its mean, or else a row of the training data. */
  private Tensor example(DataExamples examples, RevivedRun run) {
    List<String> classes = run.spec().classes();
    String wanted = label == null ? classes.get(0) : label;
    if (classes.stream().map(Labelled::meaning).noneMatch(Labelled.meaning(wanted)::equals)) {
      throw new BadInputException(
          "--class must be one of %s, not %s".formatted(Words.listed(classes, 20), wanted));
    }
    Optional<Tensor> row = first(examples.real(), wanted);
    Optional<Tensor> mean = first(examples.means(), wanted);
    if (row.isEmpty() && mean.isPresent()) {
      console.say("Following the class's mean, since the folder keeps no real row of it.");
    }
    return row.or(() -> mean)
        .or(() -> first(run.examples(), wanted))
        .orElseThrow(() -> new BadInputException("the model has no example of class " + wanted));
  }

  private static Optional<Tensor> first(List<Tensor> examples, String label) {
    return examples.stream()
        .filter(example -> Labelled.meaning(example.name()).equals(Labelled.meaning(label)))
        .findFirst();
  }

  private static Stream<List<@Nullable Object>> rows(Trace.Step step) {
    return IntStream.range(0, step.layers().size())
        .mapToObj(
            layer -> {
              Trace.Reading reading = step.layers().get(layer);
              return Arrays.<@Nullable Object>asList(
                  step.mode().word(),
                  step.step(),
                  known(step.time()),
                  layer,
                  known(reading.state()),
                  known(reading.error()),
                  known(reading.topDownError()),
                  known(reading.energy()));
            });
  }

  private static @Nullable Double known(double value) {
    return Double.isFinite(value) ? value : null;
  }
}
