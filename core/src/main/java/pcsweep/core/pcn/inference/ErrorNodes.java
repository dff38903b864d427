package pcsweep.core.pcn.inference;

import pcsweep.core.linalg.Matrix;

/** The nodes that hold how far a layer is from one prediction of it. */
public interface ErrorNodes {
  /** ε, in multiples of {@link #errorUnit}. */
  Matrix error();

  default double errorUnit() {
    return 1;
  }

  /** About how large {@link #error} is when a hold ends; a power of two. */
  default double errorSize() {
    return 1;
  }

  /** ε ← ofError · ε + ofMismatch · (x − prediction). */
  void blendError(double ofError, double ofMismatch);
}
