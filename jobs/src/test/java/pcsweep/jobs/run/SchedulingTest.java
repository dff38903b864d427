package pcsweep.jobs.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import pcsweep.core.data.Dataset;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.SweepFile;
import pcsweep.jobs.rigged.RiggedModel;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Missing;
import pcsweep.jobs.store.Recorder;
import pcsweep.jobs.store.Results;

class SchedulingTest {
  @TempDir Path home;

  @Test
  void longTrainingsGoFirstAndAloneAndTinyOnesArePacked() {
    Backlog backlog =
        backlog(
            trainings("preset = toy, grid { epochs = [1, 2000], seed = {from = 1, to = 500} }"));
    List<List<Training>> packs = new ArrayList<>();
    while (!backlog.isEmpty()) {
      packs.add(backlog.take(2));
    }

    assertThat(packs.subList(0, 500))
        .allSatisfy(
            pack -> assertThat(pack).singleElement().matches(training -> training.seconds() > 1));
    assertThat(packs.get(500)).hasSizeGreaterThan(20);
    assertThat(packs.get(packs.size() - 1)).hasSize(1);
    assertThat(packs.stream().mapToInt(List::size).sum()).isEqualTo(1000);
  }

  @Test
  void thePacksOfAllCoresBringBackASmallPartOfTheDriversHeap() {
    long heap = Runtime.getRuntime().maxMemory();
    int cores = 16;
    Backlog backlog =
        backlog(
            trainings("preset = toy, grid.seed = {from = 1, to = 1000}").stream()
                .map(training -> new Training(training.runs(), 1e-3, heap / 4000, 0, false))
                .toList());

    List<Training> running =
        Stream.generate(() -> backlog.take(cores)).limit(cores).flatMap(List::stream).toList();

    assertThat(running).hasSizeGreaterThan(cores);
    assertThat(running.stream().mapToLong(Training::resultBytes).sum()).isLessThan(heap / 32);
  }

  /** Were a cancelled run to go on, it would hold the only core and the count would never end. */
  @Test
  @Timeout(120)
  void stoppingFreesTheCoreOfARunningTrainingAndSparesOtherJobs() throws Exception {
    int before = RiggedModel.TRAININGS.get();
    List<Future<Long>> others = new ArrayList<>();
    try (JavaSparkContext context = start("local[1]", Map.of())) {
      schedule(
          context,
          "fault = hang",
          () ->
              RiggedModel.TRAININGS.get() > before
                  && others.add(context.parallelize(List.of(1, 2), 1).countAsync()));

      assertThat(others.get(0).get()).isEqualTo(2);
    }
  }

  @Test
  @Timeout(120)
  void underSpeculationACopyOvertakesAStragglerWhichIsThenCancelled() throws InterruptedException {
    RiggedModel.STRAGGLED.set(false);
    int before = RiggedModel.TRAININGS.get();
    try (JavaSparkContext context = start("local[2]", Map.of("spark.speculation", "true"))) {
      schedule(context, "fault = straggle", () -> false);

      assertThat(RiggedModel.TRAININGS).hasValue(before + 2);
      while (context.statusTracker().getActiveJobIds().length > 0) {
        Thread.sleep(10);
      }
    }
    assertThat(new Results(new Folder(home.toString()), new RiggedModel()).runIds()).hasSize(1);
  }

  @Test
  void slotsAreTheRealCoresOverTheCoresOfATask() {
    try (JavaSparkContext context =
        start("local[6]", Map.of("spark.default.parallelism", "200", "spark.task.cpus", "2"))) {
      assertThat(new Capacity(context).slots()).isEqualTo(3);
    }
  }

  private static JavaSparkContext start(String master, Map<String, String> settings) {
    SparkConf conf =
        new SparkConf()
            .setMaster(master)
            .setAppName("scheduling")
            .set("spark.ui.enabled", "false")
            .set("spark.driver.host", "127.0.0.1");
    settings.forEach(conf::set);
    Spark.quiet();
    return new JavaSparkContext(conf);
  }

  private void schedule(JavaSparkContext context, String sweep, BooleanSupplier stopping) {
    List<Training> trainings = trainings("model = rigged, " + sweep);
    try (Recorder recorder = new Recorder(new Folder(home.toString()), new RiggedModel());
        Tally tally = new Tally(1, recorder::add, Console.system());
        Scheduler scheduler =
            new Scheduler(context, new RiggedModel(), recorder.missing(), recorder.snapshots())) {
      scheduler.add(trainings);
      while (!scheduler.isIdle() && !stopping.getAsBoolean()) {
        scheduler.step(tally);
      }
      recorder.commit();
      assertThat(tally.failed()).isZero();
    }
  }

  private List<Training> trainings(String text) {
    Sweep sweep = SweepFile.read(new File("sweep.conf"), text, List.of());
    Plan plan = Plan.of(sweep, new Sources(Console.system(), Dataset.class));
    return Training.of(
        sweep.model(),
        plan.runs(),
        new Missing(new Results(new Folder(home.toString()), sweep.model())));
  }

  private static Backlog backlog(List<Training> trainings) {
    Backlog backlog = new Backlog();
    backlog.add(trainings);
    return backlog;
  }
}
