package pcsweep.jobs.plan.search;

import java.util.List;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Plan;

/** Decides which runs a launch makes. It is asked for trials, and told how each one did. */
public interface Strategy {
  /** The strategy of a plan's sweep. The past matters only to a search. */
  static Strategy of(Plan plan, Sources sources, Past past) {
    Strategy first =
        plan.sweep().search().isPresent()
            ? new Bayesian(plan, sources, past)
            : new Exhaustive(plan);
    return plan.sweep()
        .halving()
        .<Strategy>map(halving -> new Ladder(first, halving))
        .orElse(first);
  }

  /**
   * Trials of one rung that can start now. If there are none, and all before have been told of, it
   * is done.
   */
  List<Trial> ask();

  /** Called once for each trial, in any order. */
  void tell(Standing standing);

  /** How many more runs it expects to ask for on the current rung. */
  long runsToCome();
}
