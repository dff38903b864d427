package pcsweep.jobs.store.sql;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Table;

/** Gives Spark SQL the names of a folder's tables and views. */
public final class Views {
  /** Every table and view. */
  public static final List<String> NAMES =
      Stream.concat(
              Stream.of(Table.values()).map(Table::title),
              Stream.of(View.values()).map(View::title))
          .toList();

  /** A view's own list of columns. Those of its steps are indented. */
  private static final Pattern OUTER_SELECT = Pattern.compile("(?ms)^SELECT (.*?)^FROM ");

  /** The word that ends an item of such a list, unless it is within brackets. */
  private static final Pattern ITEM_NAME = Pattern.compile("(\\w+)\\s*(?:,|$)(?![^(]*\\))");

  private final SparkSession spark;
  private final Results results;
  private final boolean small;
  private final Set<String> defined = new HashSet<>();

  public Views(SparkSession spark, Results results) {
    this(spark, results, false);
  }

  /** Takes whether they are {@link SmallTables}. */
  Views(SparkSession spark, Results results, boolean small) {
    this.spark = spark;
    this.results = results;
    this.small = small;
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

  /**
   * The name of every column of a model's tables and views. It reads the views' text, since Spark
   * takes many seconds to analyze them all.
   */
  public static Set<String> columnNames(Model model) {
    Set<String> names = new HashSet<>();
    for (Table table : Table.values()) {
      table.schema(model).columns().forEach(column -> names.add(column.name()));
    }
    for (View view : View.values()) {
      OUTER_SELECT
          .matcher(view.statement(model))
          .results()
          .flatMap(select -> ITEM_NAME.matcher(select.group(1)).results())
          .forEach(item -> names.add(item.group(1)));
    }
    return names;
  }

  /** The size of the files that some SQL reads, directly or through views. */
  static long bytesRead(String sql, Results results) {
    Set<String> names = namesIn(sql, results.model());
    return Stream.of(Table.values())
        .filter(table -> names.contains(table.title()))
        .mapToLong(results::bytes)
        .sum();
  }

  /** Defines the tables and views that some SQL names, and those that they read. */
  public void defineFor(String sql) {
    Set<String> names = namesIn(sql, results.model());
    for (Table table : Table.values()) {
      if (names.contains(table.title()) && !defined.contains(table.title())) {
        substitute(table, read(table));
      }
    }
    for (View view : View.values()) {
      if (names.contains(view.title()) && defined.add(view.title())) {
        spark.sql(view.statement(results.model()));
      }
    }
  }

  Dataset<org.apache.spark.sql.Row> read(Table table) {
    var rows = SparkTables.read(spark, results, table);
    return small ? rows.coalesce(1) : rows;
  }

  /** Makes some rows stand for a table, in the views that are defined from now on. */
  void substitute(Table table, Dataset<org.apache.spark.sql.Row> rows) {
    defined.add(table.title());
    rows.createOrReplaceTempView(table.title());
  }

  /** The words of some SQL, and of the views that it needs. A view reads only those before it. */
  private static Set<String> namesIn(String sql, Model model) {
    Set<String> names = new HashSet<>(words(sql));
    View[] views = View.values();
    for (int i = views.length - 1; i >= 0; i--) {
      if (names.contains(views[i].title())) {
        names.addAll(words(views[i].statement(model).replaceAll("--.*", "")));
      }
    }
    return names;
  }

  private static List<String> words(String sql) {
    return Arrays.asList(sql.toLowerCase(Locale.ROOT).split("\\W+"));
  }

  /** An older folder lacks the newer tables, which then have no rows. */
  private static String statement(Table table, Results results) {
    List<Column<?>> columns = table.schema(results.model()).columns();
    String create = "CREATE OR REPLACE TEMP VIEW ";
    if (results.folder().list(table).isEmpty()) {
      return create
          + table.title()
          + " AS SELECT "
          + columns.stream()
              .map(
                  column ->
                      "CAST(NULL AS %s) AS `%s`"
                          .formatted(SparkTables.type(column.type()).sql(), column.name()))
              .collect(joining(", "))
          + " WHERE false";
    }
    String files = table.holdsParameters() ? "stored_" + table.title() : table.title();
    String options =
        SparkTables.OPTIONS.entrySet().stream()
            .map(option -> ", '%s' '%s'".formatted(option.getKey(), option.getValue()))
            .collect(joining());
    String stored =
        "%s%s (%s)\nUSING parquet OPTIONS (path %s%s)"
            .formatted(
                create,
                files,
                SparkTables.schema(columns).toDDL(),
                SparkTables.literal(results.folder().child(table.title())),
                options);
    return table.holdsParameters()
        ? "%s;\n\n%s%s AS\nSELECT %s FROM %s"
            .formatted(
                stored,
                create,
                table.title(),
                String.join(", ", SparkTables.selection(table, results.model())),
                files)
        : stored;
  }
}
