package pcsweep.core.pcn;

/** A norm ran away. This is a property of the settings, and so a result rather than a failure. */
final class Divergence extends Exception {
  Divergence(String cause) {
    super(cause);
  }
}
