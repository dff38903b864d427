package pcsweep.core.model;

/**
 * Rough needs of one run on one core, to order and pack runs, and to refuse those too large.
 *
 * @param bytes of memory
 * @param weightBytes of its weights as they are stored
 * @param snapshotBytes of a snapshot of its training
 */
public record Cost(
    double trainSeconds, double evaluateSeconds, long bytes, long weightBytes, long snapshotBytes) {
  /** Of a model that takes no snapshots. */
  public Cost(double trainSeconds, double evaluateSeconds, long bytes, long weightBytes) {
    this(trainSeconds, evaluateSeconds, bytes, weightBytes, 0);
  }
}
