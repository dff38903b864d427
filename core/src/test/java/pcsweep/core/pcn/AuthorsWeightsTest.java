package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import pcsweep.core.Fixtures;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Labelled;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Result;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;

/** The network that the paper's authors published, run by our equations. */
class AuthorsWeightsTest {
  @Test
  void itScoresAsItsAuthorsNetworkDoes() throws IOException {
    Path folder = Fixtures.shared("data/orchard-2019-weights");
    List<Tensor> weights = new ArrayList<>();
    for (String name : List.of("M0", "M1", "M2", "W0", "W1", "W2")) {
      float[][] rows = Fixtures.idx(folder.resolve(name + "-idx2-float.gz")).rows();
      weights.add(Tensor.of(name, Rows.toRealMatrix(rows)));
    }
    Dataset mnist = new Dataset(mnist("train"), mnist("t10k"), List.of(28L, 28L));
    Pcn model = new Pcn();

    Result result =
        model
            .restore(model.resolve(Presets.PAPER, Settings.NONE, mnist), mnist, weights)
            .evaluate();

    assertThat((Double) result.values().get("test_accuracy")).isCloseTo(0.714, within(0.0005));
    assertThat((Double) result.values().get("gen_contrast")).isCloseTo(0.83, within(0.005));
  }

  private static Labelled mnist(String part) throws IOException {
    Path folder = Fixtures.shared("data/mnist");
    return new Labelled(
        Fixtures.idx(folder.resolve(part + "-images-idx3-ubyte.gz")).rows(),
        Fixtures.idx(folder.resolve(part + "-labels-idx1-ubyte.gz")).labels());
  }
}
