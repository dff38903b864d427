package pcsweep.jobs.report;

import static java.util.stream.Collectors.joining;
import static pcsweep.jobs.store.table.TableColumns.AXES;
import static pcsweep.jobs.store.table.TableColumns.AXIS_PARAMETERS;
import static pcsweep.jobs.store.table.TableColumns.DESIGN_ID;
import static pcsweep.jobs.store.table.TableColumns.NAME;
import static pcsweep.jobs.store.table.TableColumns.SEARCH_ID;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Model;
import pcsweep.jobs.plan.Axis;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * Launches that differ only in their levels, which one report pools.
 *
 * @param name that of the latest of them
 * @param sampled the parameters that the axis {@link Axis#NUMBERED} draws, if it is among the axes
 */
public record Design(
    String id, String name, List<String> axes, List<String> sampled, boolean searched) {
  public static Design latest(Results results) {
    return all(results).get(0);
  }

  /**
   * The one design whose id starts with the prefix.
   *
   * @throws BadInputException if there is none, or more than one
   */
  public static Design find(Results results, String prefix) {
    List<Design> all = all(results);
    List<Design> found = all.stream().filter(design -> design.id.startsWith(prefix)).toList();
    if (found.size() != 1) {
      throw new BadInputException(
          "--design %s must be the start of exactly one of these:\n%s"
              .formatted(prefix, all.stream().map(Design::describe).collect(joining("\n"))));
    }
    return found.get(0);
  }

  /** The latest launched comes first. */
  static List<Design> all(Results results) {
    List<Row> launches = results.rows(Table.SWEEPS);
    if (launches.isEmpty()) {
      throw new BadInputException(results.folder() + " holds no launch to report on");
    }
    Map<String, Design> designs = new LinkedHashMap<>();
    for (int i = launches.size() - 1; i >= 0; i--) {
      designs.putIfAbsent(launches.get(i).get(DESIGN_ID), of(launches.get(i)));
    }
    return List.copyOf(designs.values());
  }

  /** The axes but for the seed. */
  List<String> placingAxes() {
    return axes.stream().filter(axis -> !axis.equals(Model.SEED.name())).toList();
  }

  String describe() {
    return "%s  %s: %s".formatted(id, name, axes.isEmpty() ? "no axes" : String.join(", ", axes));
  }

  private static Design of(Row launch) {
    List<String> axes = launch.get(AXES);
    List<String> sampled =
        axes.contains(Axis.NUMBERED)
            ? launch.get(AXIS_PARAMETERS).get(axes.indexOf(Axis.NUMBERED))
            : List.of();
    return new Design(
        launch.get(DESIGN_ID), launch.get(NAME), axes, sampled, launch.find(SEARCH_ID).isPresent());
  }
}
