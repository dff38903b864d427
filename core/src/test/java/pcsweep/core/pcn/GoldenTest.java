package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.core.Fixtures.assertClose;
import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.SCHEDULE;
import static pcsweep.core.pcn.Parameters.TARGET_SCALE;
import static pcsweep.core.pcn.Parameters.TAU;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigValue;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import pcsweep.core.linalg.Engine;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Schedule;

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
  void theEngineReproducesTheTrajectory(String name, Engine engine) throws Divergence {
    Config golden = GOLDEN.getConfig(name);
    Settings settings = settings(golden.getConfig("parameters")).with(Model.ENGINE, engine);
    double tolerance = engine == Engine.VECTOR ? 2e-5 : 1e-9;
    Network network = Network.of(settings, matrix -> stored(golden, "initial_", matrix));
    Learner learner = new Learner(network, settings, () -> {});
    ConfigList batches = golden.getList("batches");

    for (int n = 0; n < batches.size(); n++) {
      ConfigList batch = (ConfigList) batches.get(n);
      learner.input().set(matrix(batch.get(0)));
      double gain = settings.get(SCHEDULE) == Schedule.LINEAR ? 1 - n / 3.0 : 1;
      learner.present(engine.copyOf(matrix(batch.get(1))), gain);
    }

    for (int i = 0; i < network.top(); i++) {
      Network.Link link = network.link(i);
      assertClose(link.forward().toRealMatrix(), stored(golden, "trained_", "M" + i), tolerance);
      if (!link.isTied()) {
        assertClose(link.feedback().toRealMatrix(), stored(golden, "trained_", "W" + i), tolerance);
      }
    }
    RealMatrix inputs = matrix(((ConfigList) batches.get(0)).get(0));
    Dynamics dynamics = new Dynamics(network, 4, 1);
    dynamics.input().set(inputs);
    assertClose(
        dynamics.startFeedforward().toRealMatrix(),
        matrix(golden.getValue("feedforward")),
        tolerance);
    assertClose(
        settle(network, settings, Mode.DISCRIMINATIVE, inputs, 0),
        matrix(golden.getValue("classified_50_steps")),
        tolerance);
    RealMatrix targets =
        MatrixUtils.createRealIdentityMatrix(3).scalarMultiply(settings.get(TARGET_SCALE));
    assertClose(
        settle(network, settings, Mode.GENERATIVE, targets, settings.get(LAMBDA_X)),
        matrix(golden.getValue("generated_50_steps")),
        tolerance);
  }

  private static RealMatrix settle(
      Network network, Settings settings, Mode mode, RealMatrix clamped, double lambdaX) {
    double h = settings.get(DT) / settings.get(TAU);
    var course = new Settling.Course(settings.get(NU), lambdaX, h, 50);
    return Settling.run(network, mode, clamped, course, () -> {}).states();
  }

  private static Settings settings(Config written) {
    Settings settings = Presets.BALANCED.values();
    for (Parameter<?> parameter : Parameters.ALL) {
      if (written.hasPath(parameter.name())) {
        settings = settings.with(parameter, written.getAnyRef(parameter.name()));
      }
    }
    return settings;
  }

  private static RealMatrix stored(Config golden, String stage, String name) {
    return matrix(golden.getList(stage + name.charAt(0)).get(Integer.parseInt(name.substring(1))));
  }

  private static RealMatrix matrix(ConfigValue rows) {
    return MatrixUtils.createRealMatrix(
        ((ConfigList) rows)
            .stream()
                .map(row -> row.atKey("row").getDoubleList("row"))
                .map(row -> row.stream().mapToDouble(x -> x).toArray())
                .toArray(double[][]::new));
  }
}
