package pcsweep.core.vision;

/** A fit broke down. This is a property of the settings, and so a result rather than a failure. */
final class Divergence extends RuntimeException {
  Divergence(String cause) {
    super(cause);
  }
}
