package pcsweep.jobs.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static pcsweep.jobs.store.table.TableColumns.CHOICES;
import static pcsweep.jobs.store.table.TableColumns.DESIGN_ID;
import static pcsweep.jobs.store.table.TableColumns.IMPORTANCE;
import static pcsweep.jobs.store.table.TableColumns.LEARNED;
import static pcsweep.jobs.store.table.TableColumns.MEANS;
import static pcsweep.jobs.store.table.TableColumns.OBJECTIVE;
import static pcsweep.jobs.store.table.TableColumns.OBJECTIVES;
import static pcsweep.jobs.store.table.TableColumns.PARAMETER;
import static pcsweep.jobs.store.table.TableColumns.PARAMETERS;
import static pcsweep.jobs.store.table.TableColumns.RANGES;
import static pcsweep.jobs.store.table.TableColumns.RUNGS_ABOVE;
import static pcsweep.jobs.store.table.TableColumns.RUN_IDS;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;
import static pcsweep.jobs.store.table.TableColumns.TRIAL;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import pcsweep.jobs.plan.bayes.Observation;
import pcsweep.jobs.plan.search.Verdict;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * What a design's latest search or halving found.
 *
 * @param ranges of each searched parameter; none without a search
 * @param informers how many stored settings informed the search
 * @param trials a choice of them, if there are many
 * @param winners the best trial of the highest rung or, with several objectives, those that no
 *     other beats
 * @param finished whether that rung is the last
 */
record Contest(
    List<String> objectives,
    List<String> parameters,
    List<String> ranges,
    long informers,
    List<Entrant> trials,
    List<Entrant> winners,
    boolean finished,
    List<Verdict.Weight> importances) {
  private static final int MOST_TRIALS = 2000;
  private static final int MOST_WINNERS = 200;

  /**
   * A row of {@code trials}.
   *
   * @param means none if it has no value
   * @param run the first of its runs
   */
  record Entrant(
      long number,
      long rungsAbove,
      List<String> choices,
      double[] means,
      boolean learned,
      String run,
      int runs) {
    @JsonProperty
    boolean canWin() {
      return learned && means.length > 0;
    }
  }

  /** Empty if the design has no objective, or nothing has been judged. */
  static Optional<Contest> of(Results results, Design design) {
    Map<String, List<Row>> byLaunch =
        results.rows(Table.TRIALS).stream().collect(groupingBy(trial -> trial.get(SWEEP_ID)));
    return results.rows(Table.SWEEPS).stream()
        .filter(launch -> launch.get(DESIGN_ID).equals(design.id()))
        .filter(
            launch ->
                byLaunch.getOrDefault(launch.get(SWEEP_ID), List.of()).stream()
                    .anyMatch(trial -> trial.find(TRIAL).isPresent()))
        .reduce((earlier, later) -> later)
        .map(launch -> of(launch, requireNonNull(byLaunch.get(launch.get(SWEEP_ID))), results));
  }

  private static Contest of(Row launch, List<Row> rows, Results results) {
    List<Entrant> all =
        rows.stream()
            .filter(row -> row.find(TRIAL).isPresent())
            .map(Contest::entrant)
            .sorted(
                Comparator.comparingLong(Entrant::number)
                    .thenComparingLong(trial -> -trial.rungsAbove))
            .toList();
    long top = all.stream().mapToLong(Entrant::rungsAbove).min().orElseThrow();
    List<String> objectives = launch.get(OBJECTIVES);
    List<Entrant> front =
        front(all.stream().filter(trial -> trial.rungsAbove == top && trial.canWin()).toList());
    return new Contest(
        objectives,
        rows.get(0).get(PARAMETERS),
        launch.find(RANGES).orElse(List.of()),
        rows.size() - all.size(),
        shown(all, objectives.size()),
        objectives.size() == 1
            ? front.stream().limit(1).toList()
            : Spread.evenly(front, MOST_WINNERS),
        top == 0,
        results.rows(Table.IMPORTANCES).stream()
            .filter(row -> row.get(SWEEP_ID).equals(launch.get(SWEEP_ID)))
            .map(
                row ->
                    new Verdict.Weight(row.get(OBJECTIVE), row.get(PARAMETER), row.get(IMPORTANCE)))
            .toList());
  }

  private static Entrant entrant(Row row) {
    return new Entrant(
        row.get(TRIAL),
        row.get(RUNGS_ABOVE),
        row.get(CHOICES).stream().map(RowValues::brief).toList(),
        row.find(MEANS).orElse(List.of()).stream().mapToDouble(mean -> mean).toArray(),
        row.get(LEARNED),
        row.get(RUN_IDS).get(0),
        row.get(RUN_IDS).size());
  }

  private static List<Entrant> front(List<Entrant> eligible) {
    return Observation.front(eligible, Entrant::means);
  }

  /** Some of all, and each that was the best so far on the first rung, where all took part. */
  static List<Entrant> shown(List<Entrant> all, int objectives) {
    Set<Entrant> shown = new HashSet<>(Spread.evenly(all, MOST_TRIALS));
    long first = all.stream().mapToLong(Entrant::rungsAbove).max().orElseThrow();
    for (int objective = 0; objective < objectives; objective++) {
      double best = Double.NEGATIVE_INFINITY;
      for (Entrant trial : all) {
        if (trial.rungsAbove == first && trial.canWin() && trial.means[objective] > best) {
          best = trial.means[objective];
          shown.add(trial);
        }
      }
    }
    return all.stream().filter(shown::contains).toList();
  }
}
