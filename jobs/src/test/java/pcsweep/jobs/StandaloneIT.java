package pcsweep.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A master and two workers. The data's files are gone before any executor starts. */
@Tag("full")
class StandaloneIT {
  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void executorsNeedNoAccessToTheDataOrTheSweepFile(String mode) throws Exception {
    Path data = Digits.copyTo(home.resolve("digits"));
    Path file = Files.writeString(home.resolve("a.conf"), Digits.SWEEP + "dataset = digits");
    Path out = home.resolve("out");
    try (Standalone cluster = new Standalone(home);
        Submit driver =
            Submit.start(
                home,
                Map.of(),
                "--master",
                cluster.url(),
                "--deploy-mode",
                mode,
                "--properties-file",
                Submit.ROOT.resolve("conf/spark/standalone.conf"),
                "--",
                "sweep",
                "a.conf",
                "--out",
                "file:" + out)) {
      if (mode.equals("cluster")) {
        driver.await(() -> driver.log().contains("Driver successfully submitted"));
        Files.delete(file);
        cluster.addWorker(1); // Its one core goes to the driver.
      }
      driver.await(() -> Files.exists(out.resolve("pcsweep.properties")));
      PathUtils.deleteDirectory(data);
      cluster.addWorker(1);
      if (mode.equals("client")) {
        cluster.addWorker(1);
      }
      driver.finish().ok();
    }
    assertThat(DuckDb.science(out)).isEqualTo(Digits.science(home));
    assertThat(out.resolve("report.html")).exists();
  }

  @Test
  void aKilledWorkerChangesNothing() throws Exception {
    Path out = home.resolve("out");
    try (Standalone cluster = new Standalone(home)) {
      Submit doomed = cluster.addWorker(1);
      try (Submit driver =
          Submit.start(
              home,
              Map.of(),
              "--master",
              cluster.url(),
              "--",
              "sweep",
              Undisturbed.file(home),
              "--out",
              out)) {
        driver.await(() -> Undisturbed.batches(out) > 0);
        doomed.close();
        cluster.addWorker(1);
        assertThat(driver.finish().ok().err()).contains("Lost executor");
      }
    }
    assertThat(DuckDb.science(out)).isEqualTo(Undisturbed.science());
  }
}
