package pcsweep.core.pcn.network;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.jspecify.annotations.Nullable;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Kernels;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Scratch;
import pcsweep.core.linalg.States;
import pcsweep.core.model.ForwardPass;
import pcsweep.core.model.Tensor;

/** up(x) = inner(x) + b. In an image, all pixels share each channel's bias. */
final class Biased extends Extension {
  private final Weights bias;
  private final Scratch repeated = new Scratch();
  private final Scratch nodeSums = new Scratch();
  private final Scratch channelSums = new Scratch();
  private @Nullable Matrix ones;

  Biased(Connection inner, String id, int channels) {
    super(inner);
    bias = Weights.bias(id, channels);
  }

  @Override
  public List<Weights> weights() {
    return Stream.concat(inner.weights().stream(), Stream.of(bias)).toList();
  }

  @Override
  public void predict(States source, Matrix prediction) {
    inner.predict(source, prediction);
    Matrix row = repeated.shaped(prediction.engine(), 1, targets());
    for (int node = 0; node < targets(); node += bias.columns()) {
      Kernels.copyColumns(row, node, bias.forward(), 0, bias.columns());
    }
    Kernels.addToEachRow(prediction, row);
  }

  /** For the bias, the errors summed over the batch and the pixels. */
  @Override
  public void gradient(Weights of, States source, Matrix error, Gradient gradient) {
    if (!of.equals(bias)) {
      inner.gradient(of, source, error, gradient);
      return;
    }
    if (ones == null || ones.columns() != error.rows()) {
      ones = error.engine().copyOf(MatrixUtils.createRealMatrix(1, error.rows()).scalarAdd(1));
    }
    Matrix nodes = nodeSums.shaped(error.engine(), 1, targets());
    Matrix channels = channelSums.shapedLike(bias.forward());
    nodes.setProduct(ones, error);
    channels.setZero();
    for (int node = 0; node < targets() && !nodes.isKnownZero(); node += bias.columns()) {
      Kernels.addColumns(channels, 0, nodes, node, bias.columns());
    }
    gradient.set(channels);
  }

  @Override
  public void clamp(States source, int steps) {
    inner.clamp(source, steps);
  }

  @Override
  public void release() {
    inner.release();
  }

  @Override
  public double clampedCost(int rows, double steps) {
    return inner.clampedCost(rows, steps);
  }

  @Override
  public void addChange(States from, States to, double gain, Matrix sum) {
    inner.addChange(from, to, gain, sum);
  }

  @Override
  public Optional<List<ForwardPass.Step>> steps(
      Activation sigma, Function<Weights, Tensor> stored) {
    return inner
        .steps(sigma, stored)
        .map(steps -> join(steps, List.of(new ForwardPass.AddBias(stored.apply(bias)))));
  }
}
