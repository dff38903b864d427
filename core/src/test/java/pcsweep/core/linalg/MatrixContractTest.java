package pcsweep.core.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static pcsweep.core.Fixtures.assertClose;
import static pcsweep.core.Fixtures.gaussian;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import pcsweep.core.Seeds;

/** One suite for both engines, at sizes around every tile and panel boundary. */
class MatrixContractTest {
  @Property(seed = "1", tries = 300)
  void productsMatchCommonsMath(
      @ForAll Engine engine,
      @ForAll @IntRange(min = 1, max = 70) int rows,
      @ForAll @IntRange(min = 1, max = 70) int depth,
      @ForAll @IntRange(min = 1, max = 70) int columns) {
    RandomGenerator random = Seeds.stream(rows, "product");
    RealMatrix a = gaussian(depth, rows, random);
    RealMatrix b = gaussian(depth, columns, random);
    RealMatrix c = gaussian(rows, columns, random);
    RealMatrix product = a.transpose().multiply(b);

    Matrix result = engine.copyOf(c);
    double squares =
        result.blendMeasuredProduct(0.5, -2, engine.copyOf(a).transposed(), engine.copyOf(b));

    assertClose(
        result.toRealMatrix(),
        c.scalarMultiply(0.5).add(product.scalarMultiply(-2)),
        tolerance(engine));
    assertThat(Math.sqrt(squares))
        .isCloseTo(product.getFrobeniusNorm(), within(100 * tolerance(engine)));
  }

  @Test
  void aProductThatGoesInBandsHasTheBitsOfOneThatDoesNot() {
    RandomGenerator random = Seeds.stream(0, "bands");
    Matrix a = Engine.VECTOR.copyOf(gaussian(601, 2200, random));
    Matrix b = Engine.VECTOR.copyOf(gaussian(2200, 40, random));
    Matrix banded = Engine.VECTOR.zeros(601, 40);
    Matrix whole = banded.blank();

    banded.setProduct(a, b);
    whole.blendMeasuredProduct(0, 1, a, b);

    assertThat(banded.toRealMatrix()).isEqualTo(whole.toRealMatrix());
  }

  @Property(seed = "4")
  void aProductWithATransposeHasTheSameBitsWhicheverSideIsTransposed(
      @ForAll @IntRange(min = 1, max = 12) int rows,
      @ForAll @IntRange(min = 30, max = 70) int depth,
      @ForAll @IntRange(min = 30, max = 70) int columns) {
    RandomGenerator random = Seeds.stream(rows, "transpose");
    Matrix a = Engine.VECTOR.copyOf(gaussian(rows, depth, random));
    Matrix b = Engine.VECTOR.copyOf(gaussian(columns, depth, random));
    Matrix detour = Engine.VECTOR.zeros(rows, columns);
    Matrix direct = detour.blank();

    new TransposedFactor(b).multiply(detour, a);
    direct.setProduct(a, b.transposed());

    assertThat(detour.toRealMatrix()).isEqualTo(direct.toRealMatrix());
    assertThat(detour.transposed().toRealMatrix()).isEqualTo(direct.toRealMatrix().transpose());
  }

  @Property(seed = "2", tries = 200)
  void sumsMatchCommonsMathWhicheverTermsAreKnownToBeZero(
      @ForAll Engine engine,
      @ForAll @IntRange(min = 1, max = 40) int rows,
      @ForAll @IntRange(min = 1, max = 70) int columns,
      @ForAll @IntRange(max = 7) int zeros) {
    RandomGenerator random = Seeds.stream(columns, "sum");
    Matrix[] terms = new Matrix[3];
    RealMatrix expected = MatrixUtils.createRealMatrix(rows, columns);
    for (int i = 0; i < 3; i++) {
      terms[i] = engine.copyOf(gaussian(rows, columns, random));
      if ((zeros >> i & 1) == 1) {
        terms[i].setZero();
      }
      expected = expected.add(terms[i].toRealMatrix().scalarMultiply(i + 1));
    }

    terms[0].setSum(1, terms[0], 2, terms[1], 3, terms[2]);

    assertClose(terms[0].toRealMatrix(), expected, tolerance(engine));
    assertThat(terms[0].isKnownZero()).isEqualTo(zeros == 7);
    assertThat(Math.sqrt(terms[0].squaredDistance(terms[1])))
        .isCloseTo(
            expected.subtract(terms[1].toRealMatrix()).getFrobeniusNorm(),
            within(100 * tolerance(engine)));
  }

  @Property(seed = "3")
  void activationsAndSlopesMatchTheirScalarForms(
      @ForAll Engine engine,
      @ForAll Activation sigma,
      @ForAll @IntRange(min = 1, max = 70) int columns) {
    RealMatrix x = gaussian(9, columns, Seeds.stream(columns, "activation")).scalarMultiply(4);
    States states = new States(engine.copyOf(x), sigma);
    Matrix activity = states.activity();
    Matrix sloped = engine.copyOf(x);

    states.multiplyBySlope(sloped);

    for (int i = 0; i < 9 * columns; i++) {
      double value = x.getEntry(i % 9, i / 9);
      double active = sigma.apply(value);
      assertThat(activity.get(i % 9, i / 9))
          .isCloseTo(active, within(tolerance(engine) * Math.max(1, Math.abs(value))));
      assertThat(sloped.get(i % 9, i / 9))
          .isCloseTo(
              value * sigma.slope(value, active),
              within((sigma == Activation.GELU ? 2e3 : 10) * tolerance(engine)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aZeroSecondMomentGivesAZeroRatio(Engine engine) {
    Matrix x = engine.copyOf(MatrixUtils.createRowRealMatrix(new double[] {-3, 0, 2}));
    Matrix squares = x.blank();
    Kernels.blendSquares(squares, 0.5, 4, x);
    Kernels.divideByRoot(x, x, squares);
    assertThat(x.toRealMatrix().getRow(0)).containsExactly(-0.5, 0, 0.5);
  }

  @ParameterizedTest
  @EnumSource
  void squaresSurviveValuesWhoseSquaresFloatCannotHold(Engine engine) {
    Matrix one = engine.copyOf(MatrixUtils.createRealIdentityMatrix(2));
    for (double value : new double[] {1e-30, 1e30}) {
      Matrix x =
          engine.copyOf(MatrixUtils.createRowRealMatrix(new double[] {3 * value, 4 * value}));
      assertThat(x.sumOfSquares()).isCloseTo(25 * value * value, withinPercentage(1e-3));
      assertThat(x.blank().blendMeasuredProduct(0.9, 0.1, x, one))
          .isCloseTo(25 * value * value, withinPercentage(1e-3));
    }
  }

  @ParameterizedTest
  @EnumSource
  void decayEndsAtZeroWithoutPassingThroughSubnormals(Engine engine) {
    double smallest = engine == Engine.VECTOR ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    Matrix weight = engine.copyOf(MatrixUtils.createRealIdentityMatrix(1));
    for (int step = 0; step < 8000; step++) {
      weight.setScaled(0.9, weight);
      assertThat(weight.get(0, 0)).matches(w -> w == 0 || w >= smallest);
    }
    assertThat(weight.get(0, 0)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void noOperationWritesToAnOperand(Engine engine) {
    Matrix shared = engine.copyOf(gaussian(9, 9, Seeds.stream(0, "shared")));
    Matrix zero = shared.blank();
    for (Matrix operand : List.of(shared, zero)) {
      long changes = operand.changes();
      Matrix out = operand.transposed();
      out.setSum(1, operand, 2, operand, 3, operand);
      out.blendMeasuredProduct(0.5, 1, operand, operand);
      new TransposedFactor(operand).multiply(out, operand);
      new SpectralNorm(operand).estimate();
      Kernels.activate(out, Activation.TANH, operand);
      Kernels.multiplyBySlope(out, Activation.TANH, operand, operand);
      Kernels.blendSquares(out, 1, 1, operand);
      Kernels.divideByRoot(out, operand, operand);
      Kernels.softThreshold(out, operand, 1);
      Kernels.addCauchySlope(out, 1, operand, 1);
      Kernels.scaleColumns(out, operand, operand, 0);
      Kernels.addColumnDots(out, 0, operand, operand);
      assertThat(operand.changes()).isEqualTo(changes);
    }
    assertThat(zero.isKnownZero()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void theTransposeFollowsEveryChange(Engine engine) {
    Transposer transposer = new Transposer();
    Matrix matrix = engine.zeros(2, 3);
    matrix.setRow(1, new float[] {1, 2, 3});
    assertThat(transposer.of(matrix).get(2, 1)).isEqualTo(3);
    matrix.setScaled(2, matrix);
    assertThat(transposer.of(matrix).get(2, 1)).isEqualTo(6);
    matrix.setZero();
    assertThat(transposer.of(matrix).get(2, 1)).isZero();
    matrix.setRow(0, new float[] {4, 5, 6});
    assertThat(transposer.of(matrix).toRealMatrix().getRow(2)).containsExactly(6, 0);
  }

  @ParameterizedTest
  @EnumSource
  void powerIterationFindsTheLargestSingularValue(Engine engine) {
    RealMatrix values = gaussian(50, 37, Seeds.stream(0, "norm"));
    assertThat(new SpectralNorm(engine.copyOf(values)).estimate())
        .isCloseTo(new SingularValueDecomposition(values).getNorm(), withinPercentage(4));
  }

  @ParameterizedTest
  @EnumSource
  void shapesThatDisagreeAreRefused(Engine engine) {
    assertThatThrownBy(() -> engine.zeros(2, 2).setProduct(engine.zeros(2, 3), engine.zeros(4, 2)))
        .hasMessage("cannot multiply 2 x 3 by 4 x 2 into 2 x 2");
  }

  private static double tolerance(Engine engine) {
    return engine == Engine.VECTOR ? 3e-6 : 1e-13;
  }
}
