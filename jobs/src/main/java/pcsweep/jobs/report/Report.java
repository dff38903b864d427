package pcsweep.jobs.report;

import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.report.picture.Braille;
import pcsweep.jobs.report.picture.Brightness;
import pcsweep.jobs.report.render.FigureFiles;
import pcsweep.jobs.report.render.Page;
import pcsweep.jobs.store.DerivedFile;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.DesignViews;

/** The page about one design, {@code report.html} beside the tables. */
public final class Report {
  private static final String TOO_FAINT =
      "Too faint to sketch; report --stretch shows the pattern.";

  private final Results results;
  private final Design design;
  private final Brightness brightness;
  private final DerivedFile file;
  private final String stamp;

  public Report(Results results, Design design, Brightness brightness) {
    this.results = results;
    this.design = design;
    this.brightness = brightness;
    file = new DerivedFile(results, DerivedFile.REPORT);
    stamp =
        file.source()
            .add(design.id())
            .add(brightness.name())
            .add(String.valueOf(Report.class.getPackage().getImplementationVersion()))
            .id();
  }

  /** As {@link #write}, but starts Spark only if the page that is there is out of date. */
  public void refresh(Supplier<SparkSession> spark, PrintStream out) {
    if (file.bears(stamp)) {
      announce(out);
    } else {
      write(spark.get(), Optional.empty(), out);
    }
  }

  /**
   * Also prints its first samples if they are images, what may mislead, and where the page is.
   *
   * @param figures takes the name and the text of an SVG file for each of the page's figures
   */
  public void write(
      SparkSession spark, Optional<BiConsumer<String, String>> figures, PrintStream out) {
    DesignViews views = new DesignViews(spark, results, design.id());
    // The longest query runs while the driver reads. A new thread inherits Spark's class loader.
    CompletableFuture<List<String>> reversals =
        CompletableFuture.supplyAsync(
            () -> Reversals.of(views, results.model().outputs()), task -> new Thread(task).start());
    Findings findings = Findings.of(views, results, design, brightness);
    String json = findings.json();
    file.write(Page.html(design.name(), json, stamp));
    sketch(findings, out);
    reversals.join().forEach(line -> out.println(Words.printable(line)));
    Optional.ofNullable(findings.header().standIn()).ifPresent(out::println);
    announce(out);
    figures.ifPresent(files -> FigureFiles.draw(json).forEach(files));
  }

  private void announce(PrintStream out) {
    out.println("Report: " + file.location());
  }

  private void sketch(Findings findings, PrintStream out) {
    for (Gallery.Entry entry : findings.gallery().entries()) {
      List<String> lines = findings.pictures().sketch(entry.run());
      if (!lines.isEmpty()) {
        out.println("\n" + Words.printable(entry.caption()) + ":");
        boolean faint = brightness == Brightness.SHARED && Braille.isBlank(lines);
        (faint ? List.of(TOO_FAINT) : lines).forEach(out::println);
      }
    }
  }
}
