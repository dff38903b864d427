package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.core.Fixtures.assertClose;
import static pcsweep.core.Fixtures.gaussian;
import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.GENERATION_NOISE;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.stat.correlation.Covariance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.core.Seeds;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Engine;
import pcsweep.core.model.Generator;
import pcsweep.core.model.Model;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;

/**
 * A linear network's energy is a quadratic form, so exp(−E/T) is a Gaussian whose mean and
 * covariance Commons Math can solve for.
 *
 * <p>The streams are seeded. If they were not, each of the 20 statistical checks would raise a
 * false alarm once in 10,000 runs.
 */
class LinearGaussianTest {
  private static final double FALSE_ALARM = 1e-4;
  private static final int DRAWS = 4000;
  private static final int FEATURES = 4;
  private static final int HIDDEN = 3;
  private static final int STYLE = 1;
  private static final int CLASSES = 2;

  /** All nodes lie in one row: the input, the hidden layer, the style and the class. */
  private static final int NODES = FEATURES + HIDDEN + STYLE + CLASSES;

  private static final int FREE = NODES - CLASSES;
  private static final String NETWORK =
      "hidden=3 activation=linear scale=none style=1 nu=0.8 target_scale=2 lambda_x=0 generate_taus=50 settle_taus=1500 preprocess=none ";

  private final RandomGenerator random = Seeds.stream(3, "linear");
  private final Map<String, RealMatrix> weights = new TreeMap<>();
  private final RealMatrix whiten;

  LinearGaussianTest() {
    weights.put("M0", gaussian(FEATURES, HIDDEN, random));
    weights.put("M1", gaussian(HIDDEN, CLASSES, random));
    weights.put("M0d", gaussian(HIDDEN, FEATURES, random));
    weights.put("M1d", gaussian(CLASSES, HIDDEN, random));
    weights.put("Ms", gaussian(STYLE, HIDDEN, random));
    RealMatrix root = gaussian(FEATURES, FEATURES, random).scalarMultiply(0.25);
    whiten = root.multiply(root.transpose()).add(MatrixUtils.createRealIdentityMatrix(FEATURES));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bottom_up=0 top_down=2 generation=pass",
        "bottom_up=0 top_down=2 generation=settling",
        "bottom_up=0.5 top_down=1 generation=settling",
        "bottom_up=0.5 top_down=1 generation=settling lambda_x=0.3 generation_noise=2",
        "lambda_x=0.2"
      })
  void samplesHaveTheMeanAndCovarianceOfTheEnergy(String changes) {
    Settings settings = settings(changes + " noise=0.3");
    double temperature = 0.3 * Math.pow(settings.get(GENERATION_NOISE), 2);
    RealMatrix curvature = curvature(settings);
    RealMatrix inverse = MatrixUtils.inverse(curvature.getSubMatrix(0, FREE - 1, 0, FREE - 1));
    RealMatrix covariance =
        inverse.getSubMatrix(0, FEATURES - 1, 0, FEATURES - 1).scalarMultiply(temperature);
    if (changes.contains("pass")) {
      // A pass adds no noise to the input. What is left then has the rank of the hidden layer.
      covariance =
          covariance.subtract(
              MatrixUtils.createRealIdentityMatrix(FEATURES).scalarMultiply(temperature * 0.8 / 2));
    }
    int[] seen = {0, 1, 2};
    covariance = covariance.getSubMatrix(seen, seen);
    List<Sample> samples = generator(settings).draw(DRAWS, 7);

    for (int c = 0; c < CLASSES; c++) {
      RealVector mean =
          inverse
              .operate(curvature.getColumnVector(FREE + c).getSubVector(0, FREE))
              .mapMultiply(-2)
              .getSubVector(0, seen.length);
      String label = String.valueOf(c);
      RealMatrix drawn =
          Rows.toRealMatrix(
              samples.stream()
                  .map(Sample::tensor)
                  .filter(tensor -> tensor.name().equals(label))
                  .map(tensor -> Arrays.copyOf(tensor.values(), seen.length))
                  .toArray(float[][]::new));

      assertThat(chanceOfMean(drawn, mean, covariance)).isGreaterThan(FALSE_ALARM);
      assertThat(chanceOfCovariance(drawn, covariance)).isGreaterThan(FALSE_ALARM);
      assertThat(chanceOfCovariance(drawn, covariance.scalarMultiply(1.15)))
          .as("the power to see 15%")
          .isLessThan(FALSE_ALARM);
    }
  }

  @ParameterizedTest
  @EnumSource
  void withoutTopDownConnectionsGapsGetTheirGaussianMeanGivenTheRest(Engine engine) {
    float[][] rows = withGaps();
    float[][] completed =
        generator(settings("preprocess=whiten").with(Model.ENGINE, engine)).complete(rows).rows();

    for (int row = 0; row < rows.length; row++) {
      assertClose(
          Rows.toRealMatrix(new float[][] {completed[row]}),
          minimum(whiten.multiply(whiten), rows[row]),
          1e-4);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bottom_up=0 top_down=1",
        "bottom_up=0.5 top_down=1",
        "bottom_up=0.5 top_down=1 preprocess=whiten"
      })
  void withThemGapsSettleAtTheMinimumOfTheEnergy(String changes) {
    Settings settings = settings(changes + " lambda_x=0.05 state_decay=always");
    RealMatrix encode = MatrixUtils.createRealIdentityMatrix(NODES);
    if (changes.contains("whiten")) {
      encode.setSubMatrix(whiten.getData(), 0, 0);
    }
    RealMatrix curvature = encode.multiply(curvature(settings)).multiply(encode);
    float[][] rows = withGaps();
    float[][] completed = generator(settings).complete(rows).rows();

    for (int row = 0; row < rows.length; row++) {
      assertClose(
          Rows.toRealMatrix(new float[][] {completed[row]}), minimum(curvature, rows[row]), 1e-3);
    }
  }

  /** H of E + λx ‖nodes‖² / 2 = nodes H nodesᵀ / 2. */
  private RealMatrix curvature(Settings settings) {
    RealMatrix all = MatrixUtils.createRealIdentityMatrix(NODES);
    RealMatrix input = all.getSubMatrix(0, NODES - 1, 0, FEATURES - 1);
    RealMatrix hidden = all.getSubMatrix(0, NODES - 1, FEATURES, FEATURES + HIDDEN - 1);
    RealMatrix style = all.getSubMatrix(0, NODES - 1, FEATURES + HIDDEN, FREE - 1);
    RealMatrix top = all.getSubMatrix(0, NODES - 1, FREE, NODES - 1);
    double up = settings.get(BOTTOM_UP) / settings.get(NU);
    double down = settings.get(TOP_DOWN) / settings.get(NU);
    return all.scalarMultiply(settings.get(LAMBDA_X))
        .add(square(up, hidden.subtract(input.multiply(weights.get("M0")))))
        .add(square(up, top.subtract(hidden.multiply(weights.get("M1")))))
        .add(square(down, input.subtract(hidden.multiply(weights.get("M0d")))))
        .add(
            square(
                down,
                hidden
                    .subtract(top.multiply(weights.get("M1d")))
                    .subtract(style.multiply(weights.get("Ms")))))
        .add(square(settings.get(TOP_DOWN), style));
  }

  private static RealMatrix square(double weight, RealMatrix error) {
    return error.multiply(error.transpose()).scalarMultiply(weight);
  }

  /**
   * The features at which a quadratic form is least, if the known ones are held and all other nodes
   * are free.
   */
  private static RealMatrix minimum(RealMatrix curvature, float[] row) {
    RealMatrix system = curvature.copy();
    RealVector held = new ArrayRealVector(curvature.getRowDimension());
    for (int i = 0; i < row.length; i++) {
      if (!Float.isNaN(row[i])) {
        system.setRowVector(
            i, MatrixUtils.createRealIdentityMatrix(held.getDimension()).getRowVector(i));
        held.setEntry(i, row[i]);
      }
    }
    return MatrixUtils.createRowRealMatrix(
        MatrixUtils.inverse(system).operate(held).getSubVector(0, FEATURES).toArray());
  }

  /** A row for each way to have gaps, from none to all. */
  private float[][] withGaps() {
    float[][] rows = Rows.of(gaussian(1 << FEATURES, FEATURES, random));
    for (int row = 0; row < rows.length; row++) {
      for (int i = 0; i < FEATURES; i++) {
        rows[row][i] = (row >> i) % 2 == 1 ? Float.NaN : rows[row][i];
      }
    }
    return rows;
  }

  private static double chanceOfMean(RealMatrix drawn, RealVector mean, RealMatrix covariance) {
    RealVector miss = new ArrayRealVector(Rows.mean(Rows.of(drawn))).subtract(mean);
    return chance(
        DRAWS * miss.dotProduct(MatrixUtils.inverse(covariance).operate(miss)),
        mean.getDimension());
  }

  /** The likelihood-ratio test. */
  private static double chanceOfCovariance(RealMatrix drawn, RealMatrix covariance) {
    int size = covariance.getRowDimension();
    RealMatrix ratio =
        MatrixUtils.inverse(covariance).multiply(new Covariance(drawn).getCovarianceMatrix());
    return chance(
        (DRAWS - 1)
            * (ratio.getTrace() - Math.log(new LUDecomposition(ratio).getDeterminant()) - size),
        size * (size + 1) / 2);
  }

  private static double chance(double chiSquared, int freedoms) {
    return 1 - new ChiSquaredDistribution(freedoms).cumulativeProbability(chiSquared);
  }

  private static Settings settings(String changes) {
    return Presets.BALANCED.values().with(Changes.parse(NETWORK + changes));
  }

  private Generator generator(Settings settings) {
    float[] ones = {1, 1, 1, 1};
    List<Tensor> encoding =
        List.of(
            Tensor.of("origin", new float[FEATURES]),
            Tensor.of("unit", ones),
            Tensor.of("center", new float[FEATURES]),
            Tensor.of("whiten", whiten));
    List<Tensor> stored =
        weights.entrySet().stream().map(one -> Tensor.of(one.getKey(), one.getValue())).toList();
    return new Pcn()
        .generator(settings, List.of((long) FEATURES), List.of("0", "1"), encoding, stored)
        .orElseThrow();
  }
}
