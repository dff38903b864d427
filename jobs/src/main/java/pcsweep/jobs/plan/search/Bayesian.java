package pcsweep.jobs.plan.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import pcsweep.core.model.Settings;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Search;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.bayes.Observation;
import pcsweep.jobs.plan.bayes.Proposer;

/**
 * A search. Proposal k sees the results of those up to k − parallel and no others, however early
 * they come, so the runs do not depend on the cluster.
 */
final class Bayesian implements Strategy {
  private final Sweep sweep;
  private final Search search;
  private final Sources sources;
  private final Past past;
  private final Proposer proposer;
  private final int rungsAbove;
  private final long started = System.nanoTime();

  /** Of each proposal so far. */
  private final List<double[]> points = new ArrayList<>();

  /**
   * Of the informers, and then of the proposals in their order, as far as the last proposal could
   * see.
   */
  private final List<Observation> seen = new ArrayList<>();

  /** By number, until they are seen. */
  private final Map<Integer, Mark> told = new HashMap<>();

  private final Set<Settings> considered = new HashSet<>();
  private final Set<List<String>> tried = new HashSet<>();
  private boolean ended;

  Bayesian(Plan plan, Sources sources, Past past) {
    this.sources = sources;
    this.past = past;
    sweep = plan.sweep();
    search = sweep.search().orElseThrow();
    proposer = new Proposer(search.space(), search.seed());
    rungsAbove = plan.rungsAbove();
    past.informers()
        .forEach(
            informer ->
                seen.add(informer.mark().at(search.point(informer.values()).orElseThrow())));
  }

  @Override
  public List<Trial> ask() {
    int number = points.size() + 1;
    int visible = Math.max(0, number - search.parallel());
    ended |=
        number > search.count()
            || (number > 1 && isLate() && !past.proposals().containsKey(number));
    if (ended || !canSee(visible)) {
      return List.of();
    }
    Stream<Settings> choices =
        past.proposals().containsKey(number)
            ? Stream.of(past.proposals().get(number))
            : proposer
                .propose(
                    past.informers().size() + number, seen, points.subList(visible, points.size()))
                .map(search::at);
    List<Trial> next =
        choices.flatMap(values -> accept(number, values).stream()).findFirst().stream().toList();
    ended = next.isEmpty();
    return next;
  }

  @Override
  public void tell(Standing standing) {
    told.put(standing.trial().number(), standing.mark());
  }

  @Override
  public long runsToCome() {
    return ended ? 0 : sweep.pointsOf(1).count() * (search.count() - points.size());
  }

  private boolean isLate() {
    return search.time().filter(time -> System.nanoTime() - started >= time.toNanos()).isPresent();
  }

  private boolean canSee(int visible) {
    for (int next = seen.size() - past.informers().size() + 1; next <= visible; next++) {
      Mark mark = told.remove(next);
      if (mark == null) {
        return false;
      }
      seen.add(mark.at(points.get(next - 1)));
    }
    return true;
  }

  /** Empty if the values cannot be run, or would repeat the runs of an earlier proposal. */
  private Optional<Trial> accept(int number, Settings values) {
    if (!considered.add(values)) {
      return Optional.empty();
    }
    Plan plan = Plan.ifItCanRun(sweep, number, values, sources).orElse(null);
    if (plan == null || !tried.add(plan.runs().stream().map(Run::id).toList())) {
      return Optional.empty();
    }
    points.add(search.point(values).orElseThrow());
    return Optional.of(Trial.of(number, rungsAbove, plan));
  }
}
