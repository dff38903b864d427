package pcsweep.jobs.run;

import static java.util.stream.Collectors.toMap;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;
import pcsweep.core.BadInputException;
import pcsweep.core.Seeds;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.core.model.Warning;
import pcsweep.jobs.plan.Goal;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.search.Mark;
import pcsweep.jobs.store.sql.SparkTables;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.RunRows;
import pcsweep.jobs.store.table.Schema;
import pcsweep.jobs.store.table.Table;

/** The expressions by which a search or halving ranks runs, evaluated by Spark SQL. */
public record Objective(Goal goal, Model model, SparkSession spark) {
  /** Enough made-up runs that an objective with conditions on the scores meets them in some. */
  private static final int PROBES = 2000;

  /** The objective of a plan that has a goal, once it is known to be usable. */
  public static Optional<Objective> checked(Plan plan, Spark spark) {
    Optional<Objective> objective =
        plan.sweep().goal().map(goal -> new Objective(goal, plan.sweep().model(), spark.session()));
    objective.ifPresent(found -> found.check(plan.runs()));
    return objective;
  }

  /** By run id. */
  Map<String, Mark> marks(List<Row> runs) {
    Map<String, List<Double>> values =
        runs.isEmpty() ? Map.of() : evaluate(goal.objectives(), runs);
    return runs.stream()
        .collect(
            toMap(
                run -> run.get(RUN_ID),
                run ->
                    new Mark(
                        values.getOrDefault(run.get(RUN_ID), List.of()),
                        !RunRows.warnsOf(run, Warning.NOT_LEARNED))));
  }

  /** Refuses an expression that Spark cannot make a number of, whatever the runs will score. */
  private void check(List<Run> runs) {
    RandomGenerator random = Seeds.stream(0, "probes");
    Schema schema = Table.RUNS.schema(model);
    List<Row> probes = new ArrayList<>();
    Set<String> absent = new TreeSet<>();
    for (int i = 0; i < PROBES; i++) {
      Run run = runs.get((int) ((long) i * runs.size() / PROBES));
      List<Column<Double>> lacking = model.absentScores(run.settings(), run.data());
      lacking.forEach(score -> absent.add(score.name()));
      probes.add(probe(schema, run, lacking, random));
    }
    for (String objective : goal.objectives()) {
      if (evaluate(List.of(objective), probes).isEmpty()) {
        absent.removeIf(score -> !StringUtils.toRootLowerCase(objective).contains(score));
        throw new BadInputException(
            goal.place()
                + ": the objective would be NULL for every run"
                + (absent.isEmpty()
                    ? ""
                    : ", since these settings give no " + String.join(" and no ", absent)));
      }
    }
  }

  /** A row that the run might leave, with most scores between 0 and 1 and some of any size. */
  private Row probe(Schema schema, Run run, List<Column<Double>> absent, RandomGenerator random) {
    Row row = new Row(schema);
    List<Column<?>> parameters = Table.parameters(model);
    for (Column<?> column : schema.columns()) {
      if (!absent.contains(column) && !parameters.contains(column)) {
        double number =
            random.nextInt(4) > 0 ? random.nextDouble() : Math.sinh(3 * random.nextGaussian());
        row.putChecked(
            column,
            switch (column.type()) {
              case REAL -> number;
              case WHOLE -> 1L + random.nextInt(100);
              case TEXT -> "ok";
              case TEXTS -> List.of();
              default -> null;
            });
      }
    }
    return RunRows.putParameters(row, model, run);
  }

  /** By run id, for the runs whose values are all finite. */
  private Map<String, List<Double>> evaluate(List<String> objectives, List<Row> runs) {
    List<Column<?>> columns =
        Table.RUNS.schema(model).columns().stream()
            .filter(column -> column.type() != Column.Type.TIME)
            .toList();
    Map<String, List<Double>> scores = new HashMap<>();
    try {
      var values =
          objectives.stream()
              .map(objective -> functions.expr(objective).cast("double"))
              .toArray(org.apache.spark.sql.Column[]::new);
      for (var row :
          SparkTables.frame(spark, columns, runs)
              .select(functions.col("run_id"), functions.array(values))
              .collectAsList()) {
        List<@Nullable Double> found = row.getList(1);
        if (found.stream().allMatch(value -> value != null && Double.isFinite(value))) {
          scores.put(row.getString(0), List.copyOf(found));
        }
      }
    } catch (Exception e) { // Scala throws Spark's checked exceptions undeclared.
      String reason = String.valueOf(e.getMessage()).strip().lines().findFirst().orElse("");
      throw new BadInputException(
          goal.place() + ": the objective cannot be evaluated: " + reason, e);
    }
    return scores;
  }
}
