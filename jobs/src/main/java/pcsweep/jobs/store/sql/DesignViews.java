package pcsweep.jobs.store.sql;

import static org.apache.spark.sql.functions.col;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.FirstRelease;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Schema;
import pcsweep.jobs.store.table.Table;

/** The tables and views, as if the folder held only one design. Threads may share it. */
public final class DesignViews {

  /** Up to this many runs make {@link SmallTables}. */
  private static final int FEW_RUNS = 5000;

  private final SparkSession spark;
  private final Views views;
  private final Model model;

  public DesignViews(SparkSession shared, Results results, String designId) {
    boolean few = results.runIds().size() <= FEW_RUNS;
    spark = few ? SmallTables.session(shared) : shared.newSession();
    spark.conf().set("spark.sql.constraintPropagation.enabled", false);
    views = new Views(spark, results, few);
    model = results.model();
    views.substitute(
        Table.SWEEPS, views.read(Table.SWEEPS).where(col("design_id").equalTo(designId)));
    views.substitute(
        Table.POINTS, views.read(Table.POINTS).join(spark.table("sweeps"), "sweep_id", "semi"));
    // Computed once, and without its plan, which every later query would otherwise carry.
    var grid = select("TABLE grid").localCheckpoint();
    (few ? grid.coalesce(1) : grid).createOrReplaceTempView("grid");
    views.substitute(
        Table.RUNS, views.read(Table.RUNS).join(spark.table("grid"), "run_id", "semi"));
  }

  /** The condition that a column is one of some ids, which are hashes and so need no escaping. */
  public static String among(String column, Collection<String> ids) {
    return "(%s IN ('%s'))".formatted(column, String.join("', '", ids));
  }

  /** Streams a query's rows, with values of the types that {@link Results} gives. */
  public void forEach(String sql, Consumer<Row> consumer) {
    Dataset<org.apache.spark.sql.Row> answer = select(sql);
    Schema schema = schemaOf(answer.schema());
    answer.toLocalIterator().forEachRemaining(row -> consumer.accept(convert(row, schema)));
  }

  public List<Row> rows(String sql) {
    Dataset<org.apache.spark.sql.Row> answer = select(sql);
    Schema schema = schemaOf(answer.schema());
    return answer.collectAsList().stream().map(row -> convert(row, schema)).toList();
  }

  private synchronized Dataset<org.apache.spark.sql.Row> select(String sql) {
    views.defineFor(sql);
    return spark.sql(sql);
  }

  private static Schema schemaOf(StructType answer) {
    return new Schema(
        "the answer to a query",
        Stream.of(answer.fields())
            .<Column<?>>map(field -> Column.of(field.name(), typeOf(field), ""))
            .toList());
  }

  private static Column.Type typeOf(StructField field) {
    String stored =
        (field.dataType().equals(DataTypes.IntegerType) ? DataTypes.LongType : field.dataType())
            .sql();
    return Stream.of(Column.Type.values())
        .filter(type -> SparkTables.type(type).sql().equals(stored))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no column can hold " + field));
  }

  private Row convert(org.apache.spark.sql.Row from, Schema schema) {
    Row row = new Row(schema);
    for (int i = 0; i < from.size(); i++) {
      Column<?> column = schema.columns().get(i);
      row.putChecked(
          column,
          from.isNullAt(i)
              ? null
              : switch (column.type()) {
                case WHOLE -> from.<Number>getAs(i).longValue();
                case FLOATS -> ArrayUtils.toPrimitive(from.<Float>getList(i).toArray(Float[]::new));
                default -> PlainValues.of(from.get(i), SparkTables.type(column.type()));
              });
    }
    return FirstRelease.completed(row, model);
  }
}
