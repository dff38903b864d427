package pcsweep.jobs.store.table;

import static pcsweep.jobs.store.table.TableColumns.AXES;
import static pcsweep.jobs.store.table.TableColumns.AXIS_LEVELS;
import static pcsweep.jobs.store.table.TableColumns.AXIS_PARAMETERS;
import static pcsweep.jobs.store.table.TableColumns.FILE;
import static pcsweep.jobs.store.table.TableColumns.MODEL;
import static pcsweep.jobs.store.table.TableColumns.NAME;
import static pcsweep.jobs.store.table.TableColumns.OBJECTIVES;
import static pcsweep.jobs.store.table.TableColumns.POINT_LEVELS;
import static pcsweep.jobs.store.table.TableColumns.PRESET;
import static pcsweep.jobs.store.table.TableColumns.RANGES;
import static pcsweep.jobs.store.table.TableColumns.RUNGS_ABOVE;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SEARCH_ID;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;

import java.util.List;
import pcsweep.core.model.Parameter;
import pcsweep.jobs.plan.Axis;
import pcsweep.jobs.plan.Extent;
import pcsweep.jobs.plan.Goal;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.search.Past;

/** How a launch becomes rows of {@code sweeps} and {@code points}. */
public final class LaunchRows {
  private LaunchRows() {}

  /** What a row of {@code sweeps} says of the plan itself. */
  public static Row launch(Plan plan) {
    Sweep sweep = plan.sweep();
    List<Axis> axes = sweep.axes();
    return new Row(Table.SWEEPS.schema(sweep.model()))
        .put(NAME, sweep.name())
        .put(MODEL, sweep.model().name())
        .put(PRESET, String.join(",", plan.presets()))
        .put(FILE, sweep.text())
        .put(OBJECTIVES, sweep.goal().map(Goal::objectives).orElse(null))
        .put(SEARCH_ID, Past.searchId(plan).orElse(null))
        .put(
            RANGES,
            sweep
                .search()
                .map(search -> search.extents().stream().map(Extent::describe).toList())
                .orElse(null))
        .put(AXES, axes.stream().map(Axis::name).toList())
        .put(AXIS_LEVELS, axes.stream().map(axis -> labels(axis.levels())).toList())
        .put(
            AXIS_PARAMETERS,
            axes.stream()
                .map(axis -> axis.parameters().stream().map(Parameter::name).toList())
                .toList());
  }

  /** Made one by one as they are written, since a grid may be large. */
  public static Iterable<Row> points(String sweepId, Plan rung, long rungsAbove) {
    Schema schema = Table.POINTS.schema(rung.sweep().model());
    return () ->
        rung.points().stream()
            .map(
                point ->
                    new Row(schema)
                        .put(SWEEP_ID, sweepId)
                        .put(RUN_ID, point.run().id())
                        .put(POINT_LEVELS, labels(rung.sweep().levels(point.index())))
                        .put(RUNGS_ABOVE, rungsAbove))
            .iterator();
  }

  private static List<String> labels(List<Axis.Level> levels) {
    return levels.stream().map(Axis.Level::label).toList();
  }
}
