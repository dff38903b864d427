package pcsweep.core.pcn.inference;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.FastMath;
import pcsweep.core.Tape;
import pcsweep.core.model.Divergence;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Likelihood;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Connection;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.network.TopDown;

/**
 * ρ: the largest norm among the connections that leave a free layer. With top-down connections, it
 * is the value at which (1 + ρ)² = β (1 + ρ_up)² + α (1 + ρ_down)². It is measured at every batch
 * while it changes quickly, and ever less often while it does not.
 */
public final class Stiffness {
  /**
   * Networks that learn stay far below this. Past it, a shorter step only prolongs a divergence.
   */
  private static final int RUNAWAY_IN_TRAINING = 200;

  /** Without decay, the input's weights can reach a norm of 1,000 and still settle. */
  private static final int RUNAWAY_AT_REST = 5000;

  private static final int LONGEST_PAUSE = 32;
  private static final double NOTABLE_CHANGE = 0.05;

  private final Architecture architecture;
  private final List<DoubleSupplier> up;
  private final List<DoubleSupplier> down;
  private final double steepest;
  private final int limit;
  private double rho;
  private int pause = 1;
  private int due;

  public Stiffness(Network network, Clamp clamp, Settings settings) {
    architecture = network.architecture();
    up =
        architecture.connections().stream()
            .skip(clamp.lowestFree())
            .map(Connection::normBound)
            .toList();
    down =
        IntStream.range(0, architecture.topDown().connections().size())
            .mapToObj(i -> downTo(i, network, clamp, settings))
            .toList();
    steepest = Math.max(architecture.input().steepest(), architecture.hidden().steepest());
    limit = clamp.equals(Clamp.TRAINING) ? RUNAWAY_IN_TRAINING : RUNAWAY_AT_REST;
  }

  /** The value for the next batch. */
  public double next() {
    if (--due <= 0) {
      double last = rho;
      rho =
          Math.sqrt(
                  architecture.bottomUp() * curvature(up)
                      + architecture.topDown().weight() * curvature(down))
              - 1;
      if (!(rho < limit)) {
        throw new Divergence("a connection's norm passed " + limit);
      }
      boolean steady = rho - last < NOTABLE_CHANGE * (1 + last);
      pause = steady ? Math.min(2 * pause, LONGEST_PAUSE) : 1;
      due = pause;
    }
    return rho;
  }

  void transfer(Tape tape) {
    rho = tape.pass(rho);
    pause = tape.pass(pause);
    due = tape.pass(due);
  }

  /** The norm of what predicts layer i from the free nodes above it. */
  private static DoubleSupplier downTo(int i, Network network, Clamp clamp, Settings settings) {
    TopDown topDown = network.architecture().topDown();
    Connection connection = topDown.connections().get(i);
    if (i < network.architecture().top() - 1) {
      return i == 0 && topDown.likelihood() == Likelihood.BERNOULLI
          ? new BernoulliGauge(network, settings)
          : connection.normBound();
    }
    DoubleSupplier ofClass = clamp.top() ? () -> 0 : connection.normBound();
    DoubleSupplier ofStyle = topDown.style().map(Connection::normBound).orElse(() -> 0);
    return () -> FastMath.hypot(ofClass.getAsDouble(), ofStyle.getAsDouble());
  }

  /** (1 + the largest norm)². */
  private double curvature(List<DoubleSupplier> norms) {
    double largest = 0;
    for (DoubleSupplier norm : norms) {
      largest = Math.max(largest, steepest * norm.getAsDouble());
    }
    return (1 + largest) * (1 + largest);
  }
}
