package pcsweep.core.pcn;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static pcsweep.core.pcn.Changes.BARS;
import static pcsweep.core.pcn.Changes.BIDIRECTIONAL;
import static pcsweep.core.pcn.Changes.MODEL;
import static pcsweep.core.pcn.Changes.resolve;
import static pcsweep.core.pcn.Changes.train;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.core.data.Examples;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Trace;
import pcsweep.core.pcn.scoring.Scores;

/** Samples, completions and traces of trained networks. */
class GeneratorTest {
  private static final String NOISY = "hidden=12 lambda_m=2 lambda_x=0.05 noise=0.01 ";

  @ParameterizedTest
  @ValueSource(strings = {NOISY, BIDIRECTIONAL + "noise=0.001 style=2 "})
  void aSeedFixesTheSamplesHoweverManyAreDrawn(String changes) {
    TrainedNetwork network = train(changes + "samples_per_class=3 seed=5");
    List<float[]> many = values(network.generator().draw(70, 5).stream());

    assertThat(
            values(
                network.evaluate().samples().stream()
                    .filter(sample -> sample.kind().equals(Sample.DRAWN))))
        .containsExactlyElementsOf(many.subList(0, 12));
    assertThat(many.stream().map(Arrays::toString)).doesNotHaveDuplicates();
    assertThat(values(network.generator().draw(1, 6).stream()).get(0)).isNotEqualTo(many.get(0));
    List<Tensor> film = network.generator().trace(BARS.train().row(0), BARS.labels().get(2)).film();
    assertThat(film.get(film.size() - 1).values()).isEqualTo(many.get(2));
  }

  @Test
  void withoutNoiseManySamplesAreOneAndHaveNoSpread() {
    Measures one = train(NOISY + "noise=0").evaluate().measures();
    Measures many = train(NOISY + "noise=0 samples_per_class=7").evaluate().measures();

    assertThat(one.find(Scores.SPREAD)).isEmpty();
    assertThat(many.get(Scores.SPREAD)).isZero();
    assertThat(many.get(Scores.CONCORDANCE)).isEqualTo(one.get(Scores.CONCORDANCE));
  }

  @Test
  void theScoresOfVarietyAreThoseOfTheirDefinitions() {
    TrainedNetwork network = train(NOISY + "scale=none noise=0.1 samples_per_class=25");
    List<Sample> samples = network.generator().draw(25, 0);
    Examples drawn =
        new Examples(
            values(samples.stream()).toArray(float[][]::new),
            IntStream.range(0, 100).map(i -> i % 4).toArray());
    Examples.Split real = BARS.validationSplit(0.1);
    Measures scores = network.evaluate().measures();

    assertThat(scores.get(Scores.TEACHES)).isEqualTo(agreement(real.heldOut(), drawn));
    assertThat(scores.get(Scores.FAITHFUL)).isEqualTo(agreement(drawn, real.kept())).isLessThan(1);
    assertThat(scores.get(Scores.SPREAD))
        .isCloseTo(
            IntStream.range(0, 4)
                .mapToDouble(c -> radius(drawn.members(c)) / radius(real.kept().members(c)))
                .average()
                .orElseThrow(),
            within(1e-5));
  }

  @ParameterizedTest
  @CsvSource({"top, 0, 6, 18", "bottom, 35, 29, 17", "left, 0, 31, 3", "right, 5, 34, 2"})
  void aSideIsHiddenAndTheRestIsKept(String side, int hidden, int alsoHidden, int kept) {
    List<Sample> samples = train("hidden=8 hide_fraction=0.3 hide=" + side).evaluate().samples();
    float[] original = first(samples, Sample.ORIGINAL);
    float[] withGaps = first(samples, Sample.WITH_GAPS);

    assertThat(new float[] {withGaps[hidden], withGaps[alsoHidden]}).containsOnly(Float.NaN);
    assertThat(IntStream.range(0, 36).filter(i -> Float.isNaN(withGaps[i]))).hasSize(12);
    assertThat(first(samples, Sample.COMPLETED)[kept]).isEqualTo(original[kept]);
  }

  @Test
  void allRunsFaceTheSameRandomMasksAndWhiteningBeatsTheMean() {
    Result mean = train("hidden=8 hide=random preprocess=center seed=1").evaluate();
    Result white = train("hidden=8 hide=random whiten_floor=0.001 seed=2").evaluate();

    assertThat(first(white.samples(), Sample.WITH_GAPS))
        .isEqualTo(first(mean.samples(), Sample.WITH_GAPS));
    assertThat(white.measures().get(Scores.COMPLETION_ERROR))
        .isLessThan(0.9 * mean.measures().get(Scores.COMPLETION_ERROR));
  }

  @Test
  void aTinyShareStillHidesSomething() {
    assertThat(
            train("hidden=8 hide=random hide_fraction=0.001")
                .evaluate()
                .measures()
                .get(Scores.COMPLETION_ERROR))
        .isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "hidden=8, noise=0.001",
    "hidden=8 top_down=1e-6, noise=0.0000001",
    "hidden=8 noise=1 generation_noise=0, generation_noise=1"
  })
  void theNoiseThatItSuggestsSuitsTheNetwork(String changes, String remedy) {
    assertThat(train(changes).generator().remedyForSameness()).contains(remedy);
  }

  @Test
  void keysOfTheEvaluationShareOneTraining() {
    Settings plain = resolve(BIDIRECTIONAL);
    Settings changed =
        resolve(
            BIDIRECTIONAL
                + "noise=1 generation_noise=2 generation=settling samples_per_class=5 hide=left hide_fraction=0.2 settle_taus=3");

    assertThat(MODEL.training(changed)).isEqualTo(MODEL.training(plain));
    assertThat(MODEL.training(resolve(BIDIRECTIONAL + "noise=1 noise_in=always")))
        .isNotEqualTo(MODEL.training(plain));
    assertThat(
            MODEL.effective(
                resolve(
                    "style=3 likelihood=bernoulli generation=settling hide_fraction=0.1 settle_taus=3 noise_in=always generation_noise=3")))
        .isEqualTo(MODEL.effective(resolve("")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"error_nodes", "gradient", "error_space", "backprop"})
  void aTraceEndsWhereTheNetworkClassifies(String inference) {
    TrainedNetwork network = train("hidden=8,8 settle_taus=200 inference=" + inference);
    float[] row = BARS.train().row(0);
    Map<Trace.Mode, List<Trace.Step>> steps =
        network.generator().trace(row, BARS.labels().get(0)).steps().stream()
            .collect(groupingBy(Trace.Step::mode));
    List<Trace.Step> classification = steps.get(Trace.Mode.CLASSIFICATION);
    List<Trace.Step> hold = steps.get(Trace.Mode.TRAINING);
    RealMatrix outputs = network.outputs(Rows.toRealMatrix(new float[][] {row}));

    assertThat(classification.get(0).layers().get(3).state()).isZero();
    assertThat(classification.get(classification.size() - 1).layers().get(3).state())
        .isCloseTo(outputs.getFrobeniusNorm(), withinPercentage(1));
    assertThat(hold.get(hold.size() - 1).time()).isCloseTo(0.3, within(1e-12));
    assertThat(hold.get(hold.size() - 1).layers().subList(1, 4))
        .allMatch(layer -> layer.error() > 0);
  }

  private static List<float[]> values(Stream<Sample> samples) {
    return samples.map(sample -> sample.tensor().values()).toList();
  }

  private static float[] first(List<Sample> samples, String kind) {
    return values(samples.stream().filter(sample -> sample.kind().equals(kind))).get(0);
  }

  private static double agreement(Examples queries, Examples known) {
    RealMatrix asked = Rows.toRealMatrix(queries.rows());
    RealMatrix rows = Rows.toRealMatrix(known.rows());
    return IntStream.range(0, queries.size())
        .map(
            query -> {
              int nearest =
                  IntStream.range(0, known.size())
                      .boxed()
                      .min(
                          Comparator.comparingDouble(
                              i -> rows.getRowVector(i).getDistance(asked.getRowVector(query))))
                      .orElseThrow();
              return known.classes()[nearest] == queries.classes()[query] ? 1 : 0;
            })
        .average()
        .orElseThrow();
  }

  private static double radius(float[][] rows) {
    return Math.sqrt(DoubleStream.of(Rows.variance(rows, Rows.mean(rows))).sum());
  }
}
