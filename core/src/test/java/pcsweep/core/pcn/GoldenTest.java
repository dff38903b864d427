package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.core.Fixtures.assertClose;
import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.SCHEDULE;
import static pcsweep.core.pcn.Parameters.TARGET_SCALE;
import static pcsweep.core.pcn.Parameters.TAU;
import static pcsweep.core.pcn.Recorded.matrix;
import static pcsweep.core.pcn.Recorded.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import pcsweep.core.Cancellation;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Schedule;
import pcsweep.core.pcn.inference.Clamp;
import pcsweep.core.pcn.inference.Layers;
import pcsweep.core.pcn.inference.Relaxation;
import pcsweep.core.pcn.learning.Learner;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.network.Weights;

/** Trajectories of six tiny networks, from a literal float64 NumPy statement of the equations. */
class GoldenTest {
  private static final Config GOLDEN =
      ConfigFactory.parseResources(GoldenTest.class, "golden.json");

  static Stream<Arguments> cases() {
    assertThat(GOLDEN.root()).hasSize(6);
    return GOLDEN.root().keySet().stream()
        .sorted()
        .flatMap(name -> Stream.of(Engine.values()).map(engine -> Arguments.of(name, engine)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theEngineReproducesTheTrajectory(String name, Engine engine) {
    Config golden = GOLDEN.getConfig(name);
    Settings settings = settings(golden.getConfig("parameters")).with(Model.ENGINE, engine);
    double tolerance = engine == Engine.VECTOR ? 2e-5 : 1e-9;
    Architecture architecture =
        Architecture.of(settings, Grid.flat(stored(golden, "initial_", "M0").getRowDimension()), 3);
    Network network =
        Network.restored(
            architecture, settings, (matrix, rows, columns) -> stored(golden, "initial_", matrix));
    Learner learner = new Learner(network, settings, Cancellation.NEVER);
    ConfigList batches = golden.getList("batches");

    for (int n = 0; n < batches.size(); n++) {
      ConfigList batch = (ConfigList) batches.get(n);
      learner.input().set(matrix(batch.get(0)));
      double gain = settings.get(SCHEDULE) == Schedule.LINEAR ? 1 - n / 3.0 : 1;
      learner.present(engine.copyOf(matrix(batch.get(1))), gain);
    }

    for (int i = 0; i < architecture.top(); i++) {
      Weights link = architecture.weights().get(i);
      assertClose(link.forward().toRealMatrix(), stored(golden, "trained_", "M" + i), tolerance);
      if (!link.isTied()) {
        assertClose(
            link.mirror().toRealMatrix().transpose(),
            stored(golden, "trained_", "W" + i),
            tolerance);
      }
    }
    RealMatrix inputs = matrix(((ConfigList) batches.get(0)).get(0));
    Layers layers = new Layers(network, 4);
    layers.input().set(inputs);
    assertClose(
        layers.startFeedforward().toRealMatrix(),
        matrix(golden.getValue("feedforward")),
        tolerance);
    assertClose(
        settle(network, settings, Clamp.DISCRIMINATIVE, inputs, 0),
        matrix(golden.getValue("classified_50_steps")),
        tolerance);
    RealMatrix targets =
        MatrixUtils.createRealIdentityMatrix(3).scalarMultiply(settings.get(TARGET_SCALE));
    assertClose(
        settle(network, settings, Clamp.GENERATIVE, targets, settings.get(LAMBDA_X)),
        matrix(golden.getValue("generated_50_steps")),
        tolerance);
  }

  private static RealMatrix settle(
      Network network, Settings settings, Clamp clamp, RealMatrix clamped, double lambdaX) {
    double h = settings.get(DT) / settings.get(TAU);
    var course = new Relaxation.Course(clamp, settings.get(NU), lambdaX, h, 50);
    return new Relaxation(network, course, clamped, Optional.empty())
        .advance(course.steps(), Cancellation.NEVER)
        .states();
  }

  private static RealMatrix stored(Config golden, String stage, String name) {
    return matrix(golden.getList(stage + name.charAt(0)).get(Integer.parseInt(name.substring(1))));
  }
}
