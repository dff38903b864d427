package pcsweep.core.pcn.inference;

import java.util.stream.IntStream;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.network.Network;

/**
 * ePC (Goemaere et al. 2025). The hidden errors are the variables, x_i = up(x_{i−1}) + ν ε_i, and
 * each step descends the energy in them. A step is a pass down and a pass up, so every layer hears
 * of the class at once.
 */
final class ErrorSpace extends PassInference {
  /**
   * The first pass shows the curvature along the batch's own error, and other directions are
   * steeper.
   */
  private static final double CURVATURE_MARGIN = 4;

  /**
   * In a healthy deep network, a rare row can be a million times stiffer than the rest. A batch
   * gets the steps for this curvature or this many times its fewest, whichever is more. If it needs
   * more still, it ends its hold early.
   */
  private static final double MOST_CURVATURE = 4e4;

  private static final int MOST_REFINEMENT = 100;

  private final double lambdaX;
  private boolean drivesAreCurrent;
  private double shareOfHold;

  ErrorSpace(Network network, Settings settings, int rows) {
    super(network, settings, rows);
    lambdaX = Dynamics.usualStateDecay(settings);
  }

  @Override
  public int begin(Matrix batchTargets) {
    targets.setScaled(1, batchTargets);
    layers.startFeedforward();
    layers.restClassError(targets, nu);
    double decayGain = lambdaX > 0 ? decayGain() : 0;
    passDown(classError(), 0);
    drivesAreCurrent = lambdaX == 0;
    double stretch = growth(classError().sumOfSquares()) + nu * lambdaX * decayGain;
    double inputPower = stepRule.inputPower(layers);
    int needed = stepRule.stepsAt(1 + CURVATURE_MARGIN * stretch, inputPower);
    int steps =
        Math.min(
            needed,
            Math.max(
                stepRule.stepsAt(MOST_CURVATURE, inputPower), MOST_REFINEMENT * stepRule.fewest()));
    shareOfHold = (double) steps / needed;
    return steps;
  }

  /** ν ε ← ν ε − h ∂E/∂(ν ε) = ν ε + h (drive − ε). */
  @Override
  public void findErrors(double h) {
    if (!drivesAreCurrent) {
      passDown(classError(), lambdaX);
    }
    double rate = shareOfHold * h / nu;
    for (int i = 1; i < layers.top(); i++) {
      Layer layer = layers.get(i);
      layer.error().setSum(1 - rate, layer.error(), rate, layer.drive());
    }
    layers.passUp(nu);
    layers.restClassError(targets, nu);
    drivesAreCurrent = false;
  }

  /**
   * Each layer's drive is what the class's error, and the decay of the states from there up, ask of
   * it.
   */
  private void passDown(Matrix classError, double decay) {
    Matrix above = classError;
    for (int i = layers.top() - 1; i >= 1; i--) {
      Layer layer = layers.get(i);
      layers.connection(i).adjoint(layer.states(), above, layer.drive());
      if (decay > 0) {
        layer.drive().setSum(1, layer.drive(), -decay, layer.states().values());
      }
      above = layer.drive();
    }
  }

  /** How much the pull of a unit state decay grows on its way down, squared. */
  private double decayGain() {
    passDown(targets.blank(), 1);
    return growth(
        IntStream.range(1, layers.top())
            .mapToDouble(i -> layers.get(i).states().values().sumOfSquares())
            .sum());
  }

  /** The drives' sum of squares, over that of their cause. */
  private double growth(double cause) {
    double drives = 0;
    for (int i = 1; i < layers.top(); i++) {
      drives += layers.get(i).drive().sumOfSquares();
    }
    return cause == 0 ? 0 : drives / cause;
  }
}
