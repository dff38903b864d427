package pcsweep.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A sweep of some seconds, and what it stores when nothing goes wrong. */
final class Undisturbed {
  static final int RUNS = 60;

  private static final String TEXT =
      "preset = toy, epochs = 40, grid { lambda_m = [0, 0.02, 0.05], seed = { from = 1, to = 20 } }";

  private static List<String> science;

  private Undisturbed() {}

  static Path file(Path folder) throws IOException {
    return Files.writeString(folder.resolve("sweep.conf"), TEXT);
  }

  static List<String> science() throws IOException {
    if (science == null) {
      Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "undisturbed");
      Reply.of("sweep", "--no-report", file(folder), "--out", folder.resolve("out")).ok();
      science = DuckDb.science(folder.resolve("out"));
      assertThat(science).hasSizeGreaterThan(RUNS * (1 + 40));
    }
    return science;
  }

  /** How many batches a local folder has committed. */
  static int batches(Path out) {
    String[] files = out.resolve("runs").toFile().list();
    return files == null ? 0 : Math.max(0, files.length - 1);
  }
}
