package pcsweep.core.pcn.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static pcsweep.core.Fixtures.assertClose;
import static pcsweep.core.Fixtures.gaussian;
import static pcsweep.core.pcn.Parameters.FEEDBACK;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import pcsweep.core.Seeds;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.States;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Feedback;
import pcsweep.core.pcn.Presets;

class DeferralTest {
  private static final int SOURCES = 40;
  private static final int TARGETS = 35;

  @Property(seed = "1", tries = 60)
  void aClampedSourceGivesThePredictionsAndWeightsOfPlainSteps(
      @ForAll Engine engine,
      @ForAll Feedback feedback,
      @ForAll @IntRange(min = 1, max = 12) int rows,
      @ForAll @IntRange(min = 4, max = 12) int steps) {
    Settings settings =
        Presets.PAPER
            .values()
            .with(Model.ENGINE, engine)
            .with(FEEDBACK, feedback)
            .with(Model.SEED, 1);

    List<RealMatrix> plain = twoHolds(settings, rows, steps, false);
    List<RealMatrix> deferred = twoHolds(settings, rows, steps, true);

    for (int i = 0; i < plain.size(); i++) {
      assertClose(deferred.get(i), plain.get(i), engine == Engine.VECTOR ? 1e-5 : 1e-13);
    }
  }

  @Test
  void aSingleStepOrALargeBatchIsNotWorthIt() {
    Dense dense = new Dense(new Weights("0", SOURCES, TARGETS));

    assertThat(dense.clampedCost(10, 1)).isEqualTo(2 * dense.cost());
    assertThat(dense.clampedCost(100, 50)).isEqualTo(2 * 50 * dense.cost());
    assertThat(dense.clampedCost(10, 50)).isLessThan(0.2 * 2 * 50 * dense.cost());
  }

  @Test
  void staleWeightsCannotBeRead() {
    Weights weights = new Weights("0", SOURCES, TARGETS);
    weights.draw(Presets.PAPER.values().with(Model.SEED, 1));
    new Dense(weights).clamp(new States(Engine.VECTOR.zeros(2, SOURCES), Activation.TANH), 10);

    assertThatIllegalStateException().isThrownBy(weights::forward).withMessageContaining("M0");
  }

  /** Each step's prediction, and M and W after each hold. */
  private static List<RealMatrix> twoHolds(Settings settings, int rows, int steps, boolean clamp) {
    Weights weights = new Weights("0", SOURCES, TARGETS);
    weights.draw(settings);
    Dense dense = new Dense(weights);
    Engine engine = settings.get(Model.ENGINE);
    RandomGenerator random = Seeds.stream(rows, "holds");
    Gradient gradient = new Gradient();
    Matrix prediction = engine.zeros(rows, TARGETS);
    List<RealMatrix> seen = new ArrayList<>();
    for (int hold = 0; hold < 2; hold++) {
      States source = new States(engine.copyOf(gaussian(rows, SOURCES, random)), Activation.TANH);
      if (clamp) {
        dense.clamp(source, steps);
      }
      assertThat(weights.isDeferred()).isEqualTo(clamp);
      for (int step = 0; step < steps; step++) {
        dense.predict(source, prediction);
        seen.add(prediction.toRealMatrix());
        dense.gradient(weights, source, engine.copyOf(gaussian(rows, TARGETS, random)), gradient);
        weights.blend(0.9, 0.95, 0.05, gradient.value());
      }
      dense.release();
      seen.add(weights.forward().toRealMatrix());
      seen.add(weights.mirror().toRealMatrix());
    }
    return seen;
  }
}
