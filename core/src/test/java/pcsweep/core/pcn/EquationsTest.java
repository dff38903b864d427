package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.BLACKOUT;
import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.FEEDBACK;
import static pcsweep.core.pcn.Parameters.GAMMA;
import static pcsweep.core.pcn.Parameters.HIDDEN;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.INIT_SCALE;
import static pcsweep.core.pcn.Parameters.LAMBDA_M;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.STATE_DECAY;
import static pcsweep.core.pcn.Parameters.TAU;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.ode.FirstOrderDifferentialEquations;
import org.apache.commons.math3.ode.nonstiff.DormandPrince853Integrator;
import org.junit.jupiter.api.Test;
import pcsweep.core.Cancellation;
import pcsweep.core.Fixtures;
import pcsweep.core.Seeds;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Feedback;
import pcsweep.core.pcn.Parameters.Rule;
import pcsweep.core.pcn.Parameters.StateDecay;
import pcsweep.core.pcn.inference.Clamp;
import pcsweep.core.pcn.inference.Dynamics;
import pcsweep.core.pcn.inference.Layers;
import pcsweep.core.pcn.learning.Learner;
import pcsweep.core.pcn.learning.Synapses;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Network;

/** Holds the integrator to the paper's equations, stated afresh for a 3-4-2 network. */
class EquationsTest {
  private static final Settings SETTINGS =
      Presets.PAPER
          .values()
          .with(Model.ENGINE, Engine.COMMONS_MATH)
          .with(HIDDEN, 4)
          .with(BATCH, 1)
          .with(INIT_SCALE, 1)
          .with(STATE_DECAY, StateDecay.ALWAYS)
          .with(LAMBDA_X, 0.1)
          .with(LAMBDA_M, 0.3)
          .with(NU, 1.5)
          .with(HOLD, 1)
          .with(BLACKOUT, 0);
  private static final RealVector INPUT = new ArrayRealVector(new double[] {0.9, -0.4, 0.2});
  private static final RealVector TARGET = new ArrayRealVector(new double[] {0, 1});

  /** The state is M_0, M_1, Wᵀ_0, Wᵀ_1, x_1, ε_1, ε_2, one after the other. */
  private static final class Paper implements FirstOrderDifferentialEquations {
    @Override
    public int getDimension() {
      return 50;
    }

    @Override
    public void computeDerivatives(double t, double[] y, double[] slope) {
      RealVector x1 = new ArrayRealVector(y, 40, 4);
      RealVector e1 = new ArrayRealVector(y, 44, 4);
      RealVector e2 = new ArrayRealVector(y, 48, 2);
      RealVector s0 = INPUT.map(Math::tanh);
      RealVector s1 = x1.map(Math::tanh);
      RealVector hebbian = flat(s0.outerProduct(e1)).append(flat(s1.outerProduct(e2)));
      double lambdaM = SETTINGS.get(LAMBDA_M);
      double nu = SETTINGS.get(NU);
      RealVector weights =
          hebbian
              .combine(1, -lambdaM, new ArrayRealVector(y, 0, 20))
              .append(hebbian.combine(1, -lambdaM / 2, new ArrayRealVector(y, 20, 20)));
      RealVector nodes =
          matrix(y, 32, 4, 2)
              .operate(e2)
              .ebeMultiply(s1.map(s -> 1 - s * s))
              .subtract(e1)
              .combine(1, -SETTINGS.get(LAMBDA_X), x1)
              .append(x1.subtract(matrix(y, 0, 3, 4).preMultiply(s0)).combine(1, -nu, e1))
              .append(TARGET.subtract(matrix(y, 12, 4, 2).preMultiply(s1)).combine(1, -nu, e2));
      RealVector all =
          weights.mapDivide(SETTINGS.get(GAMMA)).append(nodes.mapDivide(SETTINGS.get(TAU)));
      System.arraycopy(all.toArray(), 0, slope, 0, slope.length);
    }
  }

  @Test
  void theIntegratorConvergesToTheOdeSolutionAtFirstOrder() {
    double[] y = Arrays.copyOf(weights(random(SETTINGS)).toArray(), 50);
    new DormandPrince853Integrator(1e-9, 0.1, 1e-11, 1e-11).integrate(new Paper(), 0, y, 1, y);
    RealVector exact = new ArrayRealVector(y, 0, 40);

    double coarse = trained(0.01).getDistance(exact);
    double fine = trained(0.001).getDistance(exact);
    double finest = trained(0.0001).getDistance(exact);

    assertThat(coarse / fine).isBetween(8.0, 12.0);
    assertThat(fine / finest).isBetween(9.0, 11.0);
    assertThat(finest).isLessThan(2e-4);
  }

  @Test
  void withErrorsAtRestStatesAndWeightsDescendTheGradientOfTheEnergy() {
    Network network = random(SETTINGS.with(FEEDBACK, Feedback.TIED));
    RealMatrix x1 = Fixtures.gaussian(1, 4, Seeds.stream(0, "state"));
    Dynamics dynamics = rested(network, x1);
    RealMatrix stateGradient = gradient(x1, x -> energy(rested(network, x)));
    List<RealMatrix> before = new ArrayList<>();
    List<RealMatrix> gradients = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Matrix weights = network.architecture().weights().get(i).forward();
      before.add(weights.toRealMatrix());
      gradients.add(
          gradient(
              before.get(i),
              nudged -> {
                weights.set(nudged);
                return energy(rested(network, x1));
              }));
      weights.set(before.get(i));
    }

    Dynamics moving = rested(network, x1);
    moving.stepStates(1);
    Fixtures.assertClose(
        x1.subtract(moving.layers().get(1).states().values().toRealMatrix()), stateGradient, 1e-7);
    for (int i = 0; i < 2; i++) {
      Synapses.step(
          Synapses.of(Rule.HEBBIAN, network.connection(i)), 1, 0, dynamics.layers().terms().get(i));
      RealMatrix descent =
          before.get(i).subtract(network.architecture().weights().get(i).forward().toRealMatrix());
      Fixtures.assertClose(descent, gradients.get(i), 1e-7);
    }
  }

  private static Network random(Settings settings) {
    return Network.random(Architecture.of(settings, Grid.flat(3), 2), settings);
  }

  /** An endless implicit step puts each ε at its resting value. */
  private static Dynamics rested(Network network, RealMatrix x1) {
    Layers layers = new Layers(network, 1);
    layers.input().set(row(INPUT));
    layers.startFromZero();
    layers.setClass(network.engine().copyOf(row(TARGET)));
    layers.get(1).setStates(network.engine().copyOf(x1));
    Dynamics dynamics = new Dynamics(layers, Clamp.TRAINING, SETTINGS.get(NU), 0, Optional.empty());
    dynamics.stepErrors(1e12);
    return dynamics;
  }

  private static RealMatrix gradient(RealMatrix at, ToDoubleFunction<RealMatrix> energy) {
    RealMatrix gradient = at.copy();
    for (int row = 0; row < at.getRowDimension(); row++) {
      for (int column = 0; column < at.getColumnDimension(); column++) {
        RealMatrix nudged = at.copy();
        nudged.addToEntry(row, column, 1e-5);
        double above = energy.applyAsDouble(nudged);
        nudged.addToEntry(row, column, -2e-5);
        gradient.setEntry(row, column, (above - energy.applyAsDouble(nudged)) / 2e-5);
      }
    }
    return gradient;
  }

  private static RealVector trained(double dt) {
    Network network = random(SETTINGS);
    Learner learner = new Learner(network, SETTINGS.with(DT, dt), Cancellation.NEVER);
    learner.input().set(row(INPUT));
    learner.present(network.engine().copyOf(row(TARGET)), 1);
    return weights(network);
  }

  private static RealVector weights(Network network) {
    return Stream.of(
            network.architecture().weights().get(0).forward(),
                network.architecture().weights().get(1).forward(),
            network.architecture().weights().get(0).mirror(),
                network.architecture().weights().get(1).mirror())
        .map(matrix -> flat(matrix.toRealMatrix()))
        .reduce(RealVector::append)
        .orElseThrow();
  }

  private static RealMatrix row(RealVector vector) {
    return MatrixUtils.createRowRealMatrix(vector.toArray());
  }

  private static RealVector flat(RealMatrix matrix) {
    return new ArrayRealVector(
        Arrays.stream(matrix.getData()).flatMapToDouble(Arrays::stream).toArray());
  }

  private static RealMatrix matrix(double[] y, int at, int rows, int columns) {
    double[][] values = new double[rows][];
    Arrays.setAll(
        values, row -> Arrays.copyOfRange(y, at + row * columns, at + (row + 1) * columns));
    return MatrixUtils.createRealMatrix(values);
  }

  private static double energy(Dynamics dynamics) {
    return dynamics.energy(1) + dynamics.energy(2);
  }
}
