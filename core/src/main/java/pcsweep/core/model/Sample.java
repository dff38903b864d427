package pcsweep.core.model;

import java.io.Serializable;
import java.util.List;

/**
 * Something to look at, in the data's own units.
 *
 * @param kind what it is, such as a basis; samples of one kind are drawn together, on one scale
 * @param tensor whose name is the sample's label
 */
public record Sample(String kind, Tensor tensor, Measures measures) implements Serializable {
  /** The kind of a sample that stands for the class that its label names. */
  public static final String CLASS = "class";

  /** One of several samples of that class, whose mean is the {@link #CLASS} sample. */
  public static final String DRAWN = "drawn";

  /** A real row; the same with NaN where it was hidden; and what the model made of that. */
  public static final String ORIGINAL = "original";

  public static final String WITH_GAPS = "with gaps";
  public static final String COMPLETED = "completed";
  public static final List<String> OF_COMPLETION = List.of(ORIGINAL, WITH_GAPS, COMPLETED);

  /** A measure that the report draws, if a model declares it. */
  public static final Column<List<Double>> SOLUTION_SPACE =
      Column.reals(
          "solution_space",
          "for up to three features, the directions from the sample that leave the output as it is");

  public static Sample ofClass(Tensor tensor, Measures measures) {
    return new Sample(CLASS, tensor, measures);
  }
}
