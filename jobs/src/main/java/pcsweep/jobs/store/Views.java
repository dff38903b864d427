package pcsweep.jobs.store;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** Gives Spark SQL the names of a folder's tables and views. */
public final class Views {
  /** Every table and view. */
  public static final List<String> NAMES =
      Stream.concat(
              Stream.of(Table.values()).map(Table::title),
              Stream.of(View.values()).map(View::title))
          .toList();

  private final SparkSession spark;
  private final Results results;
  private final Set<String> defined = new HashSet<>();

  public Views(SparkSession spark, Results results) {
    this.spark = spark;
    this.results = results;
  }

  /** Writes {@code views.sql}, which defines the same names in any Spark session. */
  public static String write(Results results) {
    return results
        .folder()
        .writeText(
            "views.sql",
            Stream.concat(
                    Stream.of(Table.values()).map(table -> statement(table, results)),
                    Stream.of(View.values()).map(view -> view.statement(results.model())))
                .collect(joining(";\n\n", "", ";\n")));
  }

  /** Defines the tables and views that some SQL names, and those that they read. */
  public void defineFor(String sql) {
    Set<String> words = new HashSet<>(Arrays.asList(sql.toLowerCase(Locale.ROOT).split("\\W+")));
    for (Table table : Table.values()) {
      if (words.contains(table.title()) && !defined.contains(table.title())) {
        substitute(table, SparkTables.read(spark, results, table));
      }
    }
    for (View view : View.values()) {
      if (words.contains(view.title()) && defined.add(view.title())) {
        String statement = view.statement(results.model());
        defineFor(statement.replaceAll("--.*", ""));
        spark.sql(statement);
      }
    }
  }

  /** Makes some rows stand for a table, in the views that are defined from now on. */
  void substitute(Table table, Dataset<org.apache.spark.sql.Row> rows) {
    defined.add(table.title());
    rows.createOrReplaceTempView(table.title());
  }

  private static String statement(Table table, Results results) {
    // Unicode escapes keep quotes, semicolons and variables in a path from being read as SQL.
    String path =
        SparkTables.glob(results.folder().child(table.title()))
            .chars()
            .mapToObj(
                c ->
                    c < ' ' || "'\\;$".indexOf(c) >= 0
                        ? "\\u%04x".formatted(c)
                        : Character.toString(c))
            .collect(joining());
    return "CREATE OR REPLACE TEMP VIEW %s (%s)\nUSING parquet OPTIONS (path '%s')"
        .formatted(table.title(), SparkTables.schema(table.columns(results.model())).toDDL(), path);
  }
}
