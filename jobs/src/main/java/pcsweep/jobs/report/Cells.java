package pcsweep.jobs.report;

import java.util.List;
import pcsweep.core.model.Domain;
import pcsweep.jobs.store.Row;

/** A row's values in the forms that the report works with. */
final class Cells {
  private Cells() {}

  /** NaN stands for NULL. */
  static double[] numbers(Row row, List<String> columns) {
    return columns.stream().mapToDouble(name -> row.number(name).orElse(Double.NaN)).toArray();
  }

  /** Of a column that is never NULL. */
  static long whole(Row row, String column) {
    return (Long) row.find(column).orElseThrow();
  }

  /** As a sweep file would have it; empty for NULL. */
  static String spell(Row row, String column) {
    return row.find(column).map(Domain::spell).orElse("");
  }
}
