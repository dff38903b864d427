package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.INFERENCE;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.START;

import pcsweep.core.Tape;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.InferenceKind;
import pcsweep.core.pcn.Parameters.Start;
import pcsweep.core.pcn.network.Network;

/**
 * Inference that moves the states: with the paper's error nodes, or down the gradient of the
 * energy, which is the same with every error at its equilibrium.
 */
final class StateSpace implements Inference {
  private final boolean errorsAtRest;
  private final Start start;
  private final StepRule stepRule;
  private final Stiffness stiffness;
  private final Layers layers;
  private final Dynamics dynamics;

  StateSpace(Network network, Settings settings, int rows) {
    int top = network.architecture().top();
    errorsAtRest = settings.get(INFERENCE) == InferenceKind.GRADIENT;
    start = settings.get(START);
    stepRule = new StepRule(settings, top);
    stiffness = new Stiffness(network, Clamp.TRAINING, settings);
    layers = new Layers(network, rows, ErrorScale.of(settings, top, stepRule.fewest()));
    dynamics =
        new Dynamics(
            layers,
            Clamp.TRAINING,
            settings.get(NU),
            Dynamics.usualStateDecay(settings),
            Heat.inTraining(settings, rows));
  }

  @Override
  public Layers layers() {
    return layers;
  }

  @Override
  public int begin(Matrix targets) {
    switch (start) {
      case FEEDFORWARD -> startFromPass(targets);
      case CARRY, PERSISTENT -> layers.startFromLast();
      case ZERO -> layers.startFromZero();
    }
    layers.setClass(targets);
    if (errorsAtRest) {
      dynamics.restErrors();
    }
    return stepRule.steps(stiffness.next(), stepRule.inputPower(layers));
  }

  @Override
  public void findErrors(double h) {
    if (errorsAtRest) {
      dynamics.stepStates(h);
      dynamics.restErrors();
    } else {
      dynamics.stepErrors(h);
    }
  }

  /** After the last step, only a next batch that carries the states would see them move. */
  @Override
  public void endStep(double h, boolean last) {
    if (!errorsAtRest && (!last || start == Start.CARRY || start == Start.PERSISTENT)) {
      dynamics.stepStates(h);
    }
  }

  @Override
  public double energy(int layer) {
    return dynamics.energy(layer);
  }

  @Override
  public void transfer(Tape tape) {
    stiffness.transfer(tape);
    dynamics.heat().ifPresent(heat -> heat.transfer(tape));
    if (start == Start.CARRY) {
      layers.transfer(tape);
    }
  }

  private void startFromPass(Matrix targets) {
    if (layers.predictedFromBelow() > 0) {
      layers.startFeedforward();
    } else {
      layers.startFromAbove(targets);
    }
  }
}
