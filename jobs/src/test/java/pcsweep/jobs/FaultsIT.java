package pcsweep.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.jobs.rigged.RiggedFileSystem;
import pcsweep.jobs.rigged.RiggedModel;

/** Each fault must end in the same rows and scores as an undisturbed sweep. */
@Tag("full")
class FaultsIT {
  private static final String CLUSTER = "local-cluster[2,1,1024]";

  @TempDir Path home;

  @Test
  void aDriverKilledAtRandomMomentsLosesAndRepeatsNothingThatWasStored() throws Exception {
    Path out = home.resolve("out");
    Random random = new Random(1);
    long stored = 0;
    for (int kill = 0; kill < 5; kill++) {
      int batches = Undisturbed.batches(out);
      try (Submit driver = sweep(out, "--master", "local[1]")) {
        // The first dies while it makes the folder, and the others after a commit or so.
        boolean first = kill == 0;
        driver.await(
            () ->
                first
                    ? Files.exists(out)
                    : Undisturbed.batches(out) > batches || driver.log().contains(" 0 left"));
        driver
            .handle()
            .onExit()
            .completeOnTimeout(null, random.nextInt(first ? 300 : 1200), TimeUnit.MILLISECONDS)
            .join();
      }
      if (Undisturbed.batches(out) > 0) {
        List<String> ids = DuckDb.query(out, "SELECT run_id FROM {runs}");
        assertThat(ids).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo((int) stored);
        stored = ids.size();
      }
    }
    assertThat(finish(out).err()).contains(stored + " done");
  }

  @ParameterizedTest
  @ValueSource(strings = {"samples", "runs"})
  void aDriverKilledBetweenTheFilesOfOneCommitLeavesNoTrace(String table) throws Exception {
    Path out = home.resolve("halt-at-" + table);
    String setting =
        "spark.hadoop." + RiggedFileSystem.SETTING + "=" + RiggedFileSystem.class.getName();
    try (Submit driver =
        sweep("rigged:" + out, "--jars", RiggedModel.jar(home), "--conf", setting)) {
      assertThat(driver.finish().status()).as(driver::log).isEqualTo(99);
    }
    assertThat(
            DuckDb.query(out, "SELECT (SELECT count(*) FROM {runs}), count(*) > 0 FROM {epochs}"))
        .containsExactly("0|true");
    finish(out);
  }

  @Test
  void aDriverThatIsAskedToStopStoresWhatHasFinishedAndBlocksASecondOneUntilThen()
      throws Exception {
    Path file =
        Files.writeString(
            home.resolve("a.conf"), "model = rigged, grid { fault = [hang, none], seed = [1] }");
    Path out = home.resolve("results/a");
    try (Submit driver =
        Submit.start(
            home,
            Map.of(),
            "--master",
            "local[2]",
            "--jars",
            RiggedModel.jar(home),
            "--",
            "sweep",
            "--no-report",
            file)) {
      driver.await(() -> Undisturbed.batches(out) > 0);
      assertThat(Reply.of("sweep", "--no-report", file, "--out", out).err())
          .contains("another sweep is writing to");
      driver.handle().destroy();
      assertThat(driver.finish().err())
          .contains("Ran 1 of 2 runs", "Stopped. What had finished is stored");
    }
    assertThat(Reply.of("sweep", "--no-report", file, "--out", out, "--dry-run").ok().out())
        .contains("1 done, 1 left");
  }

  @Test
  void everyRunThatEndedBeforeAStopIsInTheTables() throws Exception {
    Path out = home.resolve("out");
    try (Submit driver = sweep(out, "--master", "local[1]")) {
      driver.await(() -> Undisturbed.batches(out) > 0);
      driver.handle().onExit().completeOnTimeout(null, 700, TimeUnit.MILLISECONDS).join();
      driver.handle().destroy();
      String log = driver.finish().err();
      assertThat(log)
          .contains(
              "Ran " + DuckDb.query(out, "SELECT count(*) FROM {runs}").get(0) + " of 60 runs");
    }
    finish(out);
  }

  @Test
  void speculativeCopiesChangeNothing() throws Exception {
    Path out = home.resolve("out");
    // Spark copies a task only to another host, so each worker claims its own loopback address.
    try (Standalone cluster = new Standalone(home)) {
      cluster.addWorker(2);
      cluster.addWorker(2);
      try (Submit driver =
          Submit.start(
              home,
              Map.of(),
              "--master",
              cluster.url(),
              "--conf",
              "spark.speculation=true",
              "--conf",
              "spark.speculation.interval=5ms",
              "--conf",
              "spark.speculation.minTaskRuntime=1ms",
              "--conf",
              "spark.speculation.task.duration.threshold=1ms",
              "--conf",
              "spark.executor.cores=2",
              "--",
              "sweep",
              "--no-report",
              Undisturbed.file(home),
              "--out",
              out,
              "--verbose")) {
        assertThat(driver.finish().ok().err()).containsPattern("Starting task 0\\.1 in stage");
      }
    }
    assertThat(DuckDb.science(out)).isEqualTo(Undisturbed.science());
  }

  @Test
  void whenARunTakesItsExecutorDownOnlyThatRunFails() throws Exception {
    String others =
        IntStream.range(0, 40)
            .mapToObj(i -> "{name = a%d, seed = %d}".formatted(i, i))
            .collect(joining(","));
    Files.writeString(
        home.resolve("a.conf"),
        "model = rigged, grid.case = [{name = culprit, fault = halt}," + others + "]");

    Reply reply =
        Submit.run(
            home,
            "--master",
            CLUSTER,
            "--jars",
            RiggedModel.jar(home),
            "--",
            "sweep",
            "--no-report",
            "a.conf");

    assertThat(reply.status()).as(reply.err()).isEqualTo(1);
    assertThat(reply.err()).containsPattern("Lost \\d+ trainings, to be retried singly");
    Path out = home.resolve("results/a");
    assertThat(DuckDb.query(out, "SELECT arm, message FROM {failures}"))
        .singleElement()
        .asString()
        .startsWith("culprit|ExecutorLostFailure");
    assertThat(DuckDb.query(out, "SELECT count(DISTINCT run_id), count(*) FROM {runs}"))
        .containsExactly("40|40");
  }

  private Submit sweep(Object out, Object... spark) throws IOException {
    Stream<Object> command =
        Stream.of("--", "sweep", "--no-report", Undisturbed.file(home), "--out", out);
    return Submit.start(home, Map.of(), Stream.concat(Stream.of(spark), command).toArray());
  }

  private Reply finish(Path out) throws IOException {
    Reply reply = Reply.of("sweep", "--no-report", Undisturbed.file(home), "--out", out).ok();
    assertThat(DuckDb.science(out)).isEqualTo(Undisturbed.science());
    return reply;
  }
}
