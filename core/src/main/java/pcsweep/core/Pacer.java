package pcsweep.core;

/** Lets the caller follow a training, and pause it. */
public interface Pacer extends Cancellation {
  /**
   * Called many times a second, wherever the training could pause.
   *
   * @param done the share of the training that is done
   * @return whether to pause here
   */
  boolean pausesAt(double done);

  /** Whether a longer run may go on from this one's end, so that a snapshot of that is wanted. */
  boolean wantsEnd();

  /** One that never pauses. */
  static Pacer of(Cancellation cancellation) {
    return new Pacer() {
      @Override
      public void check() {
        cancellation.check();
      }

      @Override
      public boolean pausesAt(double done) {
        return false;
      }

      @Override
      public boolean wantsEnd() {
        return false;
      }
    };
  }
}
