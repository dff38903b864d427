package pcsweep.jobs.run;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Model;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.search.Mark;
import pcsweep.jobs.plan.search.Past;
import pcsweep.jobs.plan.search.Standing;
import pcsweep.jobs.plan.search.Strategy;
import pcsweep.jobs.plan.search.Trial;
import pcsweep.jobs.plan.search.Verdict;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Missing;
import pcsweep.jobs.store.Recorder;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * One launch of a sweep: asks its strategy for trials, makes the runs that the folder lacks, and
 * tells how they did.
 */
public final class Launch {
  /**
   * How a launch ended.
   *
   * @param rung the runs of the last rung that it reached
   * @param stopped whether it was told to stop before it was done
   * @param verdict if it has an objective and was not stopped
   */
  public record Ending(Plan rung, int failures, boolean stopped, Optional<Verdict> verdict) {}

  private final Plan plan;
  private final Model model;
  private final Spark spark;
  private final Recorder recorder;
  private final Judge judge;
  private final Console console;
  private final Preflight preflight;
  private final Interruption interruption = new Interruption();

  /** Those of the current rung. */
  private final List<Trial> trials = new ArrayList<>();

  /** Of all rungs. */
  private final List<Standing> standings = new ArrayList<>();

  private @Nullable Scheduler scheduler;
  private @Nullable Tally tally;
  private double best = Double.NEGATIVE_INFINITY;
  private int failures;

  private Launch(Plan plan, Spark spark, Recorder recorder, Judge judge, Console console) {
    this.plan = plan;
    this.spark = spark;
    this.recorder = recorder;
    this.judge = judge;
    this.console = console;
    model = plan.sweep().model();
    preflight = new Preflight(model, spark, recorder);
  }

  public static Ending run(
      Plan plan, Folder folder, Sources sources, Spark spark, Console console) {
    Optional<Objective> objective = Objective.checked(plan, spark);
    try (Recorder recorder = new Recorder(folder, plan.sweep().model())) {
      recorder.upgrade(new EarlierData(plan, sources)).forEach(console::say);
      recorder.recordReadings(plan, sources);
      Results results = recorder.results();
      List<Row> stored = objective.isPresent() ? results.rows(Table.RUNS) : List.of();
      Map<String, Mark> marks = objective.map(found -> found.marks(stored)).orElse(Map.of());
      Past past = PastReader.read(plan, sources, results, stored, marks);

      Launch launch = new Launch(plan, spark, recorder, new Judge(objective, marks), console);
      launch.announce(past);
      Strategy strategy = Strategy.of(plan, sources, past);
      launch.interruption.defer(() -> launch.pursue(strategy));
      if (!launch.interruption.isRequested()) {
        recorder.supplySamples(plan).ifPresent(console::say);
      }
      if (recorder.incomplete() > 0) {
        console.say(
            Words.count(recorder.incomplete(), "run")
                + " of other sweeps lost some of their files; the command status names them.");
      }
      return launch.ending();
    }
  }

  /** Refuses the first rung as a launch would, if what is left of it cannot fit. Starts nothing. */
  public static void requireMemory(Plan plan, Missing missing, Spark spark) {
    Model model = plan.sweep().model();
    List<Training> left = Training.of(model, plan.onRung(plan.rungsAbove()).runs(), missing);
    if (!left.isEmpty()) {
      MemoryCheck.require(model, left, spark);
    }
  }

  /** "12 runs: 4 done, 8 left in …". */
  public static String describe(Model model, int runs, List<Training> left) {
    int missing = Training.totalRuns(left);
    String counts =
        String.format(
            Locale.ROOT,
            "%s: %,d done, %,d left",
            Words.count(runs, "run"),
            runs - missing,
            missing);
    return left.isEmpty()
        ? counts + "."
        : "%s in %s, about %s on one core."
            .formatted(
                counts,
                Words.count(left.size(), "training"),
                Words.duration(
                    Training.totalSeconds(left)
                        + Training.encodingSeconds(model, left.stream().map(Training::first))));
  }

  private void announce(Past past) {
    List<Run> first = plan.onRung(plan.rungsAbove()).runs();
    preflight.requireEngine(first);
    if (plan.sweep().search().isPresent()) {
      preflight.requireRoom(Training.of(model, first, recorder.missing()));
      console.say(
          "Search %s: %s made before, and %s from other sweeps to inform it."
              .formatted(
                  Past.searchId(plan).orElseThrow(),
                  Words.count(past.proposals().size(), "proposal"),
                  Words.count(past.informers().size(), "stored setting")));
    }
    recorder.recordLaunch(plan, past).forEach(console::say);
  }

  /**
   * Asking comes before judging, since the objective is evaluated for many runs as quickly as for
   * one.
   */
  private void pursue(Strategy strategy) {
    try {
      while (!interruption.isRequested()) {
        List<Trial> asked = strategy.ask();
        if (!asked.isEmpty()) {
          start(asked, strategy.runsToCome());
        } else if (judge.isIdle()) {
          break;
        }
        if (scheduler != null && tally != null && !scheduler.isIdle()) {
          scheduler.step(tally);
          recorder.commitIfDue();
          tally.show(
              strategy.runsToCome(),
              Double.isFinite(best) ? String.format(Locale.ROOT, ", best %.4g", best) : "");
        }
        if (asked.isEmpty()) {
          judge.standings().forEach(standing -> tell(strategy, standing));
        }
      }
      if (scheduler != null && tally != null) {
        scheduler.collect(tally);
      }
      if (!interruption.isRequested()) {
        releaseSnapshots(List.of());
      }
    } finally {
      if (scheduler != null) {
        scheduler.close();
      }
      endRung();
    }
    if (interruption.isRequested()) {
      console.say("Stopped. What had finished is stored; the same command does the rest.");
    }
  }

  private void tell(Strategy strategy, Standing standing) {
    strategy.tell(standing);
    standings.add(standing);
    recorder.recordTrial(standing);
    if (standing.mark().counts() && standing.mark().objectives().size() == 1) {
      best = Math.max(best, standing.mark().objectives().get(0));
    }
  }

  private void start(List<Trial> asked, long runsToCome) {
    int rungsAbove = asked.get(0).rungsAbove();
    // A search fills its first rung one proposal at a time, and was announced and checked as a
    // whole.
    boolean proposed =
        plan.sweep().search().isPresent()
            && (standings.isEmpty() || standings.get(0).trial().rungsAbove() == rungsAbove);
    if (!trials.isEmpty() && trials.get(0).rungsAbove() != rungsAbove) {
      releaseSnapshots(asked);
      endRung();
      trials.clear();
    }
    trials.addAll(asked);
    Plan rung = Plan.joined(asked.stream().map(Trial::rung).toList());
    recorder.recordPoints(rung, rungsAbove);
    List<Run> runs = rung.runs();
    int reopened = recorder.reopen(runs);
    if (reopened > 0) {
      console.say(
          "Files of "
              + Words.count(reopened, "stored run")
              + " were lost or damaged, so they are repeated.");
    }
    List<Training> left = Training.of(model, runs, recorder.missing());
    if (!proposed) {
      recorder.commit();
      console.say(describe(model, runs.size(), left));
    }
    Set<String> coming =
        left.stream().flatMap(training -> training.runs().stream()).map(Run::id).collect(toSet());
    asked.forEach(trial -> judge.open(trial, coming));
    if (!left.isEmpty()) {
      preflight.requireEngine(runs);
      if (!proposed) {
        preflight.requireRoom(left);
      }
      schedule(rungsAbove > 0 ? left.stream().map(Training::toGoOn).toList() : left, runsToCome);
    }
  }

  private void schedule(List<Training> trainings, long runsToCome) {
    if (scheduler == null) {
      scheduler = new Scheduler(spark.context(), model, recorder.missing(), recorder.snapshots());
    }
    if (tally == null) {
      // The first proposal of a search says little of its time.
      double expected =
          runsToCome > 0
              ? 0
              : Training.totalSeconds(trainings) / Math.min(scheduler.cores(), trainings.size());
      tally =
          new Tally(
              expected, (run, outcome) -> judge.ended(run, recorder.add(run, outcome)), console);
    }
    tally.expect(trainings);
    scheduler.add(trainings);
  }

  /** Of the rungs so far, but for those from which the promoted trials go on. */
  private void releaseSnapshots(List<Trial> promoted) {
    recorder
        .snapshots()
        .release(
            runsOf(Stream.concat(standings.stream().map(Standing::trial), trials.stream())),
            runsOf(promoted.stream()));
  }

  private static List<Run> runsOf(Stream<Trial> some) {
    return some.flatMap(trial -> trial.rung().points().stream()).map(Plan.Point::run).toList();
  }

  private void endRung() {
    recorder.commit();
    best = Double.NEGATIVE_INFINITY;
    if (tally != null) {
      failures += tally.failed();
      tally.close();
      tally = null;
    }
  }

  private Ending ending() {
    boolean stopped = interruption.isRequested();
    Optional<Verdict> verdict =
        stopped || standings.isEmpty()
            ? Optional.empty()
            : Optional.of(Verdict.of(plan.sweep(), standings));
    verdict.ifPresent(found -> recorder.recordImportances(found.importances()));
    Plan rung =
        trials.isEmpty()
            ? new Plan(plan.sweep(), List.of())
            : Plan.joined(trials.stream().map(Trial::rung).toList());
    return new Ending(rung, failures, stopped, verdict);
  }
}
