package pcsweep.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import pcsweep.jobs.cli.output.OutputFile;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.report.Design;
import pcsweep.jobs.report.Report;
import pcsweep.jobs.run.Spark;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.Views;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Write DIR/report.html, a page that opens offline.")
final class ReportCommand implements Runnable {
  private final Console console;

  @Parameters(index = "0", paramLabel = "DIR", description = "The results folder.")
  private String location;

  @Option(
      names = "--design",
      paramLabel = "ID",
      description = "A design_id, or enough of its start (default: that of the latest launch).")
  private @Nullable String prefix;

  @Option(
      names = "--figures",
      paramLabel = "FOLDER",
      description = "Also write each figure into this folder, as SVG.")
  private @Nullable Path figures;

  @Mixin private final StretchOption stretch = new StretchOption();

  ReportCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    Results results = Results.open(new Folder(location));
    Design design = prefix == null ? Design.latest(results) : Design.find(results, prefix);
    Optional<Path> folder = Optional.ofNullable(figures);
    folder.ifPresent(OutputFile::makeFolder);
    Views.write(results);
    try (Spark spark = new Spark("pcsweep report")) {
      new Report(results, design, stretch.brightness())
          .write(spark.sessionFor(results.folder()), folder.map(this::writerInto), console.out());
    }
  }

  private BiConsumer<String, String> writerInto(Path folder) {
    return (name, svg) -> {
      OutputFile.write(folder.resolve(name), svg.getBytes(UTF_8));
      console.out().println("Figure: " + folder.resolve(name));
    };
  }
}
