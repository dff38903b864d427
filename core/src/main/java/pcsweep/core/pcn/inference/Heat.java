package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.NOISE;
import static pcsweep.core.pcn.Parameters.NOISE_IN;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import pcsweep.core.Tape;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.NoiseIn;

/**
 * Gives each free state √(2hT) N(0, 1) in a step of h, so that the states wander over exp(−E/T).
 */
public final class Heat {
  private final Noise noise;
  private final double temperature;
  private final boolean averaged;

  /** The last two draws of each layer, the later first. */
  private final Map<Layer, Matrix[]> draws = new HashMap<>();

  private Heat(Noise noise, double temperature, boolean averaged) {
    this.noise = noise;
    this.temperature = temperature;
    this.averaged = averaged;
  }

  /** T as it acts in training. */
  public static double trainingTemperature(Settings settings) {
    return settings.find(NOISE_IN).orElse(null) == NoiseIn.ALWAYS ? settings.get(NOISE) : 0;
  }

  /**
   * A fresh draw in each step, as in Monte Carlo predictive coding (Oliviers, Bogacz and Meulemans
   * 2024).
   */
  static Optional<Heat> inTraining(Settings settings, int rows) {
    double temperature = trainingTemperature(settings);
    return temperature == 0
        ? Optional.empty()
        : Optional.of(
            new Heat(
                new Noise(settings.get(Model.SEED), "training noise", 0, rows),
                temperature,
                /* averaged= */ false));
  }

  /**
   * Each step takes the mean of its own draw and the last (Leimkuhler and Matthews 2013). With
   * fresh draws a long step would inflate the variance; this way a Gaussian's is exact at any
   * stable step.
   */
  public static Heat forSampling(Noise noise, double temperature) {
    return new Heat(noise, temperature, /* averaged= */ true);
  }

  /** For training, which keeps no draw from one step to the next. */
  void transfer(Tape tape) {
    noise.transfer(tape);
  }

  void shake(Layer layer, double h) {
    Matrix[] last =
        draws.computeIfAbsent(
            layer, first -> new Matrix[] {first.error().blank(), first.error().blank()});
    double deviation = Math.sqrt(2 * h * temperature);
    Matrix fresh = last[1];
    last[1] = last[0];
    last[0] = fresh;
    noise.fill(fresh);
    layer.push(averaged ? deviation / 2 : deviation, fresh);
    if (averaged) {
      layer.push(deviation / 2, last[1]);
    }
  }
}
