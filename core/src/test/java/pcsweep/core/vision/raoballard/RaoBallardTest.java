package pcsweep.core.vision.raoballard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static pcsweep.core.Fixtures.gaussian;
import static pcsweep.core.vision.PatchParameters.PRIOR;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.random.RandomGenerator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pcsweep.core.Seeds;
import pcsweep.core.data.image.Images;
import pcsweep.core.linalg.Activation;
import pcsweep.core.model.Result;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Warning;
import pcsweep.core.vision.LearnedTensors;
import pcsweep.core.vision.PatchScores;
import pcsweep.core.vision.Prior;
import pcsweep.core.vision.RunContext;
import pcsweep.core.vision.Trials;

class RaoBallardTest {
  private static final RaoBallard MODEL = new RaoBallard();

  private final RandomGenerator random = Seeds.stream(0, "planted");

  @ParameterizedTest
  @CsvSource({"GAUSSIAN, LINEAR", "CAUCHY, TANH", "LAPLACE, TANH"})
  void causesSettleAtAMinimumOfTheEnergyAndWeightsDescendIt(Prior prior, Activation f) {
    RunContext run =
        Trials.run(
            MODEL,
            "units=3 top_units=2 top_variance=2 alpha=0.3 steps=2000 engine=commons-math prior="
                + prior
                + " activation="
                + f);
    LearnedTensors weights = Hierarchy.start(5, run);
    List<RealMatrix> windows = Stream.generate(() -> gaussian(1, 5, random)).limit(3).toList();
    Hierarchy network = new Hierarchy(weights, 1, run);
    network.settle(windows.stream().map(run.engine()::copyOf).toList(), Hierarchy.Feedback.ON);
    Map<String, RealMatrix> all = new HashMap<>(Map.of("rh", network.topCauses().toRealMatrix()));
    IntStream.range(0, 3).forEach(m -> all.put("r" + (m + 1), network.causes(m).toRealMatrix()));
    List<String> causes = List.copyOf(all.keySet());
    weights.tensors().forEach(tensor -> all.put(tensor.name(), tensor.toRealMatrix()));
    ToDoubleFunction<Map<String, RealMatrix>> energy = point -> energy(point, windows, prior, f);

    for (String name : causes) {
      for (double nudge : new double[] {-1e-4, 1e-4}) {
        assertThat(energy.applyAsDouble(nudged(all, name, nudge)))
            .isGreaterThan(energy.applyAsDouble(all));
      }
    }
    network.learn(0.5);
    for (Tensor learned : network.weights().tensors()) {
      String name = learned.name();
      double slope =
          (energy.applyAsDouble(nudged(all, name, 1e-5))
                  - energy.applyAsDouble(nudged(all, name, -1e-5)))
              / 2e-5;
      assertThat(learned.values()[1] - all.get(name).getEntry(0, 1))
          .isCloseTo(-0.5 / 2 * slope, within(1e-6));
    }
  }

  @Test
  void afterImagesOfLongContoursFeedbackMakesMostErrorUnitsEndStopped() {
    BufferedImage stripes = new BufferedImage(64, 4096, BufferedImage.TYPE_BYTE_GRAY);
    for (int row = 0; row < stripes.getHeight(); row++) {
      int[] line = new int[stripes.getWidth()];
      Arrays.fill(line, random.nextInt(256));
      stripes.getRaster().setPixels(0, row, line.length, 1, line);
    }
    Result result =
        Trials.result(
            MODEL, Trials.settings(MODEL, "input_scale=7"), Images.of(Map.of("stripes", stripes)));
    assertThat(Trials.score(result, RaoBallard.END_STOPPED)).isGreaterThan(0.75);
    assertThat(Trials.score(result, RaoBallard.END_STOPPED_WITHOUT_FEEDBACK)).isLessThan(0.25);
  }

  @Test
  void thePresetEndStoppingShowsItOnPhotographs() {
    Result result = Trials.result(MODEL, MODEL.presets().get(2).values(), Trials.PHOTOS);

    assertThat(32 * Trials.score(result, RaoBallard.END_STOPPED)).isGreaterThanOrEqualTo(20);
    assertThat(32 * Trials.score(result, RaoBallard.END_STOPPED_WITHOUT_FEEDBACK))
        .isLessThanOrEqualTo(8);
    assertThat(Trials.score(result, PatchScores.EXPLAINED_VARIANCE)).isGreaterThan(0.7);
    assertThat(result.warnings()).isEmpty();
  }

  @Test
  void aNetworkThatExplainsNothingHasNoFeedbackEffect() {
    Settings settings = Trials.settings(MODEL, "input_scale=0.02 updates=100 patches=500 units=4");
    Result result = Trials.result(MODEL, settings, Trials.PHOTOS);

    assertThat(Trials.score(result, PatchScores.EXPLAINED_VARIANCE)).isLessThan(0.1);
    assertThat(result.measures().find(RaoBallard.FEEDBACK_EFFECT)).isEmpty();
    assertThat(result.warnings()).containsExactly(Warning.NOT_LEARNED);
    assertThat(
            MODEL
                .supplemented(
                    new Result(Status.OK, result.measures(), List.of(), List.of(), 0),
                    settings,
                    () -> Trials.PHOTOS)
                .warnings())
        .containsExactly(Warning.NOT_LEARNED);
  }

  @Test
  void aUnitIsEndStoppedIfItIsNotSilentAndItsPlateauIsUnderHalfItsPeak() {
    double[] plateaus = {0.49, 0.51, -0.6, 0};
    RealMatrix responses =
        Trials.table(26, 4, (row, unit) -> row + 1 > 18 ? plateaus[unit] : unit < 3 ? -1 : 1e-3);
    assertThat(new LengthTuning(responses).endStopped()).isEqualTo(0.25);
  }

  @Test
  @Tag("full")
  void onPhotographsTheSparsePriorOrientsTheFieldsAndTheGaussianDoesNot() {
    Settings sparse = MODEL.presets().get(1).values();
    Settings gaussian = sparse.with(PRIOR, Prior.GAUSSIAN);
    assertThat(Trials.score(Trials.result(MODEL, sparse, Trials.PHOTOS), RaoBallard.ORIENTED_SHARE))
        .isGreaterThan(0.6);
    assertThat(
            Trials.score(Trials.result(MODEL, gaussian, Trials.PHOTOS), RaoBallard.ORIENTED_SHARE))
        .isLessThan(0.3);
  }

  private static Map<String, RealMatrix> nudged(
      Map<String, RealMatrix> point, String name, double by) {
    Map<String, RealMatrix> moved = new HashMap<>(point);
    moved.put(name, point.get(name).copy());
    moved.get(name).addToEntry(0, 1, by);
    return moved;
  }

  private static double energy(
      Map<String, RealMatrix> point, List<RealMatrix> windows, Prior prior, Activation f) {
    double sum = 0.05 * Arrays.stream(point.get("rh").getRow(0)).map(prior::cost).sum();
    for (int m = 1; m <= 3; m++) {
      RealMatrix r = point.get("r" + m);
      RealMatrix lower = point.get("U" + m);
      RealMatrix upper = point.get("Uh" + m);
      sum += squaredError(windows.get(m - 1), r.multiply(lower), f);
      sum += squaredError(r, point.get("rh").multiply(upper), f) / 2;
      sum += 0.3 * Arrays.stream(r.getRow(0)).map(prior::cost).sum();
      sum += 0.02 * (Math.pow(lower.getFrobeniusNorm(), 2) + Math.pow(upper.getFrobeniusNorm(), 2));
    }
    return sum;
  }

  private static double squaredError(RealMatrix target, RealMatrix drive, Activation f) {
    return Math.pow(target.getRowVector(0).getDistance(drive.getRowVector(0).map(f::apply)), 2);
  }
}
