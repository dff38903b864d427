package pcsweep.core.pcn.network;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Scratch;
import pcsweep.core.linalg.States;
import pcsweep.core.linalg.Transposer;
import pcsweep.core.model.ForwardPass;
import pcsweep.core.model.Tensor;

/** The paper's connection, from every node to every node: up(x) = σ(x) M. */
final class Dense implements Connection {
  private final Weights weights;

  private final Transposer transposer = new Transposer();
  private final Scratch activityChange = new Scratch();
  private @Nullable Deferral deferral;

  /** Takes weights with a row for each source and a column for each target. */
  Dense(Weights weights) {
    this.weights = weights;
  }

  @Override
  public int sources() {
    return weights.rows();
  }

  @Override
  public int targets() {
    return weights.columns();
  }

  @Override
  public List<Weights> weights() {
    return List.of(weights);
  }

  @Override
  public void predict(States source, Matrix prediction) {
    if (deferral != null && weights.isDeferred()) {
      deferral.predict(prediction);
    } else {
      prediction.setProduct(source.activity(), weights.forward());
    }
  }

  /** ε W ⊙ σ′(x). */
  @Override
  public void adjoint(States source, Matrix error, Matrix drive) {
    weights.feedBack(error, drive);
    source.multiplyBySlope(drive);
  }

  /** σ(x)ᵀ ε. A {@link Deferral} takes ε alone, and supplies the other factor itself. */
  @Override
  public void gradient(Weights of, States source, Matrix error, Gradient gradient) {
    if (weights.isDeferred()) {
      gradient.set(error);
    } else {
      gradient.setProduct(transposer.of(source.activity()), error);
    }
  }

  @Override
  public void clamp(States source, int steps) {
    int rows = source.activity().rows();
    if (clampedCost(rows, steps) < Connection.super.clampedCost(rows, steps)) {
      if (deferral == null || deferral.rows() != rows) {
        deferral = new Deferral(weights, rows);
      }
      deferral.begin(source.activity());
      weights.deferTo(deferral);
    }
  }

  @Override
  public void release() {
    weights.catchUp();
  }

  @Override
  public double clampedCost(int rows, double steps) {
    return Math.min(
        Deferral.cost(rows, sources(), targets(), steps),
        Connection.super.clampedCost(rows, steps));
  }

  @Override
  public DoubleSupplier normBound() {
    return weights.spectralNorm();
  }

  @Override
  public double cost() {
    return (double) sources() * targets();
  }

  /** (σ(to) − σ(from)) M. */
  @Override
  public void addChange(States from, States to, double gain, Matrix sum) {
    Matrix change = activityChange.shapedLike(to.activity());
    change.setSum(1, to.activity(), -1, from.activity());
    sum.blendProduct(1, gain, change, weights.forward());
  }

  @Override
  public Optional<List<ForwardPass.Step>> steps(
      Activation sigma, Function<Weights, Tensor> stored) {
    return Optional.of(
        List.of(new ForwardPass.Activate(sigma), new ForwardPass.Multiply(stored.apply(weights))));
  }
}
