package pcsweep.jobs.plan;

import java.util.Optional;
import pcsweep.core.data.Data;
import pcsweep.core.model.Settings;
import pcsweep.jobs.input.Source;

/**
 * One training and evaluation.
 *
 * @param settingId what runs that differ only in their seed have in common
 * @param settings a value for each of the model's parameters
 */
public record Run(String id, String settingId, Settings settings, Data data, Origin origin) {
  /**
   * How the user asked for a run. None of this is part of its identity.
   *
   * @param keepExamples empty if the sweep does not say
   */
  public record Origin(
      String preset,
      Source source,
      Optional<String> arm,
      boolean keepWeights,
      Optional<Boolean> keepExamples) {
    /** Whether real rows of the data may be stored and shown. */
    public boolean disclosesData() {
      return source.isBuiltIn() || keepExamples.orElse(false);
    }
  }
}
