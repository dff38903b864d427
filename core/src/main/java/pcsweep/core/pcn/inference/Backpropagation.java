package pcsweep.core.pcn.inference;

import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.network.Network;

/** The control: no state moves, and each error is the adjoint of the one above. */
final class Backpropagation extends PassInference {

  Backpropagation(Network network, Settings settings, int rows) {
    super(network, settings, rows);
  }

  @Override
  public int begin(Matrix batchTargets) {
    targets.setScaled(1, batchTargets);
    layers.startFromLast();
    return stepRule.stepsAt(0, stepRule.inputPower(layers));
  }

  @Override
  public void findErrors(double h) {
    layers.startFeedforward();
    layers.restClassError(targets, nu);
    for (int i = layers.top() - 1; i >= 1; i--) {
      Layer layer = layers.get(i);
      layers.connection(i).adjoint(layer.states(), layers.get(i + 1).error(), layer.error());
    }
  }

  /** Only the class is mispredicted. */
  @Override
  public double energy(int layer) {
    return layer == layers.top() ? super.energy(layer) : 0;
  }
}
