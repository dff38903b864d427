package pcsweep.jobs.store;

import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.DESIGN_ID;
import static pcsweep.jobs.store.table.TableColumns.FAILED_AT;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import pcsweep.core.BadInputException;
import pcsweep.jobs.store.table.DataExamples;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * Copies into one results folder what it lacks of another. A merge that is cut short can be run
 * again.
 */
public final class Merger {
  /**
   * What was copied.
   *
   * @param withheld the rows of real data that were not
   */
  public record Copied(int runs, int launches, int withheld) {}

  private final Results from;
  private final Results into;
  private final Inspection inspection;
  private final TableFiles source;
  private final TableFiles target;

  /** Empty if real rows are copied whether or not they may be shown. */
  private final Optional<Disclosure> disclosure;

  private int withheld;

  private Merger(Results from, Inspection inspection, Folder into, boolean withholds) {
    this.inspection = inspection;
    this.from = from;
    this.into = new Results(into, from.model());
    source = new TableFiles(from.folder(), from.model());
    target = new TableFiles(into, from.model());
    disclosure = withholds ? Optional.of(new Disclosure(from, this.into)) : Optional.empty();
  }

  /**
   * Copies everything but the real rows that the merged folder may not show. The folder that is
   * copied from does not change.
   *
   * @throws BadInputException if the folders hold different models
   */
  public static Copied merge(Results from, Folder into) {
    if (into.model().filter(model -> !model.name().equals(from.model().name())).isPresent()) {
      throw new BadInputException(
          "%s holds the model %s, and %s holds %s"
              .formatted(
                  from.folder(), from.model().name(), into, into.model().orElseThrow().name()));
    }
    return copy(from, into, run -> true, launch -> true, true);
  }

  /**
   * Copies the runs and launches whose ids are wanted, and all that describes their data.
   *
   * @param withholds whether to leave out the real rows of data that is not disclosed
   */
  static Copied copy(
      Results from,
      Folder into,
      Predicate<String> runs,
      Predicate<String> launches,
      boolean withholds) {
    Inspection inspection = new Inspection(from.folder(), from.model(), true).undamaged();
    return into.writing(
        () -> {
          try (FolderLock lock = FolderLock.take(into, from.model())) {
            Upgrade.widen(lock.results());
            return new Merger(from, inspection, into, withholds).copy(runs, launches);
          }
        });
  }

  private Copied copy(Predicate<String> runs, Predicate<String> launches) throws IOException {
    copyExamples();
    for (Table table : List.of(Table.READINGS, Table.ENCODINGS)) {
      copyFiles(table, row -> true);
    }
    copyFailures(runs);
    for (Table table : List.of(Table.POINTS, Table.TRIALS, Table.IMPORTANCES)) {
      copyFiles(table, row -> launches.test(row.get(SWEEP_ID)));
    }
    return new Copied(copyBatches(runs), copyLaunches(launches), withheld);
  }

  private void copyExamples() throws IOException {
    for (Results.Part part : from.parts(Table.EXAMPLES)) {
      List<Row> rows = source.readWhole(Table.EXAMPLES, part.path());
      if (!rows.isEmpty()) {
        String id = rows.get(0).get(DATA_ID);
        DataExamples all = DataExamples.of(rows);
        DataExamples copied = disclosure.map(rule -> rule.allowed(id, all)).orElse(all);
        withheld += all.real().size() - copied.real().size();
        target.putExamples(id, into.examples(id).or(copied));
      }
    }
  }

  private List<Row> allowed(List<Row> samples) {
    List<Row> allowed =
        disclosure.map(rule -> samples.stream().filter(rule::allows).toList()).orElse(samples);
    withheld += samples.size() - allowed.size();
    return allowed;
  }

  /** For the tables in which files of one name have one content. */
  private void copyFiles(Table table, Predicate<Row> wanted) throws IOException {
    for (Results.Part part : from.parts(table)) {
      List<Row> rows = source.readWhole(table, part.path()).stream().filter(wanted).toList();
      if (!rows.isEmpty()) {
        target.publishOnce(table, part.path().getName(), rows);
      }
    }
  }

  private void copyFailures(Predicate<String> wanted) throws IOException {
    Set<String> known = into.rows(Table.FAILURES).stream().map(Merger::attempt).collect(toSet());
    List<Row> fresh = new ArrayList<>();
    for (Results.Part part : from.parts(Table.FAILURES)) {
      source.readWhole(Table.FAILURES, part.path()).stream()
          .filter(row -> wanted.test(row.get(RUN_ID)) && !known.contains(attempt(row)))
          .forEach(fresh::add);
    }
    if (!fresh.isEmpty()) {
      target.publishOnce(Table.FAILURES, "merged-" + UUID.randomUUID() + Folder.SUFFIX, fresh);
    }
  }

  private static String attempt(Row failure) {
    return failure.get(RUN_ID) + failure.find(FAILED_AT);
  }

  private int copyBatches(Predicate<String> wanted) throws IOException {
    Set<String> stored = new HashSet<>(into.runIds());
    Set<String> weighed = new HashSet<>(into.runIdsWithWeights());
    for (Results.Part batch : from.parts(Table.RUNS)) {
      String name = batch.path().getName();
      Map<Table, List<Row>> files = new EnumMap<>(Table.class);
      for (Table table : Table.OF_BATCHES) {
        Set<String> present = table == Table.WEIGHTS ? weighed : stored;
        Path file = from.folder().file(table, name);
        List<Row> rows =
            from.folder().files().exists(file) ? source.readWhole(table, file) : List.of();
        files.put(
            table,
            rows.stream()
                .filter(row -> wanted.test(row.get(RUN_ID)) && !present.contains(row.get(RUN_ID)))
                .toList());
      }
      files.computeIfPresent(Table.SAMPLES, (table, samples) -> allowed(samples));
      files.values().removeIf(List::isEmpty);
      if (!files.isEmpty()) {
        files
            .computeIfAbsent(Table.RUNS, none -> List.of())
            .forEach(run -> stored.add(run.get(RUN_ID)));
        files
            .getOrDefault(Table.WEIGHTS, List.of())
            .forEach(matrix -> weighed.add(matrix.get(RUN_ID)));
        // The name that a batch had may be taken, by the rest of that batch.
        target.publish(
            name.replace(
                Folder.SUFFIX, "-" + UUID.randomUUID().toString().substring(0, 8) + Folder.SUFFIX),
            files,
            inspection.lostOf(name));
      }
    }
    return stored.size() - into.runIds().size();
  }

  /** Each launch joins the design that it would have joined here, or else keeps its own. */
  private int copyLaunches(Predicate<String> wanted) throws IOException {
    List<Row> known = new ArrayList<>(DesignChoice.launches(into));
    Set<String> ids = known.stream().map(launch -> launch.get(SWEEP_ID)).collect(toSet());
    List<Row> fresh =
        DesignChoice.launches(from).stream()
            .filter(
                launch -> wanted.test(launch.get(SWEEP_ID)) && !ids.contains(launch.get(SWEEP_ID)))
            .toList();
    for (Row launch : fresh) {
      Set<String> designs = known.stream().map(other -> other.get(DESIGN_ID)).collect(toSet());
      DesignChoice.basisOf(launch)
          .map(basis -> new DesignChoice(known, basis).id())
          .filter(id -> designs.contains(id) || designs.contains(launch.get(DESIGN_ID)))
          .ifPresent(id -> launch.put(DESIGN_ID, id));
      known.add(launch);
      target.publishOnce(Table.SWEEPS, launch.get(SWEEP_ID) + Folder.SUFFIX, List.of(launch));
    }
    return fresh.size();
  }
}
