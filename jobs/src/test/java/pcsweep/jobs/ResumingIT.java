package pcsweep.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A search and a long run end as they would have, whatever the cluster and whatever is killed. */
@Tag("full")
class ResumingIT {
  private static final String CLUSTER = "local-cluster[2,1,1024]";
  private static final String SEARCH =
      """
      preset = toy, epochs = 12, grid.seed = [1, 2]
      search {
        objective = [gen_concordance, "-gen_residual"]
        count = 24, parallel = 4
        lambda_m = { from = 0.001, to = 1, scale = log }
        batch = { from = 2, to = 30 }
        feedback = [learned, tied]
      }
      """;

  private static final String LONG_RUN =
      "dataset = mnist-small, hidden = [64], preprocess = center, rule = adam, shift = 1, epochs = 50, generate_taus = 5";

  @TempDir Path home;

  @Test
  void aSearchMakesTheSameRunsOnOneCoreOnSeveralExecutorsAndWhenKilled() throws Exception {
    Path alone = home.resolve("alone");
    Path killed = home.resolve("killed");
    try (Submit driver = sweep(SEARCH, alone, "--master", "local[1]")) {
      driver.finish().ok();
    }
    try (Submit driver = sweep(SEARCH, killed, "--master", "local[1]")) {
      driver.await(() -> Undisturbed.batches(killed) > 0);
    }
    assertThat(DuckDb.query(killed, "SELECT count(*) < 48 FROM {runs}")).containsExactly("true");
    try (Submit driver = sweep(SEARCH, killed, "--master", CLUSTER)) {
      driver.finish().ok();
    }

    String trials = "SELECT DISTINCT trial, choices, run_ids, means FROM {trials} ORDER BY trial";
    assertThat(DuckDb.query(killed, trials)).hasSize(24).isEqualTo(DuckDb.query(alone, trials));
    assertThat(DuckDb.science(killed)).isEqualTo(DuckDb.science(alone));
  }

  @Test
  void aLongRunGoesOnFromItsSnapshotAfterAKillAndALostExecutor() throws Exception {
    Path out = home.resolve("out");
    Object[] often = {"--conf", "spark.pcsweep.snapshotInterval=600ms", "--master"};
    Random random = new Random(1);
    try (Submit driver = sweep(LONG_RUN, out, ArrayUtils.add(often, "local[1]"))) {
      // A snapshot has the columns of epochs once the first has ended.
      driver.await(() -> snapshotText(out).contains("weight_norms"));
      for (int snapshots = 1 + random.nextInt(3); snapshots > 0; snapshots--) {
        long last = snapshotTime(out);
        driver.await(() -> snapshotTime(out) > last);
      }
      driver
          .handle()
          .onExit()
          .completeOnTimeout(null, random.nextInt(300), TimeUnit.MILLISECONDS)
          .join();
    }
    long last = snapshotTime(out);
    String kept = snapshotText(out);
    try (Submit driver = sweep(LONG_RUN, out, ArrayUtils.add(often, CLUSTER))) {
      driver.await(() -> snapshotTime(out) > last);
      List<ProcessHandle> executors = driver.handle().descendants().toList();
      assertThat(executors).isNotEmpty().allMatch(ProcessHandle::destroyForcibly);
      driver.finish().ok();
    }
    Reply.of("sweep", "--no-report", home.resolve("a.conf"), "--out", home.resolve("plain")).ok();

    assertThat(DuckDb.science(out)).isEqualTo(DuckDb.science(home.resolve("plain")));
    // No repeat of the first epoch would take the very same time.
    double first =
        Double.parseDouble(
            DuckDb.query(out, "SELECT seconds FROM {epochs} WHERE epoch = 1").get(0));
    String time =
        new String(ByteBuffer.allocate(Double.BYTES).putDouble(first).array(), ISO_8859_1);
    assertThat(kept.indexOf(time)).isPositive();
    assertThat(snapshots(out)).isEmpty();
  }

  @Test
  void oneLongRunShowsItsProgress() throws Exception {
    try (Submit driver =
        sweep(LONG_RUN + ", epochs = 400", home.resolve("out"), "--master", "local[1]")) {
      driver.await(() -> Pattern.compile("[1-9]\\d?%  0 of 1 run").matcher(driver.log()).find());
    }
    assertThat(snapshots(home.resolve("out"))).isEmpty();
  }

  private Submit sweep(String text, Path out, Object... spark) throws IOException {
    Path file = Files.writeString(home.resolve("a.conf"), text);
    return Submit.start(
        home, Map.of(), ArrayUtils.addAll(spark, "--", "sweep", "--no-report", file, "--out", out));
  }

  private static List<File> snapshots(Path out) {
    return List.of(requireNonNullElse(out.resolve("_snapshots").toFile().listFiles(), new File[0]));
  }

  private static long snapshotTime(Path out) {
    return snapshots(out).stream().mapToLong(File::lastModified).max().orElse(0);
  }

  /** Each byte as a character. */
  private static String snapshotText(Path out) {
    try {
      return snapshots(out).isEmpty()
          ? ""
          : Files.readString(snapshots(out).get(0).toPath(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
