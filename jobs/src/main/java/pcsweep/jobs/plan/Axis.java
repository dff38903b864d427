package pcsweep.jobs.plan;

import java.util.List;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;

/**
 * One dimension of a sweep.
 *
 * @param name a parameter's name, or the user's name for an axis of arms, or "sample"
 * @param parameters what its levels set
 */
public record Axis(String name, Kind kind, List<Parameter<?>> parameters, List<Level> levels) {
  public enum Kind {
    /** The values of one parameter. */
    VALUES,
    /** Named groups of values that move together. */
    ARMS,
    /** The points of a Sobol sequence, labelled 1, 2, 3 and so on. */
    SAMPLE
  }

  public record Level(String label, Settings settings) {}
}
