package pcsweep.jobs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import pcsweep.core.data.Embedded;

/** A small sweep on data in files: the embedded digits, copied out. */
final class Digits {
  static final String SWEEP =
      "hidden = [16], preprocess = center, epochs = 1, grid.seed = [1, 2, 3, 4]\n";

  private Digits() {}

  static Path copyTo(Path folder) throws IOException {
    Files.createDirectories(folder);
    for (String part : List.of("train", "t10k")) {
      for (String name : List.of(part + "-images-idx3-ubyte.gz", part + "-labels-idx1-ubyte.gz")) {
        try (InputStream in = Embedded.class.getResourceAsStream("mnist-small/" + name)) {
          Files.copy(in, folder.resolve(name));
        }
      }
    }
    return folder;
  }

  /** What the sweep stores from the embedded copy, in this JVM. */
  static List<String> science(Path home) throws IOException {
    Path file = Files.writeString(home.resolve("embedded.conf"), SWEEP + "dataset = mnist-small");
    Reply.of("sweep", "--no-report", file, "--out", home.resolve("embedded")).ok();
    return DuckDb.science(home.resolve("embedded"));
  }
}
