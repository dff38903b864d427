package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static pcsweep.core.Fixtures.assertClose;
import static pcsweep.core.pcn.Recorded.matrix;
import static pcsweep.core.pcn.Recorded.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Rule;
import pcsweep.core.pcn.inference.Inference;
import pcsweep.core.pcn.inference.Layers;
import pcsweep.core.pcn.learning.Synapses;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.network.Weights;

/**
 * Tiny networks as JPC and PyTorch compute them. {@code src/test/python/peers.py} made the numbers.
 */
class PeersTest {
  private static final Config PEERS = ConfigFactory.parseResources(PeersTest.class, "peers.json");

  static Stream<Arguments> cases() {
    assertThat(PEERS.root()).hasSize(12);
    return PEERS.root().keySet().stream()
        .sorted()
        .flatMap(name -> Stream.of(Engine.values()).map(engine -> Arguments.of(name, engine)));
  }

  /** The states are the start less the steps' gradients, so they check those. */
  @ParameterizedTest
  @MethodSource("cases")
  void statesEnergyAndWeightGradientsAreThePeers(String name, Engine engine) {
    Config peer = PEERS.getConfig(name);
    Settings settings = settings(peer.getConfig("parameters")).with(Model.ENGINE, engine);
    double tolerance = engine == Engine.VECTOR ? 2e-5 : 1e-12;
    RealMatrix inputs = matrix(peer.getValue("inputs"));
    RealMatrix targets = matrix(peer.getValue("targets"));
    Architecture architecture =
        Architecture.of(settings, Grid.of(peer.getLongList("shape")), targets.getColumnDimension());
    Network network =
        Network.restored(
            architecture,
            settings,
            (matrix, rows, columns) -> matrix(peer.getValue("weights." + matrix)));

    Inference inference = Inference.of(network, settings, inputs.getRowDimension());
    Layers layers = inference.layers();
    layers.input().set(inputs);
    inference.begin(engine.copyOf(targets));
    for (int step = 0; step < peer.getInt("steps"); step++) {
      inference.findErrors(peer.getDouble("rate"));
    }

    assertThat(inference.energy()).isCloseTo(peer.getDouble("energy"), within(tolerance));
    for (int i = 1; i < layers.top(); i++) {
      assertClose(
          layers.get(i).states().values().toRealMatrix(),
          matrix(peer.getList("states").get(i - 1)),
          tolerance);
    }
    layers
        .terms()
        .forEach(term -> Synapses.step(Synapses.of(Rule.HEBBIAN, term.connection()), 1, 0, term));
    assertThat(architecture.weights()).hasSameSizeAs(peer.getObject("gradients").keySet());
    for (Weights weights : architecture.weights()) {
      RealMatrix descent =
          matrix(peer.getValue("weights." + weights.name()))
              .subtract(weights.forward().toRealMatrix());
      assertClose(descent, matrix(peer.getValue("gradients." + weights.name())), tolerance);
    }
  }
}
