package pcsweep.jobs.store.table;

import static pcsweep.jobs.store.table.TableColumns.CHOICES;
import static pcsweep.jobs.store.table.TableColumns.IMPORTANCE;
import static pcsweep.jobs.store.table.TableColumns.LEARNED;
import static pcsweep.jobs.store.table.TableColumns.MEANS;
import static pcsweep.jobs.store.table.TableColumns.OBJECTIVE;
import static pcsweep.jobs.store.table.TableColumns.PARAMETER;
import static pcsweep.jobs.store.table.TableColumns.PARAMETERS;
import static pcsweep.jobs.store.table.TableColumns.RUNGS_ABOVE;
import static pcsweep.jobs.store.table.TableColumns.RUN_IDS;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;
import static pcsweep.jobs.store.table.TableColumns.TRIAL;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Search;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.search.Mark;
import pcsweep.jobs.plan.search.Past;
import pcsweep.jobs.plan.search.Standing;
import pcsweep.jobs.plan.search.Trial;
import pcsweep.jobs.plan.search.Verdict;

/**
 * How a search or halving is spelled in rows of {@code trials} and {@code importances}, both ways.
 */
public final class TrialRows {
  private TrialRows() {}

  public static Row of(String sweepId, Standing standing) {
    Trial trial = standing.trial();
    List<String> runIds = trial.rung().runs().stream().map(Run::id).toList();
    return row(trial.full().sweep().model(), sweepId, trial.choices(), runIds, standing.mark())
        .put(TRIAL, (long) trial.number())
        .put(RUNGS_ABOVE, (long) trial.rungsAbove());
  }

  public static Row of(String sweepId, Past.Informer informer, Sweep sweep) {
    Map<Parameter<?>, String> choices = new LinkedHashMap<>();
    sweep
        .search()
        .orElseThrow()
        .parameters()
        .forEach(key -> choices.put(key, key.spell(informer.values().get(key))));
    return row(sweep.model(), sweepId, choices, informer.runIds(), informer.mark());
  }

  public static List<Row> of(String sweepId, List<Verdict.Weight> importances, Model model) {
    Schema schema = Table.IMPORTANCES.schema(model);
    return importances.stream()
        .map(
            one ->
                new Row(schema)
                    .put(SWEEP_ID, sweepId)
                    .put(OBJECTIVE, one.objective())
                    .put(PARAMETER, one.parameter())
                    .put(IMPORTANCE, one.share()))
        .toList();
  }

  public static Mark mark(Row trial) {
    return new Mark(trial.find(MEANS).orElse(List.of()), trial.get(LEARNED));
  }

  /** The values of a trial of this search. */
  public static Settings values(Row trial, Search search) {
    List<String> choices = trial.get(CHOICES);
    Settings values = Settings.NONE;
    for (int i = 0; i < choices.size(); i++) {
      values = values.with(search.extents().get(i).spelled(choices.get(i)));
    }
    return values;
  }

  private static Row row(
      Model model,
      String sweepId,
      Map<Parameter<?>, String> choices,
      List<String> runIds,
      Mark mark) {
    return new Row(Table.TRIALS.schema(model))
        .put(SWEEP_ID, sweepId)
        .put(PARAMETERS, choices.keySet().stream().map(Parameter::name).toList())
        .put(CHOICES, List.copyOf(choices.values()))
        .put(RUN_IDS, runIds)
        .put(MEANS, mark.hasValue() ? mark.objectives() : null)
        .put(LEARNED, mark.learned());
  }
}
