package pcsweep.jobs.store.sql;

import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * On small tables, planning stages and compiling code cost Spark more than the work itself. So each
 * table is read as one partition, which needs no shuffle, and queries are interpreted.
 */
final class SmallTables {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "spark.sql.constraintPropagation.enabled", "false",
          "spark.sql.adaptive.enabled", "false",
          "spark.sql.autoBroadcastJoinThreshold", "-1",
          "spark.sql.maxSinglePartitionBytes", String.valueOf(Long.MAX_VALUE),
          "spark.sql.codegen.wholeStage", "false",
          "spark.sql.codegen.factoryMode", "NO_CODEGEN");

  private SmallTables() {}

  /** A new session for such tables. What the user has set for Spark stays. */
  static SparkSession session(SparkSession shared) {
    SparkSession spark = shared.newSession();
    SETTINGS.forEach(
        (key, value) -> spark.conf().set(key, shared.sparkContext().conf().get(key, value)));
    return spark;
  }
}
