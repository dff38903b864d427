package pcsweep.jobs.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.DESIGN_ID;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import pcsweep.core.model.Model;
import pcsweep.jobs.store.table.Table;

/**
 * Moves a design aside, into a results folder of its own from which {@link Merger} can bring it
 * back.
 *
 * @param moved the runs that no other design has asked for
 * @param shared the runs that stay too, since another design has
 */
public record Forgetting(Folder aside, int moved, int shared) {
  static final String FOLDER = "_forgotten";

  public static Forgetting of(Folder folder, Model model, String designId) {
    return folder.writing(
        () -> {
          try (FolderLock lock = FolderLock.take(folder, model)) {
            return move(lock.results(), designId);
          }
        });
  }

  /**
   * Copies first, and takes the launches out last, so that after a crash the same command goes on.
   */
  private static Forgetting move(Results results, String designId) throws IOException {
    Upgrade.widen(results);
    Map<Boolean, Set<String>> launches =
        results.rows(Table.SWEEPS).stream()
            .collect(
                partitioningBy(
                    launch -> launch.get(DESIGN_ID).equals(designId),
                    mapping(launch -> launch.get(SWEEP_ID), toSet())));
    Set<String> ours = requireNonNull(launches.get(true));
    Set<String> asked = askedBy(ours, results);
    Set<String> own = new HashSet<>(asked);
    own.removeAll(askedBy(requireNonNull(launches.get(false)), results));

    Folder aside = results.folder().within(FOLDER + "/" + designId);
    Merger.copy(results, aside, asked::contains, ours::contains, false);
    int moved = (int) own.stream().filter(results.runIds()::contains).count();
    int shared = (int) asked.stream().filter(results.runIds()::contains).count() - moved;

    TableFiles tableFiles = new TableFiles(results.folder(), results.model());
    for (Table table :
        Stream.concat(Stream.of(Table.FAILURES), Table.OF_BATCHES.stream()).toList()) {
      tableFiles.remove(table, own);
    }
    for (Table table : Table.OF_LAUNCHES) {
      for (Results.Part part : results.parts(table)) {
        if (ours.stream().anyMatch(part.path().getName()::startsWith)) {
          results.folder().files().delete(part.path(), false);
        }
      }
    }
    return new Forgetting(aside, moved, shared);
  }

  private static Set<String> askedBy(Set<String> launches, Results results) {
    Set<String> runs = new HashSet<>();
    results.forEach(
        Table.POINTS,
        List.of(SWEEP_ID),
        point -> {
          if (launches.contains(point.get(SWEEP_ID))) {
            runs.add(point.get(RUN_ID));
          }
        });
    return runs;
  }
}
