package pcsweep.jobs.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Generator;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.cli.output.OutputFile;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.cli.output.ValueTable;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.input.schema.Field;
import pcsweep.jobs.input.schema.Gaps;
import pcsweep.jobs.input.schema.Part;
import pcsweep.jobs.report.picture.Brightness;
import pcsweep.jobs.report.picture.Mosaic;
import pcsweep.jobs.run.RevivedRun;
import pcsweep.jobs.run.StoredRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "complete",
    description =
        "Fill the gaps in data with a trained network: the values on standard output, and a PNG file.")
final class CompleteCommand implements Runnable {
  private static final int MOST_PICTURED = 16;

  private final Console console;

  @Mixin private final RowsChoice choice = new RowsChoice();

  @Option(
      names = "--mask",
      paramLabel = "FILE",
      description =
          "Shaped like one row of DATA, or like all of it. Where it is white, or 1, there is a gap.")
  private @Nullable String mask;

  @Option(names = "--png", paramLabel = "FILE", description = "Default: <run id>-completed.png.")
  private @Nullable Path png;

  @Option(names = "--format", paramLabel = "FORMAT", description = OutputFormat.HELP)
  private OutputFormat format = OutputFormat.CSV;

  @Mixin private final TrainingDataOptions trainingData = new TrainingDataOptions();

  CompleteCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    StoredRun stored = choice.find();
    Settings settings = stored.evaluatedWith(choice.otherKeys());
    RevivedRun run = trainingData.revive(stored, console);
    Sources sources = new Sources(console, Dataset.class);
    Part part = sources.rowsWithGaps(choice.sourceAmongOtherKeys(), run.spec());
    choice.requireInRange(part.rows(), run);
    if (mask != null) {
      if (run.spec().fields().stream().anyMatch(field -> field.use() == Field.Use.LEVELS)) {
        throw new BadInputException(
            "--mask cannot mark a table that has columns of words; leave the cells empty instead");
      }
      cutGaps(part, sources.rowsWithGaps(Source.of(mask), run.spec()));
    }
    int[] incomplete =
        IntStream.range(0, part.rows().length)
            .filter(row -> Gaps.areIn(part.rows()[row]))
            .toArray();
    if (incomplete.length == 0) {
      throw new BadInputException(
          part.name() + ": has no gaps; leave cells empty, write NaN, or mark gaps with --mask");
    }

    Generator.Completed completed = run.generator(settings).complete(part.rows());
    Path picture = png == null ? Path.of(stored.id() + "-completed.png") : png;
    OutputFile.write(
        picture,
        Mosaic.png(
            beforeAndAfter(part, completed, incomplete),
            stored.examples().scale(),
            Brightness.SHARED));
    ValueTable table =
        ValueTable.ofColumns(List.of(completed.rows()), run.spec()).lead("row", row -> row + 1);
    if (!part.files().isEmpty()) {
      table.lead("file", part.files()::get);
    }
    table.lead("predicted", completed.labels()::get).print(format, console.out());
    console.say(
        String.format(
            Locale.ROOT,
            "Filled the gaps in %,d of %s. Picture: %s",
            incomplete.length,
            Words.count(part.rows().length, "row"),
            picture));
  }

  /**
   * A mask that was drawn or resized has gray edges, so a gap is where it is more than half white.
   */
  private static void cutGaps(Part part, Part masks) {
    if (masks.rows().length != 1 && masks.rows().length != part.rows().length) {
      throw new BadInputException(
          "%s: has %s; give one for all rows, or one for each of the %d"
              .formatted(
                  masks.name(), Words.count(masks.rows().length, "mask"), part.rows().length));
    }
    float white = Rows.largest(List.of(masks.rows()));
    for (int row = 0; row < part.rows().length; row++) {
      float[] marks = masks.rows()[row % masks.rows().length];
      for (int i = 0; i < marks.length; i++) {
        if (marks[i] > white / 2) {
          part.rows()[row][i] = Float.NaN;
        }
      }
    }
  }

  private static List<Sample> beforeAndAfter(
      Part part, Generator.Completed completed, int[] incomplete) {
    // Each kind gets a block of its own. A table's rows are clearer in one, each above its
    // completion.
    String before = part.shape().size() > 1 ? Sample.WITH_GAPS : Sample.COMPLETED;
    List<Sample> samples = new ArrayList<>();
    for (int row : Arrays.copyOf(incomplete, Math.min(MOST_PICTURED, incomplete.length))) {
      String name = String.valueOf(row + 1);
      samples.add(
          new Sample(before, new Tensor(name, part.shape(), part.rows()[row]), Measures.NONE));
      samples.add(
          new Sample(
              Sample.COMPLETED,
              new Tensor(name, part.shape(), completed.rows()[row]),
              Measures.NONE));
    }
    return samples;
  }
}
