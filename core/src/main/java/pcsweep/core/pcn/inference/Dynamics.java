package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.STATE_DECAY;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.StateDecay;

/**
 * Moves the errors and the free states of a batch by the {@link Equations}. A step updates the
 * errors, then the weights if they learn, then the states with the new errors; in that order it can
 * be some twenty times longer than under simultaneous Euler. Steps h are in units of τ.
 */
public record Dynamics(Layers layers, Clamp clamp, double nu, double lambdaX, Optional<Heat> heat) {
  /** λx as it acts in training and in classification. */
  public static double usualStateDecay(Settings settings) {
    boolean always = settings.find(STATE_DECAY).orElse(null) == StateDecay.ALWAYS;
    return always ? settings.get(LAMBDA_X) : 0;
  }

  public void stepErrors(double h) {
    for (int i = 1; i <= layers.predictedFromBelow(); i++) {
      Equations.stepError(layers.predicted(i), h, nu);
    }
    for (int i = 0; i < layers.descent().size(); i++) {
      Equations.stepError(layers.descent().compared(i), h, nu);
    }
  }

  /** Puts every error at its equilibrium, so that a step of the states descends the energy. */
  public void restErrors() {
    for (int i = 1; i <= layers.predictedFromBelow(); i++) {
      Equations.restError(layers.predicted(i), nu);
    }
    for (int i = 0; i < layers.descent().size(); i++) {
      Equations.restError(layers.descent().compared(i), nu);
    }
  }

  public void stepStates(double h) {
    Descent descent = layers.descent();
    for (int i = clamp.lowestFree(); i <= clamp.highestFree(layers); i++) {
      move(layers.driven(i), descent.size() > 0 ? descent.force(i) : null, h);
    }
    if (descent.style().isPresent()) {
      Layer style = descent.style().get();
      descent.somethingMoved();
      move(style, descent.forceOnStyle(style), h);
    }
  }

  /**
   * One layer's part of the energy, for the mean row: β ‖x − up‖² / 2ν + α ‖x − down‖² / 2ν. The
   * class's part includes α ‖style‖² / 2.
   */
  public double energy(int i) {
    Descent descent = layers.descent();
    double sum = 0;
    if (i >= 1 && i <= layers.predictedFromBelow()) {
      sum += layers.bottomUp() * layers.predicted(i).squaredMismatch() / (2 * nu);
    }
    if (i < descent.size()) {
      sum += descent.weight() * descent.compared(i).surprise(layers.get(i).states().values()) / nu;
    } else if (descent.style().isPresent()) {
      sum += descent.weight() * descent.style().get().states().values().sumOfSquares() / 2;
    }
    return sum / layers.input().rows();
  }

  private void move(Layer layer, @Nullable Matrix topDownForce, double h) {
    Equations.stepState(layer, h, layers.bottomUp(), lambdaX);
    if (topDownForce != null) {
      layer.push(h * layers.descent().weight(), topDownForce);
    }
    if (heat.isPresent() && !layers.descent().holdsProbabilities(layer)) {
      heat.get().shake(layer, h);
    }
    layer.endMove();
  }
}
