package pcsweep.jobs.run;

import static java.util.Objects.requireNonNullElse;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import pcsweep.core.model.Status;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.ProgressBar;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.store.Outcome;

/** Takes the runs of one rung as they end: stores them, counts them and shows the progress. */
final class Tally implements Scheduler.Listener, AutoCloseable {
  private static final int MOST_REMARKS = 5;

  private final BiConsumer<Run, Outcome> store;
  private final Console console;
  private final ProgressBar bar;

  /** For each training under way, the estimated seconds of it that are done. */
  private final IdentityHashMap<Training, Double> underWay = new IdentityHashMap<>();

  private int runs;
  private double seconds;
  private int ended;
  private int diverged;
  private int failed;
  private int remarks;
  private double secondsEnded;
  private double secondsUnderWay;

  /** Takes a first guess at the time that the rung will take. */
  Tally(double expectedSeconds, BiConsumer<Run, Outcome> store, Console console) {
    this.store = store;
    this.console = console;
    bar = new ProgressBar(console, expectedSeconds);
  }

  void expect(List<Training> trainings) {
    runs += Training.totalRuns(trainings);
    seconds += Training.totalSeconds(trainings);
  }

  int failed() {
    return failed;
  }

  @Override
  public void ended(Training training, Run run, Outcome outcome) {
    store.accept(run, outcome);
    secondsUnderWay -= requireNonNullElse(underWay.remove(training), 0.0);
    ended++;
    secondsEnded += training.seconds() / training.runs().size();
    if (outcome instanceof Outcome.Failed failure) {
      failed++;
      remark("Run " + run.id() + " failed: " + failure.message());
    } else if (!(((Outcome.Finished) outcome).result().status() instanceof Status.Ok)) {
      diverged++;
    }
  }

  @Override
  public void lost(int trainings, String reason) {
    remark(
        "Lost "
            + Words.count(trainings, "training")
            + ", to be retried singly at the end: "
            + reason);
  }

  @Override
  public void advanced(Training training, double done) {
    double before = underWay.getOrDefault(training, 0.0);
    // Its evaluation is still to come.
    double now = Math.max(before, Math.min(done, 0.99) * training.seconds());
    underWay.put(training, now);
    secondsUnderWay += now - before;
  }

  /** Takes how many runs are yet to be asked for, and what to say after the counts. */
  void show(long runsToCome, String news) {
    bar.update(
        (secondsEnded + secondsUnderWay) / (seconds * (runs + runsToCome) / runs),
        () -> counts(runsToCome) + news);
  }

  @Override
  public void close() {
    bar.close();
    console.say("Ran " + counts(0) + " in " + Words.duration(bar.elapsedSeconds()) + ".");
  }

  private String counts(long runsToCome) {
    return String.format(Locale.ROOT, "%,d of %s", ended, Words.count(runs + runsToCome, "run"))
        + (diverged > 0 ? ", " + diverged + " diverged" : "")
        + (failed > 0 ? ", " + failed + " failed" : "");
  }

  private void remark(String line) {
    if (++remarks <= MOST_REMARKS) {
      console.say(line);
    }
  }
}
