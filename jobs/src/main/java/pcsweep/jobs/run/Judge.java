package pcsweep.jobs.run;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.search.Mark;
import pcsweep.jobs.plan.search.Standing;
import pcsweep.jobs.plan.search.Trial;
import pcsweep.jobs.store.table.Row;

/** Follows trials until all of their runs have ended, and says how each did. */
final class Judge {
  /** A trial, and how many of its runs have yet to end. */
  private static final class Case {
    final Trial trial;
    int open;

    Case(Trial trial) {
      this.trial = trial;
    }
  }

  private final Optional<Objective> objective;

  /**
   * By run id: of the runs that were stored before the launch, and of those that have ended since.
   */
  private final Map<String, Mark> marks;

  /** Rows that wait to be marked, which is quicker for many at once. */
  private final List<Row> unmarked = new ArrayList<>();

  private final Map<String, List<Case>> awaiting = new HashMap<>();
  private final List<Trial> complete = new ArrayList<>();

  /** Takes the marks of the stored runs. */
  Judge(Optional<Objective> objective, Map<String, Mark> stored) {
    this.objective = objective;
    marks = new HashMap<>(stored);
  }

  /** Takes the ids of the runs that are yet to be made. */
  void open(Trial trial, Set<String> coming) {
    Case waiting = new Case(trial);
    for (Run run : trial.rung().runs()) {
      if (coming.contains(run.id())) {
        awaiting.computeIfAbsent(run.id(), first -> new ArrayList<>(1)).add(waiting);
        waiting.open++;
      }
    }
    if (waiting.open == 0) {
      complete.add(trial);
    }
  }

  /** Takes the run's row, unless it failed or was stored before. */
  void ended(Run run, Optional<Row> row) {
    row.filter(any -> objective.isPresent()).ifPresent(unmarked::add);
    for (Case waiting : requireNonNullElse(awaiting.remove(run.id()), List.<Case>of())) {
      if (--waiting.open == 0) {
        complete.add(waiting.trial);
      }
    }
  }

  boolean isIdle() {
    return awaiting.isEmpty() && complete.isEmpty();
  }

  /** Of the trials that have become complete since the last call. None if there is no objective. */
  List<Standing> standings() {
    List<Standing> standings = new ArrayList<>();
    if (objective.isPresent() && !complete.isEmpty()) {
      marks.putAll(objective.get().marks(unmarked));
      unmarked.clear();
      for (Trial trial : complete) {
        standings.add(
            new Standing(
                trial,
                Mark.mean(
                    trial.rung().runs().stream()
                        .map(run -> marks.getOrDefault(run.id(), Mark.NONE))
                        .toList())));
      }
    }
    complete.clear();
    return standings;
  }
}
