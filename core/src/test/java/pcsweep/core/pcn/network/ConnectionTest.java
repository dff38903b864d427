package pcsweep.core.pcn.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static pcsweep.core.Fixtures.gaussian;
import static pcsweep.core.pcn.Parameters.FEEDBACK;
import static pcsweep.core.pcn.Parameters.INIT_SCALE;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import pcsweep.core.Fixtures;
import pcsweep.core.Seeds;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.States;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.linalg.grid.Pool;
import pcsweep.core.model.ForwardPass;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Feedback;
import pcsweep.core.pcn.Presets;

/** What every kind of connection must do, checked against finite differences in float64. */
class ConnectionTest {
  private static final Settings SETTINGS =
      Presets.BALANCED.values().with(Model.ENGINE, Engine.COMMONS_MATH);
  private static final double NUDGE = 1e-6;

  /** A small one of each kind. */
  enum Kind {
    DENSE(() -> dense(7, 4)),
    BIASED(() -> new Biased(dense(7, 4), "0", 4)),
    SCALED(() -> new Scaled(new Biased(dense(7, 4), "0", 4), 0.3, false)),
    RESIDUAL(() -> new Scaled(dense(6, 6), 0.3, true)),
    CONVOLUTION(() -> new Biased(new Convolution("0", new Grid(4, 5, 2), 3, 3), "0", 3)),
    WIDER_THAN_A_PANEL(() -> new Convolution("0", new Grid(2, 2, 11), 5, 35)),
    MAX_POOL(
        () ->
            new Pooled(new Convolution("0", new Grid(2, 3, 2), 3, 2), Pool.MAX, new Grid(5, 6, 2))),
    AVERAGE_POOL(() -> new Pooled(dense(36, 3), Pool.AVERAGE, new Grid(4, 4, 9))),
    ENLARGED(() -> new Enlarged(new Convolution("0", new Grid(2, 3, 3), 3, 2), new Grid(5, 6, 2))),
    GAINS(() -> new Gains(5));

    @SuppressWarnings("ImmutableEnumChecker") // Each call makes a new connection.
    private final Supplier<Connection> make;

    Kind(Supplier<Connection> make) {
      this.make = make;
    }
  }

  /** One connection, with random states below it and random errors above. */
  private record Trial(
      Connection connection,
      Activation sigma,
      RealMatrix x,
      RealMatrix error,
      RandomGenerator random) {
    static Trial of(Kind kind, Activation sigma, int rows, Settings settings) {
      Connection connection = kind.make.get();
      Network.random(
          new Architecture(1, List.of(connection), TopDown.NONE, sigma, sigma),
          settings.with(Model.SEED, rows));
      RandomGenerator random = Seeds.stream(rows, "trial");
      connection.weights().stream()
          .filter(Weights::isBias)
          .forEach(bias -> bias.forward().set(gaussian(1, bias.columns(), random)));
      return new Trial(
          connection,
          sigma,
          gaussian(rows, connection.sources(), random),
          gaussian(rows, connection.targets(), random),
          random);
    }

    RealMatrix predict(RealMatrix at) {
      Matrix prediction = matrix(error);
      connection.predict(states(at), prediction);
      return prediction.toRealMatrix();
    }

    RealMatrix adjoint() {
      Matrix drive = matrix(x);
      connection.adjoint(states(x), matrix(error), drive);
      return drive.toRealMatrix();
    }

    /** How the prediction changes along a direction of x. */
    RealMatrix slope(RealMatrix direction) {
      return derivative(t -> predict(x.add(direction.scalarMultiply(t))));
    }

    RealMatrix like(RealMatrix shape) {
      return gaussian(shape.getRowDimension(), shape.getColumnDimension(), random);
    }

    States states(RealMatrix values) {
      return new States(matrix(values), sigma);
    }

    Matrix matrix(RealMatrix values) {
      return connection.weights().get(0).forward().engine().copyOf(values);
    }
  }

  @Property(seed = "1", tries = 100)
  void theAdjointIsThatOfThePrediction(
      @ForAll Kind kind, @ForAll Activation sigma, @ForAll @IntRange(min = 1, max = 9) int rows) {
    Trial trial = Trial.of(kind, sigma, rows, SETTINGS);
    RealMatrix direction = trial.like(trial.x);

    assertThat(dot(trial.adjoint(), direction))
        .isCloseTo(dot(trial.error, trial.slope(direction)), within(1e-6));
  }

  @Property(seed = "2", tries = 100)
  void eachGradientMatchesFiniteDifferences(
      @ForAll Kind kind, @ForAll Activation sigma, @ForAll @IntRange(min = 1, max = 9) int rows) {
    Trial trial = Trial.of(kind, sigma, rows, SETTINGS);
    for (Weights weights : trial.connection.weights()) {
      RealMatrix m = weights.forward().toRealMatrix();
      RealMatrix direction = trial.like(m);
      Gradient gradient = new Gradient();
      trial.connection.gradient(
          weights, trial.states(trial.x), trial.matrix(trial.error), gradient);
      Matrix g = trial.matrix(m);
      double squares = gradient.blendMeasuredInto(g, 0, 1);
      RealMatrix slope =
          derivative(
              t -> {
                weights.forward().set(m.add(direction.scalarMultiply(t)));
                return trial.predict(trial.x);
              });
      weights.forward().set(m);

      assertThat(dot(g.toRealMatrix(), direction)).isCloseTo(dot(trial.error, slope), within(1e-6));
      assertThat(squares).isCloseTo(g.sumOfSquares(), withinPercentage(1e-9));
    }
  }

  @Property(seed = "3", tries = 100)
  void noChangeIsStretchedByMoreThanTheBound(
      @ForAll Kind kind, @ForAll Activation sigma, @ForAll @IntRange(min = 1, max = 9) int seed) {
    Trial trial = Trial.of(kind, sigma, 1, SETTINGS.with(INIT_SCALE, seed));
    int sources = trial.connection.sources();
    RealMatrix axes = MatrixUtils.createRealIdentityMatrix(sources);
    double[][] jacobian = new double[sources][];
    Arrays.setAll(jacobian, i -> trial.slope(axes.getRowMatrix(i)).getRow(0));

    // The step rule leaves a margin for power iteration, which approaches from below.
    assertThat(1.05 * sigma.steepest() * trial.connection.normBound().getAsDouble())
        .isGreaterThan(
            new SingularValueDecomposition(MatrixUtils.createRealMatrix(jacobian)).getNorm());
  }

  @Property(seed = "4", tries = 100)
  void aChangeIsTheDifferenceOfTwoPredictions(
      @ForAll Kind kind, @ForAll Activation sigma, @ForAll @IntRange(min = 1, max = 9) int rows) {
    Trial trial = Trial.of(kind, sigma, rows, SETTINGS);
    RealMatrix to = trial.like(trial.x);
    Matrix sum = trial.matrix(trial.error);
    trial.connection.addChange(trial.states(trial.x), trial.states(to), 3, sum);

    Fixtures.assertClose(
        sum.toRealMatrix(),
        trial.error.add(trial.predict(to).subtract(trial.predict(trial.x)).scalarMultiply(3)),
        1e-12);
  }

  @Property(seed = "5", tries = 100)
  void bothEnginesAgree(
      @ForAll Kind kind, @ForAll Activation sigma, @ForAll @IntRange(min = 1, max = 9) int rows) {
    Trial exact = Trial.of(kind, sigma, rows, SETTINGS);
    Trial fast = Trial.of(kind, sigma, rows, SETTINGS.with(Model.ENGINE, Engine.VECTOR));

    Fixtures.assertClose(fast.predict(fast.x), exact.predict(exact.x), 1e-5);
    Fixtures.assertClose(fast.adjoint(), exact.adjoint(), 1e-5);
  }

  @Property(seed = "6", tries = 60)
  void errorsGoBackByTheLearnedFeedbackAlone(@ForAll Kind kind, @ForAll Activation sigma) {
    Trial trial = Trial.of(kind, sigma, 3, SETTINGS.with(FEEDBACK, Feedback.LEARNED));
    RealMatrix before = trial.adjoint();
    trial
        .connection
        .weights()
        .forEach(weights -> weights.forward().setScaled(2, weights.forward()));

    assertThat(trial.adjoint()).isEqualTo(before);
  }

  @Property(seed = "7", tries = 60)
  void theExportedStepsPredictTheSame(@ForAll Kind kind, @ForAll Activation sigma) {
    Trial trial = Trial.of(kind, sigma, 3, SETTINGS);
    var steps = trial.connection.steps(sigma, weights -> weights.tensors().get(0));
    Assume.that(steps.isPresent());
    float[][] exported =
        new ForwardPass(trial.connection.sources(), steps.get())
            .scores(Rows.of(trial.x), Engine.VECTOR);

    Fixtures.assertClose(Rows.toRealMatrix(exported), trial.predict(trial.x), 1e-5);
  }

  @Property(seed = "8", tries = 60)
  void aBatchOfAnotherSizeChangesNothing(@ForAll Kind kind, @ForAll Activation sigma) {
    Trial whole = Trial.of(kind, sigma, 6, SETTINGS.with(Model.ENGINE, Engine.VECTOR));
    Trial first =
        new Trial(
            whole.connection,
            sigma,
            whole.x.getRowMatrix(0),
            whole.error.getRowMatrix(0),
            whole.random);

    assertThat(whole.predict(whole.x).getRowMatrix(0)).isEqualTo(first.predict(first.x));
    assertThat(whole.adjoint().getRowMatrix(0)).isEqualTo(first.adjoint());
  }

  @Test
  void weightsThatShareANameAreRefused() {
    assertThatThrownBy(
            () ->
                new Architecture(
                    1,
                    List.of(dense(2, 2), dense(2, 2)),
                    TopDown.NONE,
                    Activation.TANH,
                    Activation.TANH))
        .hasMessage("two weights are named M0");
  }

  private static Connection dense(int sources, int targets) {
    return new Dense(new Weights("0", sources, targets));
  }

  private static RealMatrix derivative(DoubleFunction<RealMatrix> f) {
    return f.apply(NUDGE).subtract(f.apply(-NUDGE)).scalarMultiply(0.5 / NUDGE);
  }

  private static double dot(RealMatrix a, RealMatrix b) {
    return a.multiply(b.transpose()).getTrace();
  }
}
