package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.TARGET_SCALE;

import java.util.function.DoubleSupplier;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.linalg.Kernels;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.States;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.network.Connection;
import pcsweep.core.pcn.network.Network;

/**
 * The norm of the connection into a Bernoulli input, as the energy feels it. A pixel with the
 * probability p has the curvature p (1 − p), and in an image most pixels are all but certain. The
 * connection's own bound cannot know that, and would ask for ten times the steps. So this measures
 * the stretch at some of the network's own samples, by power iteration.
 */
final class BernoulliGauge implements DoubleSupplier {
  private static final int SAMPLES = 32;
  private static final int ITERATIONS = 20;

  /** The length of the moves whose effect is measured. */
  private static final double NUDGE = 0.1;

  private final Network network;
  private final Settings settings;

  BernoulliGauge(Network network, Settings settings) {
    this.network = network;
    this.settings = settings;
  }

  @Override
  public double getAsDouble() {
    Noise noise = new Noise(0, "gauge", 0, SAMPLES);
    RealMatrix targets =
        Clamp.targets(network.architecture().classes(), 0, SAMPLES, settings.get(TARGET_SCALE));
    PassDown pass =
        new PassDown(network, targets, settings.get(NU), Heat.trainingTemperature(settings), noise);
    pass.advance(network.architecture().top());
    States x = pass.states(1);
    Matrix p = pass.states(0).values();
    Matrix curvature = p.copy();
    Kernels.blendSquares(curvature, 1, -1, p);

    Connection connection = network.architecture().topDown().connections().get(0);
    States nudged = new States(x.values().blank(), network.architecture().sigma(1));
    Matrix direction = x.values().blank();
    Matrix change = p.blank();
    noise.fill(direction);
    double length = Math.sqrt(direction.sumOfSquares());
    for (int i = 0; i < ITERATIONS && length > Float.MIN_NORMAL; i++) {
      nudged.values().setSum(1, x.values(), NUDGE / length, direction);
      nudged.activate();
      change.setZero();
      connection.addChange(x, nudged, 1 / NUDGE, change);
      Kernels.multiply(change, curvature);
      connection.adjoint(x, change, direction);
      length = Math.sqrt(direction.sumOfSquares());
    }
    return Math.sqrt(length);
  }
}
