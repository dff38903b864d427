package pcsweep.core.pcn.learning;

import pcsweep.core.Tape;
import pcsweep.core.linalg.Kernels;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.pcn.Parameters.Rule;
import pcsweep.core.pcn.inference.Equations;
import pcsweep.core.pcn.inference.ErrorNodes;
import pcsweep.core.pcn.inference.Layers.Term;
import pcsweep.core.pcn.network.Connection;
import pcsweep.core.pcn.network.Gradient;
import pcsweep.core.pcn.network.Weights;

/**
 * The learning of one of a connection's weights, from the states at its source and the error at its
 * target alone. The rule reshapes the Hebbian term g, a mean over the batch, for {@link
 * Equations#stepWeights}.
 */
public abstract class Synapses {
  private static final double MOMENTUM = 0.9;

  /** Moments flush to zero before they could need more than this. */
  private static final double LARGEST_GAIN = 1e35;

  private final Connection connection;
  private final Weights weights;
  private final Gradient gradient = new Gradient();

  /** The reshaped Hebbian term, up to the factor that {@link #aim} returns. */
  Matrix direction;

  private double factor;

  private Synapses(Connection connection, Weights weights) {
    this.connection = connection;
    this.weights = weights;
    direction = weights.forward().blank();
  }

  /** For each of the connection's weights. */
  public static Synapses[] of(Rule rule, Connection connection) {
    return connection.weights().stream()
        .<Synapses>map(
            weights ->
                switch (rule) {
                  case HEBBIAN -> new Hebbian(connection, weights);
                  case NORMALIZED -> new Normalized(connection, weights);
                  case ADAM -> new Adam(connection, weights);
                })
        .toArray(Synapses[]::new);
  }

  /**
   * Advances all of a connection's weights by {@code rate}, a time in units of γ. None moves before
   * each has its gradient, which may depend on the others.
   */
  public static void step(Synapses[] all, double rate, double lambdaM, Term term) {
    ErrorNodes target = term.target();
    for (Synapses some : all) {
      some.connection.gradient(some.weights, term.source().states(), target.error(), some.gradient);
      some.gradient.multiply(1 / target.errorSize());
      some.factor =
          some.aim(
              some.gradient,
              target.error().rows(),
              term.weight() * target.errorUnit() * target.errorSize());
    }
    for (Synapses some : all) {
      double decay = some.weights.isBias() ? 0 : lambdaM;
      Equations.stepWeights(
          some.weights, rate, decay, Math.min(rate * some.factor, LARGEST_GAIN), some.direction);
    }
  }

  /**
   * Sets the direction, and returns the factor that makes it the rule's term.
   *
   * @param sum g times the batch's rows, in multiples of the unit
   */
  abstract double aim(Gradient sum, double rows, double unit);

  /** The weights, and what the rule remembers. */
  void transfer(Tape tape) {
    weights.transfer(tape);
  }

  /** The weight that a running mean, which starts at zero, has given to real values so far. */
  private static double warmed(double warmth, double keep) {
    return keep * warmth + (1 - keep);
  }

  /** g itself. The only rule that needs the unit; in the others it cancels. */
  private static final class Hebbian extends Synapses {
    Hebbian(Connection connection, Weights weights) {
      super(connection, weights);
    }

    @Override
    double aim(Gradient sum, double rows, double unit) {
      direction = sum.value();
      return unit / rows;
    }
  }

  /**
   * Momentum over the RMS of g. All of a layer's weights share that divisor, so g keeps its
   * direction.
   */
  private static final class Normalized extends Synapses {
    private static final double MEMORY = 0.99;

    private double meanSquare;
    private double warmth;

    Normalized(Connection connection, Weights weights) {
      super(connection, weights);
    }

    @Override
    double aim(Gradient sum, double rows, double unit) {
      double squares = sum.blendMeasuredInto(direction, MOMENTUM, (1 - MOMENTUM) / rows);
      double count = (double) direction.rows() * direction.columns();
      meanSquare = MEMORY * meanSquare + (1 - MEMORY) * squares / (rows * rows * count);
      warmth = warmed(warmth, MEMORY);
      return meanSquare == 0 ? 0 : 1 / Math.sqrt(meanSquare / warmth);
    }

    @Override
    void transfer(Tape tape) {
      super.transfer(tape);
      direction.transfer(tape);
      meanSquare = tape.pass(meanSquare);
      warmth = tape.pass(warmth);
    }
  }

  /** Kingma and Ba's rule, with no epsilon: where the second moment is zero, so is the update. */
  private static final class Adam extends Synapses {
    private static final double MEMORY = 0.999;
    private static final int MAGNIFICATION_STEP = 24;
    private static final int MOST_MAGNIFICATION = 120;

    private final Matrix mean = direction.blank();
    private final Matrix meanSquare = direction.blank();
    private double meanWarmth;
    private double squareWarmth;

    /** The running mean of g², and the power of two by which the moments' g is magnified. */
    private double level;

    private int magnification;

    Adam(Connection connection, Weights weights) {
      super(connection, weights);
    }

    @Override
    double aim(Gradient sum, double rows, double unit) {
      double squares = sum.blendMeasuredInto(direction, 0, 1 / rows);
      magnify(squares / (rows * rows * direction.rows() * direction.columns()));
      mean.setSum(MOMENTUM, mean, 1 - MOMENTUM, direction);
      Kernels.blendSquares(meanSquare, MEMORY, 1 - MEMORY, direction);
      Kernels.divideByRoot(direction, mean, meanSquare);
      meanWarmth = warmed(meanWarmth, MOMENTUM);
      squareWarmth = warmed(squareWarmth, MEMORY);
      return Math.sqrt(squareWarmth) / meanWarmth;
    }

    @Override
    void transfer(Tape tape) {
      super.transfer(tape);
      mean.transfer(tape);
      meanSquare.transfer(tape);
      meanWarmth = tape.pass(meanWarmth);
      squareWarmth = tape.pass(squareWarmth);
      level = tape.pass(level);
      magnification = tape.pass(magnification);
    }

    /**
     * In a deep network g can be so small that float32 cannot hold its square. The rule does not
     * care for the size of g, so g and its moments are then counted in a smaller unit.
     */
    private void magnify(double meanSquareOfG) {
      level = MEMORY * level + (1 - MEMORY) * meanSquareOfG;
      int shortfall = level > 0 ? -Math.getExponent(level) / 2 : 0;
      int wanted =
          Math.max(
              0, Math.min(MOST_MAGNIFICATION, shortfall / MAGNIFICATION_STEP * MAGNIFICATION_STEP));
      double change = Math.scalb(1.0, wanted - magnification);
      magnification = wanted;
      mean.setScaled(change, mean);
      // Twice, since the square of the change may not fit a float.
      meanSquare.setScaled(change, meanSquare);
      meanSquare.setScaled(change, meanSquare);
      direction.setScaled(Math.scalb(1.0, magnification), direction);
    }
  }
}
