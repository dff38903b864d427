package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static pcsweep.core.Fixtures.gaussian;
import static pcsweep.core.pcn.Changes.BARS;
import static pcsweep.core.pcn.Changes.BIDIRECTIONAL;
import static pcsweep.core.pcn.Changes.parse;
import static pcsweep.core.pcn.Changes.resolve;
import static pcsweep.core.pcn.Changes.train;
import static pcsweep.core.pcn.Changes.untrained;

import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.core.BadInputException;
import pcsweep.core.Seeds;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.core.pcn.inference.Inference;
import pcsweep.core.pcn.inference.Layers;
import pcsweep.core.pcn.inference.Layers.Term;
import pcsweep.core.pcn.network.Gradient;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.network.Weights;
import pcsweep.core.pcn.scoring.Scores;

/** Networks with top-down connections, and the traps that hold for every network. */
class TopDownTest {
  private static final String SAMPLING =
      "hidden=12,10 bias=true bottom_up=0 top_down=1 style=2 noise=1 noise_in=always inference=gradient start=persistent rule=adam hold=0.1 gamma=5 target_scale=4 preprocess=none ";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "inference=error_nodes",
        "feedback=learned lambda_m=0.5",
        "convolutions=4 hidden=8 pool=none",
        "hidden=12 depth=3 residual=true gamma=0.3",
        "scale=standard bias=false",
        "plasticity=continuous",
        "style=2",
        "engine=commons-math"
      })
  void oneNetworkLearnsToClassifyAndToGenerate(String changes) {
    Measures scores =
        train(BIDIRECTIONAL + "preprocess=center epochs=12 " + changes).evaluate().measures();

    assertThat(scores.get(Scores.VALIDATION_ACCURACY)).isGreaterThan(0.85);
    assertThat(scores.get(Scores.CONCORDANCE)).isGreaterThan(0.8);
  }

  @Test
  void withoutBottomUpConnectionsItClassifiesBySettling() {
    TrainedNetwork network = train(SAMPLING + "scale=none epochs=12");

    assertThat(network.weights())
        .extracting(Tensor::name)
        .containsExactly("M0d", "b0d", "M1d", "b1d", "M2d", "b2d", "Ms");
    assertThat(network.evaluate().measures().get(Scores.TEST_ACCURACY)).isGreaterThan(0.85);
    assertThat(network.classify(network.generate())).isEqualTo(BARS.labels());
  }

  /**
   * The states' step and the weights' are both checked against the energy that the network reports.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "likelihood=gaussian",
        "likelihood=bernoulli",
        "likelihood=bernoulli bottom_up=0",
        "convolutions=2 pool=average"
      })
  void everyWeightDescendsTheEnergy(String changes) {
    Settings settings =
        Presets.BALANCED
            .values()
            .with(
                parse(
                    "hidden=5,4 activation=tanh bias=true bottom_up=0.6 top_down=0.8 style=2 nu=0.7 inference=gradient engine=commons-math "
                        + changes));
    Network network = untrained(settings);
    Inference inference = Inference.of(network, settings, 3);
    Layers layers = inference.layers();
    RandomGenerator random = Seeds.stream(0, "nudges");
    layers.input().set(gaussian(3, 36, random).scalarMultiply(0.1).scalarAdd(0.5));
    inference.begin(Engine.COMMONS_MATH.copyOf(gaussian(3, 4, random)));
    double last = inference.energy();
    for (int step = 0; step < 5; step++) {
      inference.findErrors(0.01);
      assertThat(inference.energy()).isLessThan(last);
      last = inference.energy();
    }

    for (Term term : layers.terms()) {
      for (Weights weights : term.connection().weights()) {
        RealMatrix before = weights.forward().toRealMatrix();
        RealMatrix direction = gaussian(weights.rows(), weights.columns(), random);
        double[] energies =
            DoubleStream.of(1e-6, -1e-6, 0)
                .map(
                    by -> {
                      weights.forward().set(before.add(direction.scalarMultiply(by)));
                      layers.weightsMoved();
                      return inference.energy();
                    })
                .toArray();
        Gradient gradient = new Gradient();
        Matrix step = weights.forward().blank();
        term.connection()
            .gradient(weights, term.source().states(), term.target().error(), gradient);
        gradient.blendInto(step, 0, term.weight() / 3);

        assertThat(step.toRealMatrix().multiply(direction.transpose()).getTrace())
            .as(weights.name())
            .isCloseTo((energies[1] - energies[0]) / 2e-6, within(1e-5));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "top_down=1e-4 tau=10",
        "top_down=1e-4 tau=10 inference=error_nodes",
        "top_down=1e-4 tau=10 convolutions=4,4 hidden=8"
      })
  void tinyErrorsMoveEveryLayerAsTheyDoInFloat64(String changes) {
    String network = BIDIRECTIONAL + "rule=normalized epochs=1 " + changes;
    List<Tensor> before = untrained(resolve(network)).tensors();
    List<Tensor> fast = train(network).weights();
    List<Tensor> exact = train(network + " engine=commons-math").weights();

    for (int i = 0; i < before.size(); i++) {
      RealMatrix moved = exact.get(i).toRealMatrix().subtract(before.get(i).toRealMatrix());
      assertThat(
              fast.get(i).toRealMatrix().subtract(exact.get(i).toRealMatrix()).getFrobeniusNorm())
          .as(before.get(i).name())
          .isLessThan(0.02 * moved.getFrobeniusNorm());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "top_down=30 style=3",
        "top_down=30 style=3 inference=error_nodes",
        "bottom_up=20 top_down=1"
      })
  void aCoarseStepIsShortenedRatherThanReportedAsDivergence(String changes) {
    String network =
        BIDIRECTIONAL
            + "hold=1 gamma=1e4 init_scale=1.5 epochs=1 generation=settling hide=top "
            + changes;
    Result coarse = train(network + " dt=1").evaluate();
    Result fine = train(network + " dt=0.001").evaluate();

    assertThat(coarse.divergence()).isNull();
    assertThat(coarse.epochs().get(0).get(Scores.ENERGY))
        .isCloseTo(fine.epochs().get(0).get(Scores.ENERGY), withinPercentage(10));
  }

  @Test
  void aPersistentChainGoesOnWhereItsRowStood() {
    String frozen = SAMPLING + "noise=0 gamma=1e7 hold=0.03 ";
    List<Measures> fresh = train(frozen + "start=zero").evaluate().epochs();
    List<Measures> kept = train(frozen).evaluate().epochs();

    assertThat(kept.get(0).get(Scores.ENERGY)).isEqualTo(fresh.get(0).get(Scores.ENERGY));
    assertThat(kept.get(5).get(Scores.ENERGY)).isLessThan(0.7 * fresh.get(5).get(Scores.ENERGY));
  }

  @ParameterizedTest
  @CsvSource({
    "bottom_up=0, bottom_up and top_down cannot both be 0",
    "top_down=1 inference=backprop, inference = backprop needs bottom_up = 1",
    "noise=1 noise_in=always, noise in training needs inference = gradient",
    "top_down=1 likelihood=bernoulli, preprocess must be none",
    "top_down=1 likelihood=bernoulli preprocess=none, this data with scale = pixels has others",
    "hide=top validation_fraction=0, raise validation_fraction"
  })
  void whatCannotWorkIsRefused(String changes, String complaint) {
    assertThatThrownBy(() -> resolve(changes))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(complaint);
  }
}
