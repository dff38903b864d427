package pcsweep.core.pcn;

import org.apache.commons.math3.util.FastMath;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.pcn.Parameters.Rule;

/**
 * The learning of one link, from the activity below it and the error above it alone.
 *
 * <pre>
 * γ dM/dt = ε ⊗ σ(x) − λM M
 * γ dW/dt = σ(x) ⊗ ε − (λM / 2) W
 * </pre>
 *
 * <p>The rule reshapes the Hebbian term g, a mean over the batch. The decay is integrated exactly.
 */
abstract class Synapses {
  private static final double MOMENTUM = 0.9;

  /** Moments flush to zero before they could need more than this. */
  private static final double LARGEST_GAIN = 1e35;

  private final Network.Link link;
  private final double lambdaM;

  /** The reshaped Hebbian term, up to the factor that {@link #aim} returns. */
  final Matrix direction;

  private Synapses(Network.Link link, double lambdaM) {
    this.link = link;
    this.lambdaM = lambdaM;
    direction = link.forward().blank();
  }

  static Synapses of(Rule rule, Network.Link link, double lambdaM) {
    return switch (rule) {
      case HEBBIAN -> new Hebbian(link, lambdaM);
      case NORMALIZED -> new Normalized(link, lambdaM);
      case ADAM -> new Adam(link, lambdaM);
    };
  }

  /** Advances by {@code rate}, a time in units of γ. */
  final void step(double rate, Layer below, Layer above) {
    double gain = Math.min(rate * aim(below.activity(), above), LARGEST_GAIN);
    link.forward().setSum(FastMath.exp(-rate * lambdaM), link.forward(), gain, direction);
    if (!link.isTied()) {
      link.mirror().setSum(FastMath.exp(-rate * lambdaM / 2), link.mirror(), gain, direction);
    }
  }

  /** Sets the direction, and returns the factor that makes it the rule's term. */
  abstract double aim(Matrix activity, Layer above);

  /** The weight that a running mean, which starts at zero, has given to real values so far. */
  private static double warmed(double warmth, double keep) {
    return keep * warmth + (1 - keep);
  }

  /** g itself. The only rule that needs the error's unit; in the others it cancels. */
  private static final class Hebbian extends Synapses {
    Hebbian(Network.Link link, double lambdaM) {
      super(link, lambdaM);
    }

    @Override
    double aim(Matrix activity, Layer above) {
      direction.setProduct(activity.transposed(), above.error);
      return above.unit / activity.rows();
    }
  }

  /** Momentum over the layer's RMS of g. One gain keeps the weights in the span of the data. */
  private static final class Normalized extends Synapses {
    private static final double MEMORY = 0.99;

    private double meanSquare;
    private double warmth;

    Normalized(Network.Link link, double lambdaM) {
      super(link, lambdaM);
    }

    @Override
    double aim(Matrix activity, Layer above) {
      double rows = activity.rows();
      double squares =
          direction.blendMeasuredProduct(
              MOMENTUM, (1 - MOMENTUM) / rows, activity.transposed(), above.error);
      double count = (double) direction.rows() * direction.columns();
      meanSquare = MEMORY * meanSquare + (1 - MEMORY) * squares / (rows * rows * count);
      warmth = warmed(warmth, MEMORY);
      return meanSquare == 0 ? 0 : 1 / Math.sqrt(meanSquare / warmth);
    }
  }

  /** Kingma and Ba's rule, with no epsilon: where the second moment is zero, so is the update. */
  private static final class Adam extends Synapses {
    private static final double MEMORY = 0.999;

    private final Matrix mean = direction.blank();
    private final Matrix meanSquare = direction.blank();
    private double meanWarmth;
    private double squareWarmth;

    Adam(Network.Link link, double lambdaM) {
      super(link, lambdaM);
    }

    @Override
    double aim(Matrix activity, Layer above) {
      direction.blendProduct(0, 1.0 / activity.rows(), activity.transposed(), above.error);
      mean.setSum(MOMENTUM, mean, 1 - MOMENTUM, direction);
      meanSquare.blendSquares(MEMORY, 1 - MEMORY, direction);
      direction.setOverRoot(mean, meanSquare);
      meanWarmth = warmed(meanWarmth, MOMENTUM);
      squareWarmth = warmed(squareWarmth, MEMORY);
      return Math.sqrt(squareWarmth) / meanWarmth;
    }
  }
}
