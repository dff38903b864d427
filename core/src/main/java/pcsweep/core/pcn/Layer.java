package pcsweep.core.pcn;

import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Matrix;

/**
 * The state and error nodes of one layer, for a batch.
 *
 * <p>After a brief hold, the error in the lowest layer is of the order of (dt/τ)^(2L−1): formed as
 * x − Mσ(x), it would be lost to rounding. So the state is kept as x = anchor + unit · deviation,
 * where the anchor is the feed-forward pass or zero, and errors are counted in the same unit.
 */
final class Layer {
  final Activation sigma;
  final double unit;

  final Matrix anchor;
  final Matrix deviation;

  /** ε / unit. */
  final Matrix error;

  /** (M σ(x below) − anchor) / unit. */
  final Matrix prediction;

  /** W ε above ⊙ σ′(x), in the unit of the layer above. */
  final Matrix drive;

  /** σ(anchor). */
  final Matrix anchorActivity;

  /** σ(x) − σ(anchor). */
  final Matrix activityChange;

  private final Matrix activity;

  Layer(Matrix anchor, Activation sigma, double unit) {
    this.sigma = sigma;
    this.unit = unit;
    this.anchor = anchor;
    deviation = anchor.blank();
    error = anchor.blank();
    prediction = anchor.blank();
    drive = anchor.blank();
    anchorActivity = sigma == Activation.LINEAR ? anchor : anchor.blank();
    activityChange = anchor.blank();
    activity = anchor.blank();
  }

  /** σ(x). */
  Matrix activity() {
    return deviation.isKnownZero() ? anchorActivity : activity;
  }

  /** Sets x to the anchor, as it now stands, and ε to zero. */
  void restAtAnchor() {
    anchorActivity.setActivation(sigma, anchor);
    deviation.setZero();
    activityChange.setZero();
    error.setZero();
  }

  /** Brings σ(x) up to date with the deviation. */
  void activate() {
    if (!deviation.isKnownZero()) {
      activity.setSum(1, anchor, unit, deviation);
      activity.setActivation(sigma, activity);
      activityChange.setSum(1, activity, -1, anchorActivity);
    }
  }

  /** A new matrix that holds x. */
  Matrix state() {
    Matrix state = anchor.blank();
    state.setSum(1, anchor, unit, deviation);
    return state;
  }
}
