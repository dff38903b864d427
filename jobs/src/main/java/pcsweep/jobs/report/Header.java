package pcsweep.jobs.report;

import static pcsweep.jobs.store.table.TableColumns.CLEAN;
import static pcsweep.jobs.store.table.TableColumns.COMMIT;
import static pcsweep.jobs.store.table.TableColumns.JVM;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.VERSION;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Parameter;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.StandIn;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * How the sweep went.
 *
 * @param local whether the folder is on this machine's disk
 * @param budget the parameter that halving cuts short, if the model has one
 * @param standIn says so if runs predate the second headline score
 * @param missing the runs that were asked for and are not stored
 * @param failed those of them that threw
 * @param builds how many runs each build of pcsweep made
 * @param others the folder's other designs
 */
record Header(
    String name,
    String model,
    boolean local,
    @Nullable String budget,
    @Nullable String standIn,
    long missing,
    long failed,
    Map<String, Long> builds,
    List<Design> others) {
  private static final int COMMIT_DIGITS = 10;

  static Header of(Results results, Design design, Set<String> stored, Set<String> missing) {
    Set<String> failed = new HashSet<>();
    results.forEach(Table.FAILURES, List.of(), row -> failed.add(row.get(RUN_ID)));
    failed.retainAll(missing);
    Map<String, Long> builds = new TreeMap<>();
    results.forEach(
        Table.RUNS,
        List.of(VERSION, COMMIT, CLEAN, JVM),
        run -> {
          if (stored.contains(run.get(RUN_ID))) {
            builds.merge(build(run), 1L, Long::sum);
          }
        });
    return new Header(
        design.name(),
        results.model().name(),
        results.folder().local().isPresent(),
        results.model().budget().map(Parameter::name).orElse(null),
        StandIn.notice(results, stored::contains).orElse(null),
        missing.size(),
        failed.size(),
        builds,
        Design.all(results).stream().filter(other -> !other.id().equals(design.id())).toList());
  }

  private static String build(Row run) {
    return "pcsweep "
        + run.find(VERSION).orElse("of an unknown version")
        + run.find(COMMIT).map(id -> ", commit " + StringUtils.left(id, COMMIT_DIGITS)).orElse("")
        + (run.find(CLEAN).orElse(true) ? "" : " with uncommitted changes")
        + run.find(JVM).map(jvm -> ", on Java " + jvm).orElse("");
  }
}
