package pcsweep.jobs.store;

import static pcsweep.jobs.store.table.TableColumns.CLEAN;
import static pcsweep.jobs.store.table.TableColumns.COMMIT;
import static pcsweep.jobs.store.table.TableColumns.COUNT;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.ENCODING_ID;
import static pcsweep.jobs.store.table.TableColumns.EPOCH;
import static pcsweep.jobs.store.table.TableColumns.FAILED_AT;
import static pcsweep.jobs.store.table.TableColumns.FINISHED_AT;
import static pcsweep.jobs.store.table.TableColumns.HOST;
import static pcsweep.jobs.store.table.TableColumns.JVM;
import static pcsweep.jobs.store.table.TableColumns.LABEL;
import static pcsweep.jobs.store.table.TableColumns.MESSAGE;
import static pcsweep.jobs.store.table.TableColumns.NAME;
import static pcsweep.jobs.store.table.TableColumns.PART;
import static pcsweep.jobs.store.table.TableColumns.PREDICTED;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SETTING_ID;
import static pcsweep.jobs.store.table.TableColumns.TRAIN_SECONDS;
import static pcsweep.jobs.store.table.TableColumns.VERSION;
import static pcsweep.jobs.store.table.TableColumns.WARNINGS;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Model;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Warning;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.RunIds;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.RunRows;
import pcsweep.jobs.store.table.Schema;
import pcsweep.jobs.store.table.Table;

/** The rows of finished and failed runs that wait for a commit. */
final class Batch {
  /** About what a value costs in a {@link Row}. */
  private static final int BYTES_PER_VALUE = 64;

  private final Model model;
  private final RunIds ids;
  private final Map<Table, List<Row>> rows = new EnumMap<>(Table.class);
  private final Map<Table, Schema> schemas = new EnumMap<>(Table.class);
  private long bytes;

  Batch(Model model) {
    this.model = model;
    ids = new RunIds(model);
  }

  List<Row> rows(Table table) {
    return rows.getOrDefault(table, List.of());
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /** Roughly the heap that the rows take. */
  long bytes() {
    return bytes;
  }

  /**
   * Returns the row that holds its parameters and scores.
   *
   * @param disclosed whether to keep the samples that show real data
   */
  Row addRun(Run run, Outcome.Finished outcome, boolean disclosed) {
    Result result = outcome.result();
    Row row =
        RunRows.putStatus(parameters(Table.RUNS, run), result.status())
            .put(WARNINGS, Warning.words(result.warnings()))
            .putAll(result.measures())
            .put(TRAIN_SECONDS, result.trainSeconds())
            .put(SETTING_ID, run.settingId())
            .put(VERSION, Build.THIS.version())
            .put(COMMIT, Build.THIS.commit())
            .put(CLEAN, Build.THIS.clean())
            .put(JVM, outcome.stamp().jvm())
            .put(HOST, outcome.stamp().host())
            .put(DATA_ID, run.data().id())
            .put(ENCODING_ID, ids.encodingId(run).orElse(null))
            .put(FINISHED_AT, outcome.stamp().time());
    long epoch = 0;
    for (Measures values : result.epochs()) {
      add(Table.EPOCHS, run).put(EPOCH, ++epoch).putAll(values);
    }
    for (Sample sample : result.samples()) {
      if (disclosed || !model.realKinds().contains(sample.kind())) {
        RunRows.putSample(addFor(sample.tensor(), Table.SAMPLES, run), sample);
      }
    }
    for (Result.Count count : result.confusion()) {
      add(Table.CONFUSION, run)
          .put(PART, count.part())
          .put(LABEL, count.label())
          .put(PREDICTED, count.predicted())
          .put(COUNT, count.count());
    }
    return row;
  }

  void addWeights(Run run, List<Tensor> weights) {
    weights.forEach(tensor -> addFor(tensor, Table.WEIGHTS, run).putTensor(NAME, tensor));
  }

  void addFailure(Run run, Outcome.Failed outcome) {
    parameters(Table.FAILURES, run)
        .put(MESSAGE, outcome.message())
        .put(HOST, outcome.stamp().host())
        .put(FAILED_AT, outcome.stamp().time());
  }

  private Row parameters(Table table, Run run) {
    bytes += 2L * BYTES_PER_VALUE * model.parameters().size();
    return RunRows.putParameters(add(table, run), model, run);
  }

  private Row addFor(Tensor tensor, Table table, Run run) {
    bytes += (long) Float.BYTES * tensor.values().length;
    return add(table, run);
  }

  private Row add(Table table, Run run) {
    Row row =
        new Row(schemas.computeIfAbsent(table, first -> table.schema(model))).put(RUN_ID, run.id());
    rows.computeIfAbsent(table, empty -> new ArrayList<>()).add(row);
    bytes += 8L * BYTES_PER_VALUE;
    return row;
  }
}
