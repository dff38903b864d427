package pcsweep.jobs.plan.search;

import java.util.ArrayList;
import java.util.List;
import pcsweep.jobs.plan.Halving;

/**
 * Successive halving: another strategy fills the first rung, and the best of each rung climb to the
 * next.
 */
final class Ladder implements Strategy {
  private final Strategy first;
  private final Halving halving;
  private final List<Standing> rung = new ArrayList<>();
  private boolean climbing;
  private int untold;

  Ladder(Strategy first, Halving halving) {
    this.first = first;
    this.halving = halving;
  }

  @Override
  public List<Trial> ask() {
    List<Trial> trials = climbing ? List.of() : first.ask();
    if (trials.isEmpty() && untold == 0) {
      climbing = true;
      trials = promoted();
    }
    untold += trials.size();
    return trials;
  }

  @Override
  public void tell(Standing standing) {
    untold--;
    rung.add(standing);
    if (!climbing) {
      first.tell(standing);
    }
  }

  @Override
  public long runsToCome() {
    return climbing ? 0 : first.runsToCome();
  }

  private List<Trial> promoted() {
    List<Standing> ranked = Standing.ranked(rung);
    rung.clear();
    if (ranked.isEmpty()
        || ranked.get(0).trial().rungsAbove() == 0
        || !ranked.get(0).mark().hasValue()) {
      return List.of();
    }
    return ranked.stream()
        .limit(halving.promoted(ranked.size()))
        .map(Standing::trial)
        .map(trial -> Trial.of(trial.number(), trial.rungsAbove() - 1, trial.full()))
        .toList();
  }
}
