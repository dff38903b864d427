package pcsweep.jobs.plan.search;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import pcsweep.core.Fingerprint;
import pcsweep.core.model.Settings;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;

/**
 * What a results folder holds for a search.
 *
 * @param proposals the values that earlier launches of this search proposed, by number
 * @param informers settings in its space that were stored before it first began
 */
public record Past(Map<Integer, Settings> proposals, List<Informer> informers) {
  public static final Past NONE = new Past(Map.of(), List.of());

  /** A setting, the stored runs that it has, and how they did. */
  public record Informer(Settings values, List<String> runIds, Mark mark) {}

  /**
   * The same for launches whose proposals are the same. The count and the time decide only where
   * they end.
   */
  public static Optional<String> searchId(Plan plan) {
    return plan.sweep()
        .search()
        .map(
            search -> {
              Fingerprint id = new Fingerprint().add(search.parallel()).add(search.seed());
              plan.sweep().goal().orElseThrow().objectives().forEach(id::add);
              search
                  .extents()
                  .forEach(extent -> id.add(extent.parameter().name()).add(extent.describe()));
              // The first stand-in's runs carry all else: the data, the fixed keys and the grid.
              new Plan(
                      plan.sweep(),
                      plan.points().subList(0, (int) plan.sweep().pointsOf(1).count()))
                  .onRung(plan.rungsAbove()).runs().stream().map(Run::id).sorted().forEach(id::add);
              return id.id();
            });
  }
}
