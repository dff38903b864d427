package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.core.Fixtures.assertClose;
import static pcsweep.core.Fixtures.gaussian;
import static pcsweep.core.pcn.Parameters.BLACKOUT;
import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.GAMMA;
import static pcsweep.core.pcn.Parameters.GENERATE_TAUS;
import static pcsweep.core.pcn.Parameters.LAMBDA_M;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.random.RandomGenerator;
import pcsweep.core.Seeds;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Labelled;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Settings;

/** Theorem 1, for r ≤ n &lt; m. */
class TheoremTest {
  @Property(seed = "1")
  void theMinimumNormWeightsHaveTheInputsAsTheirSmallestPreimages(
      @ForAll @IntRange(min = 1, max = 8) int r,
      @ForAll @IntRange(max = 4) int moreOutputs,
      @ForAll @IntRange(min = 1, max = 10) int moreInputs,
      @ForAll long seed) {
    RandomGenerator random = Seeds.stream(seed, "theorem");
    RealMatrix targets = gaussian(r, r + moreOutputs, random);
    RealMatrix inputs = gaussian(r, r + moreOutputs + moreInputs, random);

    RealMatrix weights = MinimumNorm.weights(inputs, targets);

    assertClose(inputs.multiply(weights), targets, 1e-9);
    assertClose(MinimumNorm.inputs(weights, targets), inputs, 1e-6);
  }

  @Property(seed = "2", tries = 12, shrinking = ShrinkingMode.OFF)
  void aLinearNetworkWithSmallDecayFindsThoseWeightsAndGeneratesTheInputs(
      @ForAll @IntRange(min = 2, max = 4) int r,
      @ForAll @IntRange(min = 4, max = 8) int moreInputs,
      @ForAll long seed) {
    int m = r + moreInputs;
    RealMatrix inputs = gaussian(r, m, Seeds.stream(seed, "inputs"));
    List<String> labels = IntStream.range(0, r).mapToObj(String::valueOf).toList();
    Dataset data =
        new Dataset(new Labelled(Rows.of(inputs), labels), Labelled.NONE, List.of((long) m));
    RealMatrix ideal = MinimumNorm.weights(inputs, MatrixUtils.createRealIdentityMatrix(r));

    // Decay is ridge regression, which shrinks each direction by at most λM r / σ².
    double sigma = new SingularValueDecomposition(inputs).getSingularValues()[r - 1];
    double bias = 0.003 * r / (sigma * sigma);

    TrainedNetwork decayed = train(data, 0.003);
    TrainedNetwork plain = train(data, 0);

    assertThat(relativeError(decayed.weights().get(0).toRealMatrix(), ideal))
        .isLessThan(bias + 0.002);
    assertThat(relativeError(decayed.generate(), inputs)).isLessThan(bias + 0.002);
    assertThat(relativeError(plain.weights().get(0).toRealMatrix(), ideal)).isGreaterThan(0.2);
  }

  private static TrainedNetwork train(Dataset data, double lambdaM) {
    Settings settings =
        Settings.NONE
            .with(LAMBDA_M, lambdaM)
            .with(LAMBDA_X, 1e-4)
            .with(GAMMA, 0.5)
            .with(DT, 0.05)
            .with(BLACKOUT, 0)
            .with(EPOCHS, 1500)
            .with(GENERATE_TAUS, 2000);
    return Pcn.train(Presets.TOY, settings, data);
  }

  private static double relativeError(RealMatrix actual, RealMatrix expected) {
    return actual.subtract(expected).getFrobeniusNorm() / expected.getFrobeniusNorm();
  }
}
