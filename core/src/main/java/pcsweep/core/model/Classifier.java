package pcsweep.core.model;

import java.util.List;

/** A {@link Fit} that can name the class of an input. */
public interface Classifier extends Fit {
  /**
   * The label of each row, which is in the training data's own units.
   *
   * @throws pcsweep.core.BadInputException if a row's width is not the training data's
   */
  List<String> classify(float[][] rows);
}
