package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.NU;

import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.network.Network;

/**
 * Inference by whole passes up and down the network, in which the class's error is always at rest.
 */
abstract class PassInference implements Inference {
  final Layers layers;
  final StepRule stepRule;
  final Matrix targets;
  final double nu;

  PassInference(Network network, Settings settings, int rows) {
    layers = new Layers(network, rows);
    stepRule = new StepRule(settings, layers.top());
    targets = network.engine().zeros(rows, network.architecture().classes());
    nu = settings.get(NU);
  }

  @Override
  public final Layers layers() {
    return layers;
  }

  @Override
  public double energy(int layer) {
    return nu * layers.get(layer).error().sumOfSquares() / (2 * targets.rows());
  }

  final Matrix classError() {
    return layers.get(layers.top()).error();
  }
}
