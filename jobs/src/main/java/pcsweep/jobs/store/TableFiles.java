package pcsweep.jobs.store;

import static java.util.stream.Collectors.joining;
import static pcsweep.jobs.store.table.TableColumns.KIND;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Model;
import pcsweep.jobs.input.discover.Locations;
import pcsweep.jobs.store.parquet.ParquetInput;
import pcsweep.jobs.store.table.DataExamples;
import pcsweep.jobs.store.table.FirstRelease;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * Adds files to a folder's tables, and rewrites them. The caller holds the folder's {@link
 * FolderLock}.
 */
record TableFiles(Folder folder, Model model) {
  /** The note in a file of {@code runs} that lists the tables in which it has a twin. */
  static final String TWINS = "pcsweep.twins";

  /**
   * Writes all the files out of sight, and then moves them into place, that of {@code runs} last.
   */
  void publish(String name, Map<Table, ? extends Iterable<Row>> files) throws IOException {
    publish(name, files, Set.of());
  }

  /**
   * Takes the tables in which a copied batch had lost its twin, so that the copy shows the loss
   * too.
   */
  void publish(String name, Map<Table, ? extends Iterable<Row>> files, Set<Table> lost)
      throws IOException {
    String twins =
        Table.OF_BATCHES.stream()
            .filter(
                table -> table != Table.RUNS && (files.containsKey(table) || lost.contains(table)))
            .map(Table::title)
            .collect(joining(","));
    Map<Table, Path> staged =
        new TreeMap<>(
            Comparator.comparing((Table table) -> table == Table.RUNS)
                .thenComparing(Table::ordinal));
    for (var file : files.entrySet()) {
      Table table = file.getKey();
      staged.put(
          table,
          folder.stage(
              folder.parquet(
                  table.schema(model).columns(),
                  file.getValue(),
                  table == Table.RUNS ? Map.of(TWINS, twins) : Map.of())));
    }
    for (var file : staged.entrySet()) {
      folder.move(file.getValue(), folder.file(file.getKey(), name));
    }
  }

  /** Writes a file, unless one of its name is there. */
  void publishOnce(Table table, String name, Iterable<Row> rows) throws IOException {
    folder.create(
        folder.file(table, name), folder.parquet(table.schema(model).columns(), rows, Map.of()));
  }

  /** Writes the file of a data set's examples, unless it has the same kinds of them already. */
  void putExamples(String dataId, DataExamples examples) throws IOException {
    Path file = folder.file(Table.EXAMPLES, dataId + Folder.SUFFIX);
    List<Row> rows = examples.rows(model, dataId);
    if (!folder.has(file)) {
      publishOnce(Table.EXAMPLES, file.getName(), rows);
    } else if (!kinds(readWhole(Table.EXAMPLES, file)).equals(kinds(rows))) {
      rewrite(Table.EXAMPLES, file, rows);
    }
  }

  private static List<String> kinds(List<Row> examples) {
    return examples.stream().map(example -> example.get(KIND)).toList();
  }

  /**
   * Every row of a file, with each parameter that has been added since at its former value.
   *
   * @throws BadInputException if the file has columns that would be lost on the way
   */
  List<Row> readWhole(Table table, Path file) {
    if (!isUnderstood(table, ParquetInput.footer(file))) {
      throw new BadInputException(
          Locations.show(file) + " has columns of a later release; use that release");
    }
    List<Row> rows = ParquetInput.rows(file, table.schema(model));
    rows.forEach(row -> FirstRelease.completed(row, model));
    if (table.holdsParameters()) {
      rows.forEach(row -> row.putSettings(model.parameters(), row.settings(model.parameters())));
    }
    return rows;
  }

  boolean isUnderstood(Table table, ParquetInput.Footer footer) {
    return footer.columns().stream().allMatch(table.schema(model)::has);
  }

  /** Gives a file other rows, and keeps its notes. */
  void rewrite(Table table, Path file, List<Row> rows) throws IOException {
    folder.replace(
        file,
        folder.parquet(table.schema(model).columns(), rows, ParquetInput.footer(file).notes()));
  }

  /** Takes some runs' rows out of every file of a table. */
  void remove(Table table, Set<String> runIds) throws IOException {
    for (FileStatus status : folder.list(table)) {
      Path file = status.getPath();
      if (ParquetInput.rows(file, table.schema(model).only(List.of())).stream()
          .anyMatch(row -> runIds.contains(row.get(RUN_ID)))) {
        rewrite(
            table,
            file,
            readWhole(table, file).stream()
                .filter(row -> !runIds.contains(row.get(RUN_ID)))
                .toList());
      }
    }
  }
}
