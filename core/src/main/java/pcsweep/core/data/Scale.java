package pcsweep.core.data;

/** How features in any units are brought to a size near 1. */
public enum Scale {
  /** {@link #PIXELS} for images, else {@link #STANDARD}. */
  AUTO,
  /** Divided by the largest training value. */
  PIXELS,
  /** Each to mean 0 and variance 1, with one more input, a constant 1, in place of biases. */
  STANDARD,
  NONE;

  public Scale resolve(Dataset data) {
    if (this != AUTO) {
      return this;
    }
    return data.isImages() ? PIXELS : STANDARD;
  }

  /** The size of the input layer for this data. */
  public int inputs(Dataset data) {
    return data.features() + (resolve(data) == STANDARD ? 1 : 0);
  }
}
