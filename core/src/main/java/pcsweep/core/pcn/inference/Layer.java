package pcsweep.core.pcn.inference;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import pcsweep.core.Tape;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Scratch;
import pcsweep.core.linalg.States;
import pcsweep.core.pcn.network.Connection;

/**
 * The state nodes x and error nodes ε of one layer, for a batch.
 *
 * <p>After a brief hold, the error in the lowest layer is of the order of (dt/τ)^(2L−1): formed as
 * x − up(x below), it would be lost to rounding. So the state is kept as x = anchor + unit ·
 * deviation, where the anchor is the feed-forward pass or zero, and errors are counted in the same
 * unit. The methods take the equations' own coefficients, and only this class converts them.
 */
public final class Layer implements ErrorNodes {
  /** Past this, a change of activity is far below rounding, so the gain only has to be finite. */
  private static final double LARGEST_GAIN = 1e30;

  private final double unit;

  private final ErrorScale scale;

  private final States anchor;
  private final States moved;
  private final Matrix deviation;

  /** ε / unit. */
  private final Matrix error;

  /** (up(x below) − anchor) / unit. */
  private final Matrix prediction;

  /** adjoint(ε above), in the unit of the layer above. */
  private final Matrix drive;

  /** Whether the anchor is exactly what the anchor below predicts. */
  private boolean anchorIsPredicted;

  /** Cuts a move down to what is allowed; null if all is. */
  private @Nullable Consumer<Matrix> restriction;

  /** Under a restriction, the deviation before the move that is under way. */
  private final Scratch before = new Scratch();

  Layer(Matrix zeros, Activation sigma, double unit, ErrorScale scale) {
    this.unit = unit;
    this.scale = scale;
    anchor = new States(zeros, sigma);
    moved = new States(zeros.blank(), sigma);
    deviation = zeros.blank();
    error = zeros.blank();
    prediction = zeros.blank();
    drive = zeros.blank();
  }

  /** x and σ(x), to be read before the layer next moves. */
  public States states() {
    return deviation.isKnownZero() ? anchor : moved;
  }

  @Override
  public Matrix error() {
    return error;
  }

  @Override
  public double errorUnit() {
    return unit;
  }

  @Override
  public double errorSize() {
    return scale.endSize();
  }

  /** Where a start can be written, for {@link #restAtOrigin}. */
  Matrix origin() {
    return anchor.values();
  }

  /** x = what {@link #origin} holds, and ε = 0. */
  void restAtOrigin() {
    anchor.activate();
    deviation.setZero();
    error.setZero();
    anchorIsPredicted = false;
  }

  /** x = ε = 0. */
  void restAtZero() {
    origin().setZero();
    restAtOrigin();
  }

  /** x = up(x below) and ε = 0. The layer below must not have moved since it started. */
  void restAtPrediction(Connection connection, Layer below) {
    connection.predict(below.anchor, anchor.values());
    restAtOrigin();
    anchorIsPredicted = true;
  }

  /**
   * x = up(x below) + ν ε, with ε as it is. Neither this layer nor the one below may have moved
   * otherwise.
   */
  void followPrediction(Connection connection, Layer below, double nu) {
    connection.predict(below.anchor, anchor.values());
    anchor.values().setSum(1, anchor.values(), nu * unit, error);
    anchor.activate();
    anchorIsPredicted = false;
  }

  /** What is asked of x from above, in the unit of the layer above. */
  Matrix drive() {
    return drive;
  }

  /** x = values. */
  public void setStates(Matrix values) {
    deviation.setSum(1 / unit, values, -1 / unit, anchor.values());
    activate();
  }

  /** From now on each move goes through this, which changes it in place. */
  public void restrict(Consumer<Matrix> allowed) {
    restriction = allowed;
  }

  /** Notes that the weights or the start of the layer below have changed. */
  void doubtStart() {
    anchorIsPredicted = false;
  }

  /** Takes in up(x below), as up(anchor below) − anchor, plus what the move below adds to that. */
  void receivePrediction(Connection connection, Layer below) {
    double gain = Math.min(1 / unit, LARGEST_GAIN);
    if (anchorIsPredicted) {
      prediction.setZero();
    } else {
      connection.predict(below.anchor, prediction);
      prediction.setSum(gain, prediction, -gain, anchor.values());
    }
    if (!below.deviation.isKnownZero()) {
      connection.addChange(below.anchor, below.moved, gain, prediction);
    }
  }

  /** Takes in adjoint(ε above). */
  void receiveDrive(Connection connection, Layer above) {
    if (above.error.isKnownZero()) {
      drive.setZero();
    } else {
      connection.adjoint(states(), above.error, drive);
    }
  }

  @Override
  public void blendError(double ofError, double ofMismatch) {
    if (ofError == 0) {
      error.setZero();
    }
    error.setSum(ofError, error, ofMismatch, deviation, -ofMismatch, prediction);
  }

  /** Begins a move: x ← x + ofDrive · drive + ofError · ε + ofState · x. */
  void addToState(double ofDrive, double ofError, double ofState) {
    if (restriction != null) {
      before.shapedLike(deviation).setScaled(1, deviation);
    }
    deviation.setSum(1 + ofState, deviation, ofDrive / scale.ratio(), drive, ofError, error);
    if (ofState != 0) {
      deviation.setSum(1, deviation, ofState / unit, anchor.values());
    }
  }

  /** Adds to the move: x ← x + gain · force. */
  void push(double gain, Matrix force) {
    deviation.setSum(1, deviation, gain / unit, force);
  }

  /** Until this is called, {@link #states} may not be read. */
  void endMove() {
    if (restriction != null) {
      Matrix start = before.shapedLike(deviation);
      deviation.setSum(1, deviation, -1, start);
      restriction.accept(deviation);
      deviation.setSum(1, deviation, 1, start);
    }
    activate();
  }

  /** ‖x − prediction‖² over the batch. */
  double squaredMismatch() {
    return unit * unit * deviation.squaredDistance(prediction);
  }

  /** For a layer whose anchor is zero. */
  void transfer(Tape tape) {
    deviation.transfer(tape);
    error.transfer(tape);
    moved.values().transfer(tape);
    moved.activate();
  }

  private void activate() {
    if (!deviation.isKnownZero()) {
      moved.values().setSum(1, anchor.values(), unit, deviation);
      moved.activate();
    }
  }
}
