package pcsweep.jobs;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a results folder as it is, with a reader that shares no code with ours. */
public final class DuckDb {
  private DuckDb() {}

  /** The rows of a query, each joined with "|". A table's name in braces stands for its files. */
  public static List<String> query(Path folder, String query) {
    String sql = query.replaceAll("\\{(\\w+)}", "read_parquet('" + folder + "/$1/*.parquet')");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        List<String> cells = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          cells.add(String.valueOf(rows.getString(i)));
        }
        lines.add(String.join("|", cells));
      }
      return lines;
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  /** All that a sweep of networks stored, but for where and when. */
  public static List<String> science(Path folder) {
    return Stream.of(
            "* EXCLUDE (train_seconds, jvm, host, finished_at, version, dataset) FROM {runs}",
            "* EXCLUDE (seconds) FROM {epochs}",
            "* FROM {samples}")
        .flatMap(select -> query(folder, "SELECT " + select + " ORDER BY ALL").stream())
        .toList();
  }
}
