package pcsweep.core.pcn.network;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.States;
import pcsweep.core.model.ForwardPass;
import pcsweep.core.model.Tensor;

/**
 * Predicts a layer from the states x of a neighbour, its source. The comments say up(x) and below,
 * and hold for a top-down connection too. The equations know a connection by these methods alone.
 * Matrices have a row for each row of the batch, and the size of the batch may differ from call to
 * call. A connection serves one thread.
 */
public interface Connection {
  /** The nodes of its source. */
  int sources();

  /** The nodes of the layer that it predicts. */
  int targets();

  /** What it learns. The {@link Network} draws, stores and restores their values. */
  List<Weights> weights();

  /** prediction = up(x). */
  void predict(States source, Matrix prediction);

  /**
   * drive = ε · ∂up/∂x: what the errors above ask of x. The weights' {@linkplain Weights#mirror
   * mirror} stands in for them, so this is the exact adjoint only under tied feedback.
   */
  void adjoint(States source, Matrix error, Matrix drive);

  /** The Hebbian term ε · ∂up/∂M of one of its {@link #weights}, summed over the batch. */
  void gradient(Weights of, States source, Matrix error, Gradient gradient);

  /**
   * A new gauge of the most that the prediction or the adjoint can stretch a change, as the weights
   * stand when it is read. The time step follows it, so too low a reading makes the steps unstable.
   */
  DoubleSupplier normBound();

  /** The multiply-adds of predicting one row, by which runs are planned. */
  double cost();

  /**
   * The same for predicting and learning, so many times over, from a {@linkplain #clamp clamped}
   * batch.
   */
  default double clampedCost(int rows, double steps) {
    return 2 * steps * cost();
  }

  /** sum = sum + gain · (up(to) − up(from)). A linear connection can do with one product. */
  default void addChange(States from, States to, double gain, Matrix sum) {
    Matrix before = sum.blank();
    Matrix change = sum.blank();
    predict(from, before);
    predict(to, change);
    change.setSum(1, change, -1, before);
    sum.setSum(1, sum, gain, change);
  }

  /**
   * Promises that until {@link #release}, the source stays as it is, the weights take so many steps
   * of the plain Hebbian rule, and nothing reads them but {@link #predict}. A connection may then
   * put off writing them.
   */
  default void clamp(States source, int steps) {}

  default void release() {}

  /**
   * The prediction as plain steps, which can be exported. Without them a network still classifies,
   * but needs its training data to do so.
   *
   * @param stored finds the values of its weights
   */
  default Optional<List<ForwardPass.Step>> steps(
      Activation sigma, Function<Weights, Tensor> stored) {
    return Optional.empty();
  }
}
