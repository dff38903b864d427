package pcsweep.jobs.cli.output;

import static java.util.stream.Collectors.toSet;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import pcsweep.core.model.Column;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/** Each score of a setting, averaged over its seeds. */
public final class Means {
  private Means() {}

  /** Prints nothing unless the plan is one setting with several seeds. */
  public static void print(Plan plan, Results results, PrintStream out) {
    List<Run> runs = plan.runs();
    if (runs.size() < 2 || runs.stream().map(Run::settingId).distinct().count() > 1) {
      return;
    }
    List<Row> rows = results.rows(Table.RUNS, runs.stream().map(Run::id).collect(toSet()));
    List<List<?>> lines = new ArrayList<>();
    for (Column<Double> score : results.model().outputs().scores()) {
      double[] values =
          rows.stream()
              .flatMap(row -> row.find(score).stream())
              .mapToDouble(value -> value)
              .toArray();
      if (values.length > 1) {
        double mean = StatUtils.mean(values);
        double margin =
            new TDistribution(values.length - 1).inverseCumulativeProbability(0.975)
                * Math.sqrt(StatUtils.variance(values) / values.length);
        lines.add(List.of(score.name(), mean, mean - margin, mean + margin, values.length));
      }
    }
    out.println("Means over the seeds, with 95% intervals:");
    OutputFormat.TABLE.print(
        List.of("score", "mean", "low", "high", "seeds"), lines.iterator(), out);
    out.println();
  }
}
