package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.BLACKOUT;
import static pcsweep.core.pcn.Parameters.GAMMA;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.LAMBDA_M;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.PLASTICITY;
import static pcsweep.core.pcn.Parameters.RULE;
import static pcsweep.core.pcn.Parameters.START;
import static pcsweep.core.pcn.Parameters.STATE_DECAY;
import static pcsweep.core.pcn.Parameters.TAU;

import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Plasticity;
import pcsweep.core.pcn.Parameters.Start;
import pcsweep.core.pcn.Parameters.StateDecay;

/** Training mode: holds one batch after another, clamped at both ends, while the weights learn. */
final class Learner {
  /** The growth of the energy, over its first value, that counts as running away. */
  private static final double RUNAWAY = 1e8;

  private final Dynamics dynamics;
  private final Synapses[] synapses;
  private final Stiffness stiffness;
  private final StepRule stepRule;
  private final Runnable checkpoint;
  private final Start start;
  private final boolean continuous;
  private final double hold;
  private final double tau;
  private final double gamma;
  private final double blackout;
  private final double lambdaX;

  private double energyLimit = Double.NaN;
  private int mostSteps;

  Learner(Network network, Settings settings, Runnable checkpoint) {
    this.checkpoint = checkpoint;
    start = settings.get(START);
    continuous = settings.get(PLASTICITY) == Plasticity.CONTINUOUS;
    hold = settings.get(HOLD);
    tau = settings.get(TAU);
    gamma = settings.get(GAMMA);
    blackout = continuous ? settings.get(BLACKOUT) : 0;
    lambdaX = stateDecay(settings);
    stepRule = new StepRule(settings);
    stiffness = new Stiffness(network, Mode.TRAINING);
    int rows = Math.toIntExact(settings.get(BATCH));
    dynamics = new Dynamics(network, rows, settings.get(NU), attenuation(network.top()));
    synapses = new Synapses[network.top()];
    for (int i = 0; i < synapses.length; i++) {
      synapses[i] = Synapses.of(settings.get(RULE), network.link(i), settings.get(LAMBDA_M));
    }
  }

  /** λx as it acts in training. */
  static double stateDecay(Settings settings) {
    boolean always = settings.find(STATE_DECAY).orElse(null) == StateDecay.ALWAYS;
    return always ? settings.get(LAMBDA_X) : 0;
  }

  /** Where the caller writes the next batch. */
  Matrix input() {
    return dynamics.input();
  }

  /** The most steps that a hold has taken. */
  int mostSteps() {
    return mostSteps;
  }

  /**
   * Holds the batch in {@link #input}.
   *
   * @param gain scales 1/γ
   * @return the energy at the end of the hold
   */
  double present(Matrix targets, double gain) throws Divergence {
    switch (start) {
      case FEEDFORWARD -> dynamics.startFeedforward();
      case CARRY -> dynamics.startFromLast();
      case ZERO -> dynamics.startFromZero();
    }
    dynamics.setTop(targets);
    int steps = stepRule.steps(stiffness.next(), stepRule.needsInputPower() ? inputPower() : 0);
    mostSteps = Math.max(mostSteps, steps);
    double dt = hold / steps;
    long firstLearning = Math.min(steps - 1, continuous ? Math.round(blackout / dt) : steps);
    double energy = 0;
    for (int step = 0; step < steps; step++) {
      checkpoint.run();
      boolean last = step == steps - 1;
      dynamics.stepErrors(dt / tau);
      if (last) {
        energy = dynamics.energy();
      }
      if (step >= firstLearning) {
        stepWeights(gain * (continuous ? dt : hold) / gamma);
      }
      if (!last || start == Start.CARRY) {
        dynamics.stepStates(dt / tau, Mode.TRAINING, lambdaX);
      }
    }
    return bounded(energy, targets);
  }

  private void stepWeights(double rate) {
    for (int i = 0; i < synapses.length; i++) {
      synapses[i].step(rate, dynamics.layer(i), dynamics.layer(i + 1));
    }
    dynamics.weightsMoved();
  }

  private double inputPower() {
    return dynamics.layer(0).activity().sumOfSquares() / input().rows();
  }

  /**
   * About how much weaker the error is in each lower layer, if the class is its only source. Other
   * starts, state decay and weights that move during the hold all disturb each layer directly.
   */
  private double attenuation(int top) {
    double taus = hold / tau / top;
    return start == Start.FEEDFORWARD && !continuous && lambdaX == 0 ? Math.min(1, taus * taus) : 1;
  }

  private double bounded(double energy, Matrix targets) throws Divergence {
    if (Double.isNaN(energyLimit)) {
      energyLimit = RUNAWAY * Math.max(energy, targets.sumOfSquares() / targets.rows());
    }
    if (!(energy < energyLimit)) {
      throw new Divergence("the energy ran away");
    }
    return energy;
  }
}
