package pcsweep.jobs.store;

import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.BASIS;
import static pcsweep.jobs.store.table.TableColumns.DESIGN_ID;
import static pcsweep.jobs.store.table.TableColumns.ENCODING_ID;
import static pcsweep.jobs.store.table.TableColumns.NAME;
import static pcsweep.jobs.store.table.TableColumns.STARTED_AT;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;

import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import pcsweep.core.data.Data;
import pcsweep.core.model.Model;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.input.discover.Locations;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.search.Past;
import pcsweep.jobs.plan.search.Standing;
import pcsweep.jobs.plan.search.Verdict;
import pcsweep.jobs.store.parquet.StoreException;
import pcsweep.jobs.store.table.LaunchRows;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;
import pcsweep.jobs.store.table.TrialRows;

/**
 * The one writer of a launch. It commits what has finished, ever less often as the launch ages, so
 * a crash costs at most a tenth of the work so far and the files stay few.
 */
public final class Recorder implements AutoCloseable {
  private static final double SHORTEST_WAIT_SECONDS = 1;
  private static final double LONGEST_WAIT_SECONDS = 300;
  private static final long MOST_WAITING_BYTES =
      Math.min(100_000_000, Runtime.getRuntime().maxMemory() / 32);

  private final Folder folder;
  private final Model model;
  private final FolderLock lock;
  private final TableFiles tableFiles;
  private final Missing missing;
  private final Set<String> incomplete;
  private final List<String> news = new ArrayList<>();
  private final Instant started = Instant.now();
  private final String sweepId =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssSSS", Locale.ROOT)
              .withZone(ZoneOffset.UTC)
              .format(started)
          + "-"
          + UUID.randomUUID().toString().substring(0, 8);
  private final long startedNanos = System.nanoTime();

  private final Snapshots snapshots;

  /** The rows of the launch's own tables that wait for the next commit, in pieces. */
  private final Map<Table, List<Iterable<Row>>> notes = new EnumMap<>(Table.class);

  /** The ids of the launch's data whose real rows are stored. */
  private Set<String> disclosed = Set.of();

  private Batch batch;
  private int filesNamed;
  private double nextCommit;

  /**
   * Makes the folder ready, or continues it.
   *
   * @throws pcsweep.core.BadInputException if it holds something else
   * @throws StoreException if it cannot be written, or another sweep is writing to it
   */
  public Recorder(Folder folder, Model model) {
    this.folder = folder;
    this.model = model;
    tableFiles = new TableFiles(folder, model);
    batch = new Batch(model);
    lock = folder.writing(() -> FolderLock.take(folder, model));
    try {
      Inspection inspection = new Inspection(folder, model, false);
      news.addAll(folder.writing(() -> setAsideDamage(inspection)));
      incomplete = new HashSet<>(inspection.incompleteRuns());
      missing = new Missing(results());
      snapshots = new Snapshots(folder, model);
    } catch (RuntimeException e) {
      IOUtils.closeQuietly(lock);
      throw e;
    }
  }

  public Missing missing() {
    return missing;
  }

  public Snapshots snapshots() {
    return snapshots;
  }

  /** What has been committed so far. */
  public Results results() {
    return new Results(folder, model);
  }

  /** Refuses work whose results a local disk has no room for. */
  public void requireSpace(double bytes) {
    double free = folder.local().map(File::getUsableSpace).orElse(Long.MAX_VALUE);
    if (bytes > free) {
      throw new StoreException(
          "the results need about %s, and the disk of %s has %s free"
              .formatted(Words.size(bytes), folder, Words.size(free)));
    }
  }

  /**
   * Gives the files of earlier releases this one's columns, and returns what the user should hear
   * of that and of damage.
   */
  public List<String> upgrade(Function<Row, Data> dataOfRun) {
    news.addAll(folder.writing(() -> new Upgrade(results(), dataOfRun).run()));
    return news;
  }

  /**
   * Takes out those of the runs that have lost some of their rows, so that they are stored anew.
   * Returns how many.
   */
  public int reopen(List<Run> runs) {
    Set<String> ids = runs.stream().map(Run::id).filter(incomplete::contains).collect(toSet());
    if (ids.isEmpty()) {
      return 0;
    }
    // The rows of runs go last, since until then a crash leaves the loss to be found again.
    for (Table table : List.of(Table.EPOCHS, Table.SAMPLES, Table.CONFUSION, Table.RUNS)) {
      folder.write(() -> tableFiles.remove(table, ids));
    }
    incomplete.removeAll(ids);
    missing.forget(ids);
    return ids.size();
  }

  /** How many stored runs still lack some of their rows. */
  public int incomplete() {
    return incomplete.size();
  }

  /**
   * Returns what the user should hear of its design and its examples. The informers go first, since
   * a search that has begun never looks for others.
   */
  public List<String> recordLaunch(Plan plan, Past past) {
    DesignChoice design = new DesignChoice(results(), plan);
    past.informers()
        .forEach(
            informer -> note(Table.TRIALS, List.of(TrialRows.of(sweepId, informer, plan.sweep()))));
    commit();
    ExampleKeeper examples = new ExampleKeeper(results(), plan);
    disclosed = examples.disclosed();
    Row launch =
        examples
            .declareIn(LaunchRows.launch(plan))
            .put(SWEEP_ID, sweepId)
            .put(DESIGN_ID, design.id())
            .put(BASIS, design.basis())
            .put(STARTED_AT, started);
    append(Table.SWEEPS, List.of(launch));
    List<String> told = new ArrayList<>(design.news().stream().toList());
    told.addAll(folder.writing(() -> examples.run(launch)));
    return told;
  }

  /**
   * Adds what {@code keep_examples} asks for to the runs that were stored without it. This comes
   * last, since it may need the weights that the launch stores. Returns what the user should hear
   * of.
   */
  public Optional<String> supplySamples(Plan plan) {
    return folder.writing(new ExampleKeeper(results(), plan)::supplySamples);
  }

  /** Takes the sources that read the plan's data. */
  public void recordReadings(Plan plan, Sources sources) {
    for (Source source :
        plan.points().stream().map(point -> point.run().origin().source()).distinct().toList()) {
      sources
          .spec(source)
          .map(spec -> Readings.row(model, sources.load(source), source, spec))
          .ifPresent(row -> recordOnce(Table.READINGS, Readings.key(row), List.of(row)));
    }
  }

  public void recordPoints(Plan rung, int rungsAbove) {
    note(Table.POINTS, LaunchRows.points(sweepId, rung, rungsAbove));
  }

  public void recordTrial(Standing standing) {
    note(Table.TRIALS, List.of(TrialRows.of(sweepId, standing)));
  }

  public void recordImportances(List<Verdict.Weight> importances) {
    if (!importances.isEmpty()) {
      note(Table.IMPORTANCES, TrialRows.of(sweepId, importances, model));
    }
  }

  /**
   * Keeps what the folder lacks of an outcome, for the next commit. Returns the run's row, if that
   * is new.
   */
  public Optional<Row> add(Run run, Outcome outcome) {
    Optional<Row> row = Optional.empty();
    if (outcome instanceof Outcome.Finished finished) {
      if (!finished.encoding().isEmpty()) {
        missing.encoding(run).ifPresent(id -> recordEncoding(id, finished.encoding()));
      }
      if (missing.row(run)) {
        row = Optional.of(batch.addRun(run, finished, disclosed.contains(run.data().id())));
      }
      if (missing.weights(run)) {
        batch.addWeights(run, finished.weights());
      }
      missing.fill(run);
    } else {
      batch.addFailure(run, (Outcome.Failed) outcome);
    }
    if (batch.bytes() > MOST_WAITING_BYTES) {
      commit();
    }
    return row;
  }

  public void commitIfDue() {
    if (age() >= nextCommit) {
      commit();
    }
  }

  /** The points go first, so that every stored run has one. */
  public void commit() {
    boolean idle = notes.isEmpty() && batch.isEmpty();
    for (Table table : List.copyOf(notes.keySet())) {
      List<Iterable<Row>> pieces = notes.remove(table);
      append(
          table,
          () ->
              pieces.stream()
                  .flatMap(piece -> StreamSupport.stream(piece.spliterator(), false))
                  .iterator());
    }
    if (!batch.isEmpty()) {
      commitBatch();
    }
    folder.write(snapshots::deleteSpent);
    if (!idle) {
      nextCommit =
          age() + Math.min(Math.max(age() / 10, SHORTEST_WAIT_SECONDS), LONGEST_WAIT_SECONDS);
    }
  }

  /** A batch that only fills in weights still gets its twin in {@code runs}, with no rows. */
  private void commitBatch() {
    Batch full = batch;
    batch = new Batch(model);
    Map<Table, Iterable<Row>> files = new LinkedHashMap<>();
    for (Table table :
        List.of(Table.FAILURES, Table.EPOCHS, Table.SAMPLES, Table.CONFUSION, Table.WEIGHTS)) {
      if (!full.rows(table).isEmpty()) {
        files.put(table, full.rows(table));
      }
    }
    files.put(Table.RUNS, full.rows(Table.RUNS));
    publish(files);
  }

  @Override
  public void close() {
    folder.write(
        () -> {
          try (lock) {
            commit();
          }
        });
  }

  /** At once, so that no committed weights lack their encoding. */
  private void recordEncoding(String id, List<Tensor> encoding) {
    recordOnce(
        Table.ENCODINGS,
        id,
        encoding.stream()
            .map(
                tensor ->
                    new Row(Table.ENCODINGS.schema(model))
                        .put(ENCODING_ID, id)
                        .putTensor(NAME, tensor))
            .toList());
    missing.fillEncoding(id);
  }

  /** Writes a file that is named by its key, unless it is there. */
  private void recordOnce(Table table, String key, Iterable<Row> rows) {
    folder.write(() -> tableFiles.publishOnce(table, key + Folder.SUFFIX, rows));
  }

  private void note(Table table, Iterable<Row> rows) {
    notes.computeIfAbsent(table, first -> new ArrayList<>()).add(rows);
  }

  private void append(Table table, Iterable<Row> rows) {
    publish(Map.of(table, rows));
  }

  private void publish(Map<Table, Iterable<Row>> files) {
    String name = String.format(Locale.ROOT, "%s-%05d%s", sweepId, ++filesNamed, Folder.SUFFIX);
    folder.write(() -> tableFiles.publish(name, files));
  }

  /**
   * Nothing tells whose runs a damaged file of {@code runs} held, so that one is left to the user.
   */
  private List<String> setAsideDamage(Inspection inspection) throws IOException {
    List<String> moved = new ArrayList<>();
    for (var damage : inspection.damaged().entrySet()) {
      if (damage.getKey().getParent().getName().equals(Table.RUNS.title())) {
        throw damage.getValue();
      }
    }
    for (Path file : inspection.damaged().keySet()) {
      moved.add(
          "%s was damaged, and is now %s."
              .formatted(Locations.show(file), Locations.show(folder.setAside(file, "_damaged"))));
    }
    return moved;
  }

  private double age() {
    return (System.nanoTime() - startedNanos) / 1e9;
  }
}
