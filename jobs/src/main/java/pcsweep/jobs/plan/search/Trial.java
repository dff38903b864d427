package pcsweep.jobs.plan.search;

import java.util.LinkedHashMap;
import java.util.Map;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.plan.Keys;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Search;
import pcsweep.jobs.plan.Sweep;

/**
 * Runs that are judged together: a setting's seeds or, in a search, a proposal at each point of the
 * grid.
 *
 * @param number from 1
 * @param full its runs at their full length
 * @param rung the runs to make now, which on the lower rungs of halving are shorter
 */
public record Trial(int number, int rungsAbove, Plan full, Plan rung) {
  static Trial of(int number, int rungsAbove, Plan full) {
    return new Trial(number, rungsAbove, full, full.onRung(rungsAbove));
  }

  /** One of its runs, at its full length. */
  public Run run() {
    return full.points().get(0).run();
  }

  /** The keys that tell it from the other trials, with their values. */
  public Map<Parameter<?>, String> choices() {
    Sweep sweep = full.sweep();
    Run.Origin origin = run().origin();
    Settings values =
        run().settings().with(origin.source().options()).with(Keys.PRESET, origin.preset());
    Map<Parameter<?>, String> choices = new LinkedHashMap<>();
    sweep
        .search()
        .map(Search::parameters)
        .orElseGet(() -> sweep.axes().stream().flatMap(axis -> axis.parameters().stream()).toList())
        .stream()
        .filter(key -> !key.equals(Model.SEED) && values.has(key))
        .forEach(key -> choices.put(key, key.spell(values.get(key))));
    return choices;
  }
}
