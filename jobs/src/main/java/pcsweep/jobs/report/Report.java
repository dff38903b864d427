package pcsweep.jobs.report;

import java.io.PrintStream;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import pcsweep.jobs.store.DerivedFile;
import pcsweep.jobs.store.DesignViews;
import pcsweep.jobs.store.Results;

/** The page about one design, {@code report.html} beside the tables. */
public final class Report {
  private final Results results;
  private final Design design;
  private final DerivedFile file;
  private final String stamp;

  public Report(Results results, Design design) {
    this.results = results;
    this.design = design;
    file = new DerivedFile(results, "report.html");
    stamp =
        file.source()
            .add(design.id())
            .add(results.folder().toString())
            .add(String.valueOf(Report.class.getPackage().getImplementationVersion()))
            .id();
  }

  /** As {@link #write}, but starts Spark only if the page that is there is out of date. */
  public void refresh(Supplier<SparkSession> spark, PrintStream out) {
    if (file.bears(stamp)) {
      announce(out);
    } else {
      write(spark.get(), out);
    }
  }

  /** Also prints where the page is and, if they are images, its first samples. */
  public void write(SparkSession spark, PrintStream out) {
    Findings findings = Findings.of(new DesignViews(spark, results, design.id()), results, design);
    file.write(Page.html(findings, stamp));
    sketch(findings, out);
    announce(out);
  }

  private void announce(PrintStream out) {
    out.println("Report: " + file.location());
  }

  private static void sketch(Findings findings, PrintStream out) {
    for (Gallery.Entry entry : findings.gallery().entries()) {
      List<Tile> tiles = findings.details().tiles(entry.run());
      if (!tiles.isEmpty()) {
        out.println("\n" + entry.caption().replaceAll("\\p{Cc}", " ") + ":");
        Braille.lines(tiles).forEach(out::println);
      }
    }
  }
}
