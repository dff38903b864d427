package pcsweep.jobs.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.COMMIT;
import static pcsweep.jobs.store.table.TableColumns.DATASET;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.DATA_IDS;
import static pcsweep.jobs.store.table.TableColumns.DISCLOSED;
import static pcsweep.jobs.store.table.TableColumns.KIND;
import static pcsweep.jobs.store.table.TableColumns.LABEL;
import static pcsweep.jobs.store.table.TableColumns.NAME;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import pcsweep.core.data.ClassSummary;
import pcsweep.core.data.Data;
import pcsweep.core.data.Dataset;
import pcsweep.core.model.Model;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.store.parquet.ParquetInput;
import pcsweep.jobs.store.table.DataExamples;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.RunRows;
import pcsweep.jobs.store.table.Schema;
import pcsweep.jobs.store.table.Table;

/**
 * Makes {@code examples} and {@code samples} follow a launch's {@code keep_examples}, without
 * training. Stored real rows are removed only if the key is set to false, and not if it is left
 * out. The caller holds the folder's {@link FolderLock}.
 */
final class ExampleKeeper {
  private final Results results;
  private final Model model;
  private final TableFiles tableFiles;
  private final Map<String, Data> dataById = new TreeMap<>();
  private final Set<String> disclosed = new TreeSet<>();

  /** The ids of the data about which the launch decides. */
  private final Set<String> decided = new TreeSet<>();

  private final boolean keeps;
  private final boolean removes;
  private final List<String> news = new ArrayList<>();

  ExampleKeeper(Results results, Plan plan) {
    this.results = results;
    model = results.model();
    tableFiles = new TableFiles(results.folder(), model);
    List<Run> runs = plan.points().stream().map(Plan.Point::run).toList();
    for (Run run : runs) {
      dataById.put(run.data().id(), run.data());
      if (run.origin().disclosesData()) {
        disclosed.add(run.data().id());
      }
    }
    keeps = runs.stream().anyMatch(run -> run.origin().keepExamples().orElse(false));
    removes = runs.stream().anyMatch(run -> !run.origin().keepExamples().orElse(true));
    addFirstReleasedIds();
    decided.addAll(dataById.keySet());
    if (removes) {
      decideOnOtherReadings(runs);
    }
  }

  /** Another split or shape of the same files has another id, but the same rows. */
  private void decideOnOtherReadings(List<Run> runs) {
    Set<String> locations =
        runs.stream()
            .filter(run -> !run.origin().disclosesData())
            .map(run -> run.origin().source().dataset())
            .collect(toSet());
    for (Table table : List.of(Table.READINGS, Table.RUNS)) {
      results.forEach(
          table,
          List.of(DATA_ID, DATASET),
          row -> {
            if (locations.contains(row.get(DATASET))) {
              decided.add(row.get(DATA_ID));
            }
          });
    }
  }

  /** The ids of the launch's data whose real rows are stored. */
  Set<String> disclosed() {
    return disclosed;
  }

  /** Sets the columns of {@code sweeps} that a {@link Disclosure} reads. */
  Row declareIn(Row launch) {
    return launch.put(DATA_IDS, List.copyOf(decided)).put(DISCLOSED, List.copyOf(disclosed));
  }

  /** Takes the launch's row of {@code sweeps}, and returns what the user should hear of. */
  List<String> run(Row launch) throws IOException {
    for (var data : dataById.entrySet()) {
      supplyExamples(data.getKey(), data.getValue());
    }
    int withheld = sift(results, launch, results);
    for (FileStatus aside : results.folder().list(results.folder().child(Forgetting.FOLDER))) {
      Folder folder = results.folder().within(Forgetting.FOLDER + "/" + aside.getPath().getName());
      if (removes && aside.isDirectory() && folder.holds(model)) {
        try (FolderLock lock = FolderLock.take(folder, model)) {
          withheld += sift(lock.results(), launch, results, lock.results());
        }
      }
    }
    if (withheld > 0) {
      news.add(
          (removes
                  ? "Removed %s of real data from examples and samples, since keep_examples is false."
                  : "The tables examples and samples still hold %s of real data, which a new report leaves out. keep_examples=true shows such rows, and keep_examples=false removes them.")
              .formatted(Words.count(withheld, "row")));
    }
    return news;
  }

  /** The first release gave some data another id, since it split and shaped it differently. */
  private void addFirstReleasedIds() {
    Set<String> unknown = new HashSet<>();
    results.forEach(
        Table.RUNS,
        List.of(DATA_ID, COMMIT),
        run -> {
          if (run.find(COMMIT).isEmpty() && !dataById.containsKey(run.get(DATA_ID))) {
            unknown.add(run.get(DATA_ID));
          }
        });
    for (Data data : unknown.isEmpty() ? List.<Data>of() : List.copyOf(dataById.values())) {
      Data earlier = data.asFirstReleased();
      if (unknown.contains(earlier.contentId())) {
        dataById.put(earlier.contentId(), earlier);
        if (disclosed.contains(data.id())) {
          disclosed.add(earlier.contentId());
        }
      }
    }
  }

  private void supplyExamples(String id, Data data) throws IOException {
    DataExamples stored = results.examples(id);
    if (disclosed.contains(id)) {
      if (stored.real().isEmpty()) {
        tableFiles.putExamples(id, DataExamples.realRows(model, data));
      }
    } else if (stored.means().isEmpty()) {
      DataExamples summaries = DataExamples.summaries(model, data);
      tableFiles.putExamples(id, stored.or(summaries));
      if (data instanceof Dataset set
          && summaries.means().size() < set.labels().size()
          && !model.examples(data).isEmpty()) {
        news.add(
            "The examples leave out %s of fewer than %d different training rows, since a mean would give those away. keep_examples=true stores real rows."
                .formatted(
                    Words.count(set.labels().size() - summaries.means().size(), "class", "classes"),
                    ClassSummary.FEWEST_ROWS));
      }
    }
  }

  /**
   * Gives stored runs the samples of real data that they were stored without, if the launch asks.
   * Returns what the user should hear of.
   */
  Optional<String> supplySamples() throws IOException {
    if (!keeps) {
      return Optional.empty();
    }
    int unable = 0;
    Schema schema = Table.SAMPLES.schema(model);
    for (Results.Part part : results.parts(Table.SAMPLES)) {
      Set<String> lacking = new HashSet<>();
      List<Row> kinds = kindsIn(results, part.path());
      kinds.forEach(sample -> lacking.add(sample.get(RUN_ID)));
      kinds.stream()
          .filter(sample -> model.realKinds().contains(sample.get(KIND)))
          .forEach(sample -> lacking.remove(sample.get(RUN_ID)));
      lacking.removeAll(part.repeats());
      List<Row> added = new ArrayList<>();
      Path twin = results.folder().file(Table.RUNS, part.path().getName());
      for (Row run : ParquetInput.rows(twin, Table.RUNS.schema(model))) {
        String id = run.get(RUN_ID);
        if (lacking.contains(id)
            && disclosed.contains(run.get(DATA_ID))
            && !RunRows.diverged(run)) {
          Optional<List<Sample>> samples = realSamples(run);
          unable += samples.isEmpty() ? 1 : 0;
          for (Sample sample : samples.orElse(List.of())) {
            added.add(RunRows.putSample(new Row(schema).put(RUN_ID, id), sample));
          }
        }
      }
      if (!added.isEmpty()) {
        added.addAll(0, tableFiles.readWhole(Table.SAMPLES, part.path()));
        tableFiles.rewrite(Table.SAMPLES, part.path(), added);
      }
    }
    return unable == 0
        ? Optional.empty()
        : Optional.of(
            "The pictures of completed rows cannot be added to %s without weights. Add keep_weights=true to train again and get them."
                .formatted(Words.count(unable, "stored run")));
  }

  private Optional<List<Sample>> realSamples(Row run) {
    Settings settings = run.settings(model.parameters());
    return model.realSamples(
        settings,
        requireNonNull(dataById.get(run.get(DATA_ID))),
        () -> settings.get(Model.ENGINE).obstacle().isEmpty() ? weights(run) : List.of());
  }

  private List<Tensor> weights(Row run) {
    return results.rows(Table.WEIGHTS, Set.of(run.get(RUN_ID))).stream()
        .map(row -> row.tensor(NAME))
        .toList();
  }

  /**
   * Counts a folder's real rows of data that is not disclosed, and removes them if the launch asks.
   *
   * @param deciding the folders whose launches say what is disclosed
   */
  private int sift(Results sifted, Row launch, Results... deciding) throws IOException {
    Disclosure disclosure = new Disclosure(deciding);
    disclosure.follow(launch); // Last, even if another machine's clock was ahead.
    List<String> dataIds = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    int count = 0;
    for (String id : sifted.keys(Table.EXAMPLES)) {
      int rows = disclosure.dataIds().contains(id) ? 0 : sifted.examples(id).real().size();
      if (rows > 0) {
        count += rows;
        dataIds.add(id);
      }
    }
    for (Results.Part part : sifted.parts(Table.SAMPLES)) {
      long rows =
          kindsIn(sifted, part.path()).stream().filter(row -> !disclosure.allows(row)).count();
      if (rows > 0) {
        count += (int) rows;
        files.add(part.path());
      }
    }
    if (removes && count > 0) {
      // The page goes first, since afterwards nothing tells that it may show the rows.
      sifted.folder().files().delete(sifted.folder().child(DerivedFile.REPORT), false);
      TableFiles target = new TableFiles(sifted.folder(), model);
      for (String id : dataIds) {
        target.putExamples(id, sifted.examples(id).withoutReal());
      }
      for (Path file : files) {
        target.rewrite(
            Table.SAMPLES,
            file,
            target.readWhole(Table.SAMPLES, file).stream().filter(disclosure::allows).toList());
      }
    }
    return count;
  }

  /** A file of {@code samples} without its values. */
  private static List<Row> kindsIn(Results results, Path file) {
    List<Row> rows = new ArrayList<>();
    results.read(
        new Results.Part(file, Set.of()),
        Table.SAMPLES.schema(results.model()).only(List.of(KIND, LABEL)),
        rows::add);
    return rows;
  }
}
