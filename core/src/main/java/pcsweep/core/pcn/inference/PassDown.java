package pcsweep.core.pcn.inference;

import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.States;
import pcsweep.core.model.Trace;
import pcsweep.core.pcn.Settling;
import pcsweep.core.pcn.network.Network;

/**
 * Generation by one pass down the top-down connections. With noise it draws the style and each
 * hidden layer from exp(−E/T) of the top-down terms alone. The input is its prediction, with no
 * noise.
 */
public final class PassDown {
  private final Layers layers;
  private final Descent descent;
  private final Dynamics dynamics;
  private final Noise noise;

  /** Of a hidden layer about its prediction. */
  private final double deviation;

  /** The layer that the next step sets. */
  private int next;

  /** Holds the class, a row for each case, and draws the style. */
  public PassDown(Network network, RealMatrix targets, double nu, double temperature, Noise noise) {
    this.noise = noise;
    layers = new Layers(network, targets.getRowDimension());
    descent = layers.descent();
    dynamics = new Dynamics(layers, Clamp.GENERATIVE, nu, 0, Optional.empty());
    deviation = Math.sqrt(nu * temperature / descent.weight());
    next = layers.top() - 1;
    Clamp.GENERATIVE.start(layers, network.engine().copyOf(targets));
    descent
        .style()
        .ifPresent(
            style -> draw(style, style.error().blank(), Math.sqrt(temperature / descent.weight())));
  }

  /** Sets so many more layers, of the L that there are, and returns the input. */
  public Settling advance(long steps) {
    for (long step = 0; step < steps; step++, next--) {
      draw(layers.get(next), descent.expected(next), next == 0 ? 0 : deviation);
    }
    layers.weightsMoved();
    dynamics.restErrors();
    return layers.settling(layers.get(0));
  }

  /** Of each layer, for the first row. */
  public List<Trace.Reading> readings() {
    return layers.readings(dynamics::energy);
  }

  States states(int layer) {
    return layers.get(layer).states();
  }

  private void draw(Layer layer, Matrix mean, double spread) {
    Matrix values = mean.blank();
    if (spread > 0) {
      noise.fill(values);
    }
    values.setSum(1, mean, spread, values);
    layer.setStates(values);
  }
}
