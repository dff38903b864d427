package pcsweep.jobs.store;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pcsweep.core.model.Column;
import pcsweep.jobs.plan.Run;

/** What a folder lacks of the runs that a sweep asks for. */
public final class Missing {
  private final Set<String> stored = new HashSet<>();

  /** Runs whose weights are stored, or that have none because training diverged. */
  private final Set<String> weighed = new HashSet<>();

  public Missing(Results results) {
    stored.addAll(results.runIds());
    weighed.addAll(results.runIdsWithWeights());
    List<String> scores = results.model().outputs().scores().stream().map(Column::name).toList();
    results.forEach(
        Table.RUNS,
        scores,
        row -> {
          if (row.isUntrained(results.model())) {
            weighed.add(row.text("run_id"));
          }
        });
  }

  public boolean anything(Run run) {
    return row(run) || weights(run);
  }

  public boolean weights(Run run) {
    return run.origin().keepWeights() && !weighed.contains(run.id());
  }

  boolean row(Run run) {
    return !stored.contains(run.id());
  }

  void fill(Run run) {
    stored.add(run.id());
    if (run.origin().keepWeights()) {
      weighed.add(run.id());
    }
  }
}
