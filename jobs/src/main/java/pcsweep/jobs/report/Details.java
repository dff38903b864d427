package pcsweep.jobs.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.MESSAGE;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Column;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * How a run's training went.
 *
 * @param message says why it diverged, if it did
 * @param curves the columns of {@code epochs}
 */
record Details(@Nullable String message, Map<String, double[]> curves) {
  private static final int MOST_CURVE_POINTS = 60;

  /** By run id. Takes rows of {@code runs}. */
  static Map<String, Details> read(Results results, List<Row> runs) {
    Map<String, List<Row>> epochs =
        results
            .rows(Table.EPOCHS, runs.stream().map(run -> run.get(RUN_ID)).collect(toSet()))
            .stream()
            .collect(groupingBy(epoch -> epoch.get(RUN_ID)));
    List<Column<?>> columns = Table.EPOCHS.schema(results.model()).columns();
    Map<String, Details> byRun = new TreeMap<>();
    for (Row run : runs) {
      List<Row> its = epochs.getOrDefault(run.get(RUN_ID), List.of());
      byRun.put(run.get(RUN_ID), new Details(run.find(MESSAGE).orElse(null), curves(columns, its)));
    }
    return byRun;
  }

  private static Map<String, double[]> curves(List<Column<?>> columns, List<Row> epochs) {
    List<Row> shown = Spread.evenly(epochs, MOST_CURVE_POINTS);
    Map<String, double[]> curves = new LinkedHashMap<>();
    for (Column<?> column : columns) {
      String name = column.name();
      if (shown.stream().anyMatch(row -> row.find(name).orElse(null) instanceof Number)) {
        curves.put(name, shown.stream().mapToDouble(row -> RowValues.number(row, name)).toArray());
      }
    }
    return curves;
  }
}
