package pcsweep.jobs.plan;

import java.util.List;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;

/**
 * One dimension of a sweep.
 *
 * @param name a parameter's name, or the user's name for an axis of arms, or {@link #NUMBERED}
 * @param parameters what its levels set
 */
public record Axis(String name, Kind kind, List<Parameter<?>> parameters, List<Level> levels) {
  /** The name of the axis whose levels are the numbered points of a sample or a search. */
  public static final String NUMBERED = "sample";

  public enum Kind {
    /** The values of one parameter. */
    VALUES,
    /** Named groups of values that move together. */
    ARMS,
    /** The points of a Sobol sequence, labelled 1, 2, 3 and so on. */
    SAMPLE,
    /**
     * The proposals of a search, labelled likewise. Sobol points stand in for them in checks and
     * estimates.
     */
    SEARCH
  }

  public record Level(String label, Settings settings) {}
}
