package pcsweep.core.linalg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static pcsweep.core.pcn.Parameters.ACTIVATION;
import static pcsweep.core.pcn.Parameters.CONVOLUTIONS;
import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.GENERATE_TAUS;
import static pcsweep.core.pcn.Parameters.GENERATION;
import static pcsweep.core.pcn.Parameters.HIDDEN;
import static pcsweep.core.pcn.Parameters.HIDE;
import static pcsweep.core.pcn.Parameters.LIKELIHOOD;
import static pcsweep.core.pcn.Parameters.SAMPLES_PER_CLASS;
import static pcsweep.core.pcn.Parameters.SETTLE_TAUS;
import static pcsweep.core.pcn.Parameters.STYLE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.core.Fingerprint;
import pcsweep.core.Fixtures;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Result;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Pcn;
import pcsweep.core.pcn.Presets;
import pcsweep.core.pcn.TrainedNetwork;

/** Vector width is fixed when a JVM starts, so each width gets a JVM of its own. */
public class VectorWidthTest {
  /** Checks the kernels at awkward sizes, then prints the width and the bits of some runs. */
  public static void main(String[] args) {
    MatrixContractTest contract = new MatrixContractTest();
    int[] sizes = {1, 5, 7, 9, 17, 31, 33, 65};
    for (int rows : sizes) {
      for (int columns : sizes) {
        contract.productsMatchCommonsMath(Engine.VECTOR, rows, 66 - rows, columns);
        contract.sumsMatchCommonsMathWhicheverTermsAreKnownToBeZero(
            Engine.VECTOR, rows, columns, 0);
      }
      for (Activation sigma : Activation.values()) {
        contract.activationsAndSlopesMatchTheirScalarForms(Engine.VECTOR, sigma, rows);
      }
    }
    System.out.println(Lanes.WIDTH * Float.SIZE + " " + bits());
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 256, 512})
  void everyWidthIsRightAndGivesTheSameBits(int width) throws IOException, InterruptedException {
    assumeTrue(width <= Lanes.WIDTH * Float.SIZE, "the processor lacks this width");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:MaxVectorSize=" + width / Byte.SIZE,
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
    assertThat(output.strip()).endsWith(width + " " + bits());
  }

  private static String bits() {
    Fingerprint bits = new Fingerprint();
    Settings small = Settings.NONE.with(HIDDEN, List.of(37, 19)).with(EPOCHS, 3);
    for (Preset preset : List.of(Presets.BALANCED, Presets.CLASSIFIER)) {
      TrainedNetwork network = Pcn.train(preset, small, Fixtures.clusters());
      network.weights().forEach(weights -> bits.add(weights.values()));
      bits.add(new TreeMap<>(network.evaluate().values()).toString());
    }
    Settings convolving =
        Settings.NONE
            .with(CONVOLUTIONS, List.of(9, 20))
            .with(HIDDEN, 7)
            .with(ACTIVATION, "gelu")
            .with(EPOCHS, 1);
    Pcn.train(Presets.CONVOLUTIONAL, convolving, Fixtures.bars())
        .weights()
        .forEach(weights -> bits.add(weights.values()));
    Settings sampling =
        small
            .with(STYLE, 3)
            .with(LIKELIHOOD, "gaussian")
            .with(SAMPLES_PER_CLASS, 5)
            .with(HIDE, "random")
            .with(SETTLE_TAUS, 1)
            .with(GENERATE_TAUS, 2)
            .with(EPOCHS, 1);
    for (String generation : List.of("pass", "settling")) {
      Result result =
          Pcn.train(Presets.SAMPLER, sampling.with(GENERATION, generation), Fixtures.bars())
              .evaluate();
      result.samples().forEach(sample -> bits.add(sample.tensor().values()));
      bits.add(new TreeMap<>(result.values()).toString());
    }
    return bits.id();
  }
}
