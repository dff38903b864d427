package pcsweep.core.pcn.network;

import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Transposer;

/**
 * The Hebbian steps of dense weights whose source is clamped, gathered so that the weights are
 * written once. Each step adds a multiple of Xᵀ ε, where X is the source's activity. So all along,
 *
 * <pre>M = kept · M₀ + Xᵀ A   and   X M = kept · X M₀ + (X Xᵀ) A</pre>
 *
 * where A is the decayed sum of the errors. A step then costs one product with the batch's Gram
 * matrix X Xᵀ, in place of two with the weights.
 */
final class Deferral {
  /** kept and A, for one matrix. */
  private static final class Change {
    final Matrix errors;
    double kept = 1;

    Change(Matrix zeros) {
      errors = zeros;
    }

    void blend(double keep, double gain, Matrix error) {
      kept *= keep;
      errors.setSum(keep, errors, gain, error);
    }

    void writeInto(Matrix weights, Matrix transposedActivity) {
      weights.blendProduct(kept, 1, transposedActivity, errors);
      errors.setZero();
      kept = 1;
    }
  }

  private final Weights weights;
  private final Transposer transposer = new Transposer();
  private final Matrix activity;
  private final Matrix gram;

  /** X M₀. */
  private final Matrix start;

  private final Change ofForward;
  private final Change ofMirror;

  /** For batches of so many rows. */
  Deferral(Weights weights, int rows) {
    this.weights = weights;
    activity = weights.forward().engine().zeros(rows, weights.rows());
    gram = activity.engine().zeros(rows, rows);
    start = activity.engine().zeros(rows, weights.columns());
    ofForward = new Change(start.blank());
    ofMirror = new Change(start.blank());
  }

  /** The multiply-adds for each row: the Gram matrix, X M₀, the steps, and writing M and W. */
  static double cost(double rows, double sources, double targets, double steps) {
    return rows * sources + steps * rows * targets + 3 * sources * targets;
  }

  int rows() {
    return gram.rows();
  }

  void begin(Matrix clamped) {
    activity.setScaled(1, clamped);
    gram.setProduct(activity, transposer.of(activity));
    start.setProduct(activity, weights.forward());
  }

  /** prediction = X M. */
  void predict(Matrix prediction) {
    prediction.setProduct(gram, ofForward.errors);
    prediction.setSum(1, prediction, ofForward.kept, start);
  }

  /** As {@link Weights#blend}, for the change Xᵀ ε. */
  void blend(double keepForward, double keepMirror, double gain, Matrix error) {
    ofForward.blend(keepForward, gain, error);
    if (!weights.isTied()) {
      ofMirror.blend(keepMirror, gain, error);
    }
  }

  void end() {
    ofForward.writeInto(weights.forward(), transposer.of(activity));
    if (!weights.isTied()) {
      ofMirror.writeInto(weights.mirror(), transposer.of(activity));
    }
  }
}
