package pcsweep.core.pcn;

/** Which ends of the network are clamped: the paper's α and β. */
enum Mode {
  /** Input and class. */
  TRAINING,
  /** The input. */
  DISCRIMINATIVE,
  /** The class. */
  GENERATIVE;

  int lowestFree() {
    return this == GENERATIVE ? 0 : 1;
  }

  int highestFree(int top) {
    return this == DISCRIMINATIVE ? top : top - 1;
  }
}
