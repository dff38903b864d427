package pcsweep.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code submit.sh} makes and uses its archive of Spark's classes. */
class ClassArchiveTest {
  /** Stands in for Spark's launcher, for the JVM that archives, and for the one that runs. */
  private static final String JAVA =
      """
      #!/usr/bin/env bash
      case $* in
        *launcher.Main*) printf '\\0\\n%s\\0' "$0" ;;
        -XX:ArchiveClassesAtExit=*) echo classes >"${1#*=}" && exit "$ARCHIVING_STATUS" ;;
        *) echo "ran $*" ;;
      esac
      """;

  private static final String SAVING = "Saving Spark's classes";
  private static final String USED = "SharedArchiveFile";

  @TempDir Path home;

  private Path checkout;

  @BeforeEach
  void layOutACheckoutAndAJdk() throws Exception {
    checkout = home.resolve("checkout");
    Files.createDirectories(checkout.resolve("jobs/target/spark/jars"));
    Files.copy(Submit.ROOT.resolve("submit.sh"), checkout.resolve("submit.sh"));
    Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
    assertThat(Files.writeString(java, JAVA).toFile().setExecutable(true)).isTrue();
  }

  @Test
  void itIsMadeOnceAndAgainWhenTheCheckoutMoves() throws Exception {
    assertThat(launch(0).ok().err()).contains(SAVING);
    Reply second = launch(0).ok();
    assertThat(second.err()).isEmpty();
    assertThat(second.out()).contains(USED);

    checkout = Files.move(checkout, home.resolve("elsewhere"));
    assertThat(launch(0).ok().err()).contains(SAVING);
  }

  @Test
  void controlCStopsTheCommandAndKeepsNoPartOfAnArchive() throws Exception {
    Reply interrupted = launch(130);

    assertThat(interrupted.status()).isEqualTo(130);
    assertThat(interrupted.out()).isEmpty();
    assertThat(launch(0).ok().err()).contains(SAVING);
  }

  @Test
  void afterAFailureCommandsDoWithoutAndDoNotTryAgain() throws Exception {
    assertThat(launch(1).ok().out()).contains("ran").doesNotContain(USED);
    assertThat(launch(0).ok().err()).isEmpty();
  }

  @Test
  void aPathWithASpaceGetsNone() throws Exception {
    checkout = Files.move(checkout, home.resolve("my work"));

    assertThat(launch(0).ok().out()).contains("ran").doesNotContain(USED);
  }

  private Reply launch(int archivingStatus) throws Exception {
    Map<String, String> environment =
        Map.of(
            "JAVA_HOME",
            home.toString(),
            "SPARK_HOME",
            "",
            "PATH",
            "/usr/bin:/bin",
            "ARCHIVING_STATUS",
            String.valueOf(archivingStatus));
    try (Submit submit =
        Submit.launch(Path.of("bash"), home, environment, checkout.resolve("submit.sh"))) {
      return submit.finish();
    }
  }
}
