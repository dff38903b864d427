package pcsweep.core.pcn.inference;

import static pcsweep.core.pcn.Parameters.NU;

import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.Cancellation;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Trace;
import pcsweep.core.pcn.Settling;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.network.TopDown;

/**
 * A network with fixed weights, left to run. It has the paper's error nodes unless there is noise.
 * Then the errors are at rest, since only so do the states follow exp(−E/T).
 */
public final class Relaxation {
  /**
   * What is clamped, the equations' constants, and how long to run: {@code steps} of {@code h} · τ.
   */
  public record Course(Clamp clamp, double nu, double lambdaX, double h, long steps) {
    /** For {@code taus} · τ, in steps that are stable for this network. */
    public static Course of(
        Network network, Clamp clamp, Settings settings, double lambdaX, double taus) {
      double nu = settings.get(NU);
      double h =
          StepRule.settling(
              new Stiffness(network, clamp, settings).next(), strongestDecay(network, lambdaX));
      return new Course(clamp, nu, lambdaX, h, Math.round(taus / h));
    }

    /** The same with noise, which needs shorter steps. */
    public static Course noisy(
        Network network, Clamp clamp, Settings settings, double lambdaX, double taus) {
      double nu = settings.get(NU);
      double h =
          StepRule.descending(
              new Stiffness(network, clamp, settings).next(), nu, strongestDecay(network, lambdaX));
      return new Course(clamp, nu, lambdaX, h, Math.round(taus / h));
    }

    /** The style's prior is a decay too. */
    private static double strongestDecay(Network network, double lambdaX) {
      TopDown down = network.architecture().topDown();
      return lambdaX + (down.style().isPresent() ? down.weight() : 0);
    }
  }

  private final Course course;
  private final Layers layers;
  private final Dynamics dynamics;

  /** From x = ε = 0. Takes the values of the clamped end, a row for each case. */
  public Relaxation(Network network, Course course, RealMatrix clamped, Optional<Heat> heat) {
    this(new Layers(network, clamped.getRowDimension()), course, heat);
    course.clamp.start(layers, network.engine().copyOf(clamped));
  }

  /** From where the layers stand. */
  public Relaxation(Layers layers, Course course, Optional<Heat> heat) {
    this.course = course;
    this.layers = layers;
    dynamics = new Dynamics(layers, course.clamp, course.nu, course.lambdaX, heat);
  }

  /** Where the network stands after so many more steps. */
  public Settling advance(long steps, Cancellation cancellation) {
    for (long step = 0; step < steps; step++) {
      cancellation.check();
      if (dynamics.heat().isPresent()) {
        dynamics.restErrors();
      } else {
        dynamics.stepErrors(course.h);
      }
      dynamics.stepStates(course.h);
    }
    return layers.settling(course.clamp.freeEnd(layers));
  }

  /** Of each layer, for the first row. */
  public List<Trace.Reading> readings() {
    return layers.readings(dynamics::energy);
  }
}
