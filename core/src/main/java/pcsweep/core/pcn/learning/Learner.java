package pcsweep.core.pcn.learning;

import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.BLACKOUT;
import static pcsweep.core.pcn.Parameters.GAMMA;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.LAMBDA_M;
import static pcsweep.core.pcn.Parameters.PLASTICITY;
import static pcsweep.core.pcn.Parameters.RULE;
import static pcsweep.core.pcn.Parameters.TAU;

import java.util.List;
import java.util.stream.Stream;
import pcsweep.core.Cancellation;
import pcsweep.core.Tape;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Divergence;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Plasticity;
import pcsweep.core.pcn.Parameters.Rule;
import pcsweep.core.pcn.inference.Inference;
import pcsweep.core.pcn.inference.Layers;
import pcsweep.core.pcn.inference.Layers.Term;
import pcsweep.core.pcn.network.Network;

/** Training mode: holds one batch after another, clamped at both ends, while the weights learn. */
public final class Learner {
  /** The growth of the energy, over its first value, that counts as running away. */
  private static final double RUNAWAY = 1e8;

  private final Inference inference;
  private final Layers layers;

  private final List<Term> terms;

  /** Those of each term. */
  private final Synapses[][] synapses;

  private final Cancellation cancellation;
  private final boolean continuous;
  private final boolean hebbian;
  private final double hold;
  private final double tau;
  private final double gamma;
  private final double blackout;
  private final double lambdaM;
  private double energyLimit = Double.NaN;
  private int mostSteps;

  public Learner(Network network, Settings settings, Cancellation cancellation) {
    this.cancellation = cancellation;
    continuous = settings.get(PLASTICITY) == Plasticity.CONTINUOUS;
    hebbian = settings.get(RULE) == Rule.HEBBIAN;
    hold = settings.get(HOLD);
    tau = settings.get(TAU);
    gamma = settings.get(GAMMA);
    blackout = continuous ? settings.get(BLACKOUT) : 0;
    lambdaM = settings.get(LAMBDA_M);
    inference = Inference.of(network, settings, Math.toIntExact(settings.get(BATCH)));
    layers = inference.layers();
    terms = layers.terms();
    synapses =
        terms.stream()
            .map(term -> Synapses.of(settings.get(RULE), term.connection()))
            .toArray(Synapses[][]::new);
  }

  /** Where the caller writes the next batch. */
  public Matrix input() {
    return layers.input();
  }

  Layers layers() {
    return layers;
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
  public double present(Matrix targets, double gain) {
    int steps = inference.begin(targets);
    mostSteps = Math.max(mostSteps, steps);
    double dt = hold / steps;
    long firstLearning = Math.min(steps - 1, continuous ? Math.round(blackout / dt) : steps);
    double energy = 0;
    if (hebbian) {
      layers.clampInput(Math.toIntExact(steps - firstLearning));
    }
    for (int step = 0; step < steps; step++) {
      cancellation.check();
      boolean last = step == steps - 1;
      inference.findErrors(dt / tau);
      if (last) {
        energy = inference.energy();
      }
      if (step >= firstLearning) {
        stepWeights(gain * (continuous ? dt : hold) / gamma);
      }
      inference.endStep(dt / tau, last);
    }
    layers.releaseInput();
    return bounded(energy, targets);
  }

  void transfer(Tape tape) {
    inference.transfer(tape);
    Stream.of(synapses).flatMap(Stream::of).forEach(some -> some.transfer(tape));
    energyLimit = tape.pass(energyLimit);
    mostSteps = tape.pass(mostSteps);
  }

  private void stepWeights(double rate) {
    for (int i = 0; i < synapses.length; i++) {
      Synapses.step(synapses[i], rate, lambdaM, terms.get(i));
    }
    layers.weightsMoved();
  }

  private double bounded(double energy, Matrix targets) {
    if (Double.isNaN(energyLimit)) {
      energyLimit = RUNAWAY * Math.max(energy, targets.sumOfSquares() / targets.rows());
    }
    if (!(energy < energyLimit)) {
      throw new Divergence("the energy ran away");
    }
    return energy;
  }
}
