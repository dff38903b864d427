package pcsweep.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The README's commands as they are written, in the release archive. {@link YarnIT} has the last.
 */
@Tag("full")
class ReadmeIT {
  @TempDir Path home;

  private Path release;

  @BeforeEach
  void unpackTheRelease() throws Exception {
    Path archive = only(Submit.ROOT.resolve("jobs/target"), ".tar.gz");
    try (Submit tar = Submit.launch(Path.of("tar"), home, Map.of(), "xzf", archive)) {
      tar.finish().ok();
    }
    release = only(home, "");
  }

  @Test
  void theQuickStartRunsAndThenTheCommandsThatFollowIt() throws Exception {
    List<String> commands = commands().filter(line -> !line.contains("MNIST")).toList();
    assertThat(commands).hasSize(5);

    assertThat(run(commands.get(0), Map.of()).err()).contains("Ran 72 of 72 runs");
    assertThat(release.resolve("results/quickstart/report.html")).exists();
    assertThat(run(commands.get(1), Map.of()).out()).contains("lambda_m", "gen_concordance");
    assertThat(run("echo 'SELECT count(*) FROM runs' | " + commands.get(2), Map.of()).out())
        .contains("72");
    run(commands.get(3), Map.of());
    assertThat(release.resolve("figures/response.svg")).exists();
    assertThat(run(commands.get(4), Map.of()).err()).contains("72 done, 24 left");
  }

  @Test
  void theDryRunEstimatesASweepOnMnist() throws Exception {
    String command = commands().filter(line -> line.contains("MNIST")).findAny().orElseThrow();
    Map<String, String> cache = Map.of("PCSWEEP_CACHE", OutsideFiles.at("data").toString());

    assertThat(run(command, cache).out()).containsPattern("0 done, .* about .* on one core");
  }

  private Stream<String> commands() throws IOException {
    return Files.readAllLines(release.resolve("README.md")).stream()
        .filter(line -> line.startsWith("./submit.sh") && !line.contains("yarn"));
  }

  private Reply run(String command, Map<String, String> variables) throws Exception {
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("SPARK_HOME", Submit.sparks().get(0));
    try (Submit shell = Submit.launch(Path.of("bash"), release, environment, "-c", command)) {
      return shell.finish().ok();
    }
  }

  private static Path only(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> found = files.filter(file -> file.toString().endsWith(ending)).toList();
      assertThat(found).hasSize(1);
      return found.get(0);
    }
  }
}
