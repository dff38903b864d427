package pcsweep.jobs.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.jobs.plan.Halving;
import pcsweep.jobs.store.Row;
import pcsweep.jobs.store.SparkTables;
import pcsweep.jobs.store.Table;

/** The expression by which halving ranks runs, evaluated by Spark SQL. */
record Objective(Halving halving, Model model, SparkSession spark) {
  /** Refuses an expression that Spark cannot make a number of. */
  void check() {
    evaluate(List.of());
  }

  /** The finite values, by run id. */
  Map<String, Double> evaluate(List<Row> runs) {
    List<Column> columns =
        Table.RUNS.columns(model).stream()
            .filter(column -> column.type() != Column.Type.TIME)
            .toList();
    Map<String, Double> scores = new HashMap<>();
    try {
      SparkTables.frame(spark, columns, runs)
          .select(functions.col("run_id"), functions.expr(halving.objective()).cast("double"))
          .collectAsList()
          .stream()
          .filter(row -> !row.isNullAt(1) && Double.isFinite(row.getDouble(1)))
          .forEach(row -> scores.put(row.getString(0), row.getDouble(1)));
    } catch (Exception e) { // Scala throws Spark's checked exceptions undeclared.
      String reason = String.valueOf(e.getMessage()).strip().lines().findFirst().orElse("");
      throw new BadInputException(
          halving.place() + ": the objective cannot be evaluated: " + reason, e);
    }
    return scores;
  }
}
