package pcsweep.core.data;

/** What is done to scaled features on their way in, and undone on generated samples. */
public enum Preprocess {
  NONE,
  CENTER,
  /** Centering, then ZCA. */
  WHITEN
}
