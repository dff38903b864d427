package pcsweep.jobs.report;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static pcsweep.jobs.store.table.TableColumns.COUNT;
import static pcsweep.jobs.store.table.TableColumns.LABEL;
import static pcsweep.jobs.store.table.TableColumns.PART;
import static pcsweep.jobs.store.table.TableColumns.PREDICTED;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/** The confusion matrices of as many runs as the page has room for. */
final class Confusions {

  private static final int MOST_ROWS = 100_000;
  private static final int MOST_CLASSES = 40;

  /** The counts are by true class and then by predicted one; none if the classes are too many. */
  record Counts(List<String> labels, long[][] counts) {}

  private Confusions() {}

  /** By run and part of the data. Takes runs in the order of their claim to room. */
  static Map<String, Map<String, Counts>> read(Results results, List<String> runs) {
    int each = results.rows(Table.CONFUSION, first(runs, 1)).size();
    int affordable = Math.max(1, MOST_ROWS / Math.max(1, each));
    return results.rows(Table.CONFUSION, first(runs, affordable)).stream()
        .collect(
            groupingBy(
                row -> row.get(RUN_ID),
                TreeMap::new,
                groupingBy(row -> row.get(PART), collectingAndThen(toList(), Confusions::counts))));
  }

  private static Set<String> first(List<String> runs, int count) {
    return Set.copyOf(runs.subList(0, Math.min(count, runs.size())));
  }

  private static Counts counts(List<Row> rows) {
    Numbering<String> labels =
        Numbering.of(
            Stream.of(LABEL, PREDICTED)
                .flatMap(column -> rows.stream().map(row -> row.get(column)))
                .toList());
    int classes = labels.values().size();
    if (classes > MOST_CLASSES) {
      return new Counts(List.of(), new long[0][]);
    }
    long[][] counts = new long[classes][classes];
    for (Row row : rows) {
      counts[labels.number(row.get(LABEL))][labels.number(row.get(PREDICTED))] = row.get(COUNT);
    }
    return new Counts(labels.values(), counts);
  }
}
