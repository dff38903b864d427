package pcsweep.core.model;

import java.util.List;
import java.util.Optional;

/**
 * A trained network that can draw samples, fill gaps and show how it settles. Rows are in the
 * data's own units. Each method throws a {@link Divergence} if the network runs away.
 */
public interface Generator {
  /** Of one class. */
  int MOST_DRAWS = 10_000;

  /** Rows without gaps, and the class that the network gave each. */
  record Completed(float[][] rows, List<String> labels) {}

  /**
   * If all samples of a class are alike, a change of settings that would vary them, as key=value.
   */
  Optional<String> remedyForSameness();

  /**
   * So many samples of each class: the first of each, then the second of each, and so on. A seed
   * fixes them, and more of them begin with the same ones.
   */
  List<Sample> draw(int count, long seed);

  /** Fills each value that is NaN, and keeps the others. */
  Completed complete(float[][] rows);

  /** Follows one row and its class through training, classification and generation. */
  Trace trace(float[] row, String label);
}
