package pcsweep.jobs.store;

import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import pcsweep.core.model.Column;

/** Stored tables as Spark sees them. */
public final class SparkTables {
  private SparkTables() {}

  /** A table's committed files, with each run once. */
  public static Dataset<org.apache.spark.sql.Row> read(
      SparkSession spark, Results results, Table table) {
    StructType schema = schema(table.columns(results.model()));
    List<Results.Part> parts = results.parts(table);
    Dataset<org.apache.spark.sql.Row> rows =
        read(spark, schema, parts.stream().filter(part -> part.repeats().isEmpty()).toList());
    for (Results.Part part : parts) {
      if (!part.repeats().isEmpty()) {
        var repeated = functions.col("run_id").isin(part.repeats().toArray());
        rows = rows.union(read(spark, schema, List.of(part)).where(functions.not(repeated)));
      }
    }
    return rows;
  }

  /** Rows from the driver, for executors that cannot see its disk. Not for times or floats. */
  public static Dataset<org.apache.spark.sql.Row> frame(
      SparkSession spark, List<Column> columns, List<Row> rows) {
    return spark.createDataFrame(
        rows.stream()
            .map(
                row ->
                    RowFactory.create(
                        columns.stream().map(c -> row.find(c.name()).orElse(null)).toArray()))
            .toList(),
        schema(columns));
  }

  private static Dataset<org.apache.spark.sql.Row> read(
      SparkSession spark, StructType schema, List<Results.Part> parts) {
    return spark
        .read()
        .schema(schema)
        .parquet(parts.stream().map(part -> glob(part.path())).toArray(String[]::new));
  }

  /** Spark reads each path as a glob; this one matches only the path. */
  static String glob(Path path) {
    return path.toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  static StructType schema(List<Column> columns) {
    return DataTypes.createStructType(
        columns.stream()
            .map(column -> DataTypes.createStructField(column.name(), type(column.type()), true))
            .toArray(StructField[]::new));
  }

  static DataType type(Column.Type type) {
    return switch (type) {
      case TEXT -> DataTypes.StringType;
      case FLAG -> DataTypes.BooleanType;
      case WHOLE -> DataTypes.LongType;
      case REAL -> DataTypes.DoubleType;
      case TIME -> DataTypes.TimestampType;
      case TEXTS -> DataTypes.createArrayType(DataTypes.StringType);
      case TEXT_LISTS -> DataTypes.createArrayType(type(Column.Type.TEXTS));
      case WHOLES -> DataTypes.createArrayType(DataTypes.LongType);
      case REALS -> DataTypes.createArrayType(DataTypes.DoubleType);
      case FLOATS -> DataTypes.createArrayType(DataTypes.FloatType);
    };
  }
}
