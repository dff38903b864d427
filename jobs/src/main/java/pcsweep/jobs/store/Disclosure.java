package pcsweep.jobs.store;

import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.DATA_IDS;
import static pcsweep.jobs.store.table.TableColumns.DISCLOSED;
import static pcsweep.jobs.store.table.TableColumns.KIND;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.store.table.DataExamples;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * Whose real rows a folder may show and pass on. The latest launch on a data set decides. Launches
 * of earlier releases did not say, so of their data only the built-in sets are disclosed.
 */
public final class Disclosure {
  private final Set<String> dataIds = new TreeSet<>();
  private final Set<String> declared = new TreeSet<>();
  private final Map<String, String> dataOfRun = new HashMap<>();
  private final List<String> realKinds;

  /** Takes one folder, or several of one model as if they were merged. */
  public Disclosure(Results... folders) {
    realKinds = folders[0].model().realKinds();
    List<Row> launches = new ArrayList<>();
    for (Results results : folders) {
      results.forEach(Table.SWEEPS, List.of(SWEEP_ID, DATA_IDS, DISCLOSED), launches::add);
      results.forEach(Table.RUNS, List.of(DATA_ID, Source.DATASET.column()), this::addRun);
    }
    launches.sort(Comparator.comparing(launch -> launch.get(SWEEP_ID)));
    launches.forEach(this::follow);
  }

  /** Whether a stored sample may be shown. */
  public boolean allows(Row sample) {
    return !realKinds.contains(sample.get(KIND))
        || dataIds.contains(dataOfRun.getOrDefault(sample.get(RUN_ID), ""));
  }

  /** Those of a data set's examples that may be shown. */
  public DataExamples allowed(String dataId, DataExamples examples) {
    return dataIds.contains(dataId) ? examples : examples.withoutReal();
  }

  /**
   * Leaves out the generated samples of each class that is too small to have a mean, since a
   * network can all but copy its rows. The sizes are known only of data that a launch has declared.
   */
  public List<Sample> unrevealing(String dataId, DataExamples examples, List<Sample> samples) {
    if (dataIds.contains(dataId) || !declared.contains(dataId)) {
      return samples;
    }
    Set<String> large = examples.means().stream().map(Tensor::name).collect(toSet());
    return samples.stream()
        .filter(
            sample ->
                large.contains(sample.tensor().name())
                    || !List.of(Sample.CLASS, Sample.DRAWN).contains(sample.kind()))
        .toList();
  }

  /** The disclosed data sets, in order. */
  Set<String> dataIds() {
    return Collections.unmodifiableSet(dataIds);
  }

  /** Lets a row of {@code sweeps} have the last word on its data. */
  void follow(Row launch) {
    launch.find(DATA_IDS).ifPresent(declared::addAll);
    launch.find(DATA_IDS).ifPresent(ids -> ids.forEach(dataIds::remove));
    launch.find(DISCLOSED).ifPresent(dataIds::addAll);
  }

  private void addRun(Row run) {
    dataOfRun.put(run.get(RUN_ID), run.get(DATA_ID));
    if (new Source(run.settings(List.of(Source.DATASET))).isBuiltIn()) {
      dataIds.add(run.get(DATA_ID));
    }
  }
}
