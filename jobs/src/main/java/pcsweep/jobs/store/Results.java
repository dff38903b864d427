package pcsweep.jobs.store;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.ENCODING_ID;
import static pcsweep.jobs.store.table.TableColumns.NAME;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.store.parquet.ParquetInput;
import pcsweep.jobs.store.table.DataExamples;
import pcsweep.jobs.store.table.FirstRelease;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Schema;
import pcsweep.jobs.store.table.Table;

/**
 * What a folder had committed at one moment, with each run once. It is safe to read while a sweep
 * writes.
 */
public final class Results {
  /**
   * A committed file.
   *
   * @param repeats the runs in it that an older file has too, as two drivers can cause
   */
  public record Part(Path path, Set<String> repeats) {}

  /** The committed files of {@code runs} or {@code weights}, and the first to hold each run. */
  private record Index(List<Part> parts, Map<String, String> fileOfRun) {}

  private final Folder folder;
  private final Model model;
  private final Set<Path> passedOver;
  private final Set<String> batches;
  private final Map<Table, Index> indexes = new EnumMap<>(Table.class);

  /**
   * Opens a folder that a sweep has made.
   *
   * @throws BadInputException if it is not one
   */
  public static Results open(Folder folder) {
    return new Results(
        folder,
        folder.model().orElseThrow(() -> new BadInputException(folder + " holds no results")));
  }

  /** A folder that does not exist has no rows. */
  public Results(Folder folder, Model model) {
    this(folder, model, Set.of());
  }

  Results(Folder folder, Model model, Set<Path> passedOver) {
    this.folder = folder;
    this.model = model;
    this.passedOver = passedOver;
    batches = list(Table.RUNS).stream().map(file -> file.getPath().getName()).collect(toSet());
  }

  public Folder folder() {
    return folder;
  }

  public Model model() {
    return model;
  }

  /** For when Spark has failed: throws if a damaged file is the reason. */
  public void requireSound() {
    new Inspection(folder, model, true).undamaged();
  }

  /** The size of a table's files. */
  public long bytes(Table table) {
    return folder.list(table).stream().mapToLong(FileStatus::getLen).sum();
  }

  public Set<String> runIds() {
    return index(Table.RUNS).fileOfRun.keySet();
  }

  public Set<String> runIdsWithWeights() {
    return index(Table.WEIGHTS).fileOfRun.keySet();
  }

  /** Streams some columns of a table; {@code run_id} comes too, where there is one. */
  public void forEach(
      Table table, Collection<? extends Column<?>> columns, Consumer<Row> consumer) {
    Schema schema = table.schema(model).only(columns);
    parts(table).forEach(part -> read(part, schema, consumer));
  }

  /** Every column of every row. */
  public List<Row> rows(Table table) {
    List<Row> rows = new ArrayList<>();
    forEach(table, table.schema(model).columns(), rows::add);
    return rows;
  }

  /** The rows of some runs in a table of batches, from only the files that hold them. */
  public List<Row> rows(Table table, Set<String> runIds) {
    Map<String, String> fileOfRun = index(owner(table)).fileOfRun;
    Set<String> files = runIds.stream().map(fileOfRun::get).collect(toSet());
    List<Row> rows = new ArrayList<>();
    for (Part part : parts(table)) {
      if (files.contains(part.path.getName())) {
        read(
            part,
            table.schema(model),
            row -> {
              if (runIds.contains(row.get(RUN_ID))) {
                rows.add(row);
              }
            });
      }
    }
    return rows;
  }

  /** The encoding that a stored run shares with others; nothing if none was stored. */
  public List<Tensor> encoding(Row run) {
    return run.find(ENCODING_ID).stream()
        .flatMap(id -> rowsUnder(Table.ENCODINGS, id).stream())
        .map(row -> row.tensor(NAME))
        .toList();
  }

  /** All that is stored to show of a data set. A {@link Disclosure} says what may be shown. */
  public DataExamples examples(String dataId) {
    return DataExamples.of(rowsUnder(Table.EXAMPLES, dataId));
  }

  /** Of a table that has a file for each key, and not for each batch. */
  Set<String> keys(Table table) {
    return list(table).stream()
        .map(file -> FilenameUtils.getBaseName(file.getPath().getName()))
        .collect(toSet());
  }

  List<Row> rowsUnder(Table table, String key) {
    List<Row> rows = new ArrayList<>();
    if (keys(table).contains(key)) {
      read(
          new Part(folder.file(table, key + Folder.SUFFIX), Set.of()),
          table.schema(model),
          rows::add);
    }
    return rows;
  }

  /** The files that count. */
  public List<Part> parts(Table table) {
    if (!Table.OF_BATCHES.contains(table)) {
      return list(table).stream().map(file -> new Part(file.getPath(), Set.of())).toList();
    }
    Map<String, Set<String>> repeats =
        index(owner(table)).parts.stream()
            .collect(toMap(part -> part.path.getName(), Part::repeats));
    return committed(table).stream()
        .map(path -> new Part(path, repeats.getOrDefault(path.getName(), Set.of())))
        .toList();
  }

  /** Files that have no twin in {@code runs}. */
  List<FileStatus> unfinished(Table table) {
    return list(table).stream()
        .filter(file -> !batches.contains(file.getPath().getName()))
        .toList();
  }

  /** Weights can come in a later batch than their run; the other tables come with it. */
  private static Table owner(Table table) {
    return table == Table.WEIGHTS ? table : Table.RUNS;
  }

  private List<Path> committed(Table table) {
    return list(table).stream()
        .map(FileStatus::getPath)
        .filter(path -> batches.contains(path.getName()))
        .toList();
  }

  private List<FileStatus> list(Table table) {
    return folder.list(table).stream()
        .filter(file -> !passedOver.contains(file.getPath()))
        .toList();
  }

  private Index index(Table table) {
    return indexes.computeIfAbsent(table, this::readIndex);
  }

  private Index readIndex(Table table) {
    Index index = new Index(new ArrayList<>(), new HashMap<>());
    for (Path path : committed(table)) {
      String name = path.getName();
      Set<String> repeats = new HashSet<>();
      read(
          new Part(path, Set.of()),
          table.schema(model).only(List.of()),
          row -> {
            String id = row.get(RUN_ID);
            if (!index.fileOfRun.computeIfAbsent(id, first -> name).equals(name)) {
              repeats.add(id);
            }
          });
      index.parts.add(new Part(path, repeats));
    }
    return index;
  }

  void read(Part part, Schema schema, Consumer<Row> consumer) {
    ParquetInput.read(
        part.path,
        schema,
        row -> {
          if (part.repeats.isEmpty() || !part.repeats.contains(row.get(RUN_ID))) {
            consumer.accept(FirstRelease.completed(row, model));
          }
        });
  }
}
