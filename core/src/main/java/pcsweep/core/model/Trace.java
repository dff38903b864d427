package pcsweep.core.model;

import java.util.List;
import java.util.Locale;

/**
 * How a network's layers move, step by step.
 *
 * @param film the generated sample at some of its steps, each named by its step
 */
public record Trace(List<Step> steps, List<Tensor> film) {
  /** What is clamped: both ends, the input, or the class. */
  public enum Mode {
    TRAINING,
    CLASSIFICATION,
    GENERATION;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The network after a step; the start is step 0.
   *
   * @param time in units of τ; NaN in a pass, which takes none
   * @param layers from the input to the class
   */
  public record Step(Mode mode, long step, double time, List<Reading> layers) {}

  /**
   * One layer's norms, and its part of the energy.
   *
   * @param error against the prediction from below; NaN if there is none
   * @param topDownError against the prediction from above; NaN if there is none
   */
  public record Reading(double state, double error, double topDownError, double energy) {}
}
