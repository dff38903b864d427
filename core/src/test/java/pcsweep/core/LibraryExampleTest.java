package pcsweep.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Embedded;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters;
import pcsweep.core.pcn.Pcn;
import pcsweep.core.pcn.Presets;
import pcsweep.core.pcn.TrainedNetwork;

/** The manual's example, from outside the packages that it uses. */
class LibraryExampleTest {
  @Test
  void aNetworkRecognizesTheDigitsThatItGenerates() {
    // The example starts.
    Dataset digits = Embedded.mnistSmall();
    Settings changes =
        Settings.NONE.with(Parameters.HIDDEN, List.of(128, 128)).with(Parameters.GAMMA, 8);
    TrainedNetwork network = Pcn.train(Presets.BALANCED, changes, digits);

    RealMatrix samples = network.generate(); // A row of pixels for each digit.
    List<String> labels = network.classify(samples);
    Map<String, Object> scores = network.evaluate().values();
    // The example ends.

    assertThat(labels).isEqualTo(digits.labels());
    assertThat((Double) scores.get("test_accuracy")).isGreaterThan(0.88);
    assertThat((Double) scores.get("gen_contrast")).isGreaterThan(0.9);
  }

  @Test
  void theManualShowsThisCode() throws IOException {
    String source = Files.readString(Path.of("src/test/java/pcsweep/core/LibraryExampleTest.java"));
    String example = source.split("// The example \\w+\\.\n", -1)[1].stripTrailing().stripIndent();
    assertThat(Path.of("../docs/library.md")).content(UTF_8).contains(example);
  }
}
