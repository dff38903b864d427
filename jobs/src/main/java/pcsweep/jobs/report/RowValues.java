package pcsweep.jobs.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Pattern;
import pcsweep.core.model.Column;
import pcsweep.core.model.Domain;
import pcsweep.jobs.store.table.Row;

/** A row's values in the forms that the report works with. */
final class RowValues {
  private static final Pattern LONG_NUMBER = Pattern.compile("-?\\d+\\.\\d{6,}");
  private static final MathContext BRIEF_DIGITS = new MathContext(4);

  private RowValues() {}

  /** Of real or whole columns. NaN stands for NULL. */
  static double[] numbers(Row row, List<String> columns) {
    return columns.stream().mapToDouble(name -> number(row, name)).toArray();
  }

  static double number(Row row, String column) {
    return row.find(column).map(value -> ((Number) value).doubleValue()).orElse(Double.NaN);
  }

  /** Of a query's column that is never NULL. */
  static long whole(Row row, String column) {
    return row.get(Column.whole(column, ""));
  }

  /** Of a query's column that is never NULL. */
  static String text(Row row, String column) {
    return row.get(Column.text(column, ""));
  }

  /** Of a query's column that is never NULL. */
  static boolean flag(Row row, String column) {
    return row.get(Column.flag(column, ""));
  }

  /** A value from a range has twelve digits, and only a command that repeats a run needs them. */
  static String brief(String value) {
    return LONG_NUMBER.matcher(value).matches()
        ? new BigDecimal(value).round(BRIEF_DIGITS).stripTrailingZeros().toPlainString()
        : value;
  }

  /** As a sweep file would have it; empty for NULL, and for a key that no column holds. */
  static String spell(Row row, String column) {
    return row.schema().has(column) ? row.find(column).map(Domain::spell).orElse("") : "";
  }
}
