package pcsweep.bench;

import java.io.IOException;
import org.apache.spark.sql.SparkSession;

/** The least that a query can cost: starts Spark and reads one Parquet file. */
public final class BareSpark {
  private BareSpark() {}

  public static void main(String[] args) throws IOException {
    try (SparkSession spark =
        SparkSession.builder().master("local[*]").config("spark.ui.enabled", false).getOrCreate()) {
      System.out.println(spark.read().parquet(args[0]).collectAsList().size());
    }
  }
}
