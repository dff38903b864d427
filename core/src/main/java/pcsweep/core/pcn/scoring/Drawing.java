package pcsweep.core.pcn.scoring;

import static pcsweep.core.pcn.Parameters.GENERATE_TAUS;
import static pcsweep.core.pcn.Parameters.GENERATION;
import static pcsweep.core.pcn.Parameters.GENERATION_NOISE;
import static pcsweep.core.pcn.Parameters.GENERATION_SCALE;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.NOISE;
import static pcsweep.core.pcn.Parameters.NU;
import static pcsweep.core.pcn.Parameters.TARGET_SCALE;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;

import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Encoder;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.GenerationKind;
import pcsweep.core.pcn.Settling;
import pcsweep.core.pcn.inference.Clamp;
import pcsweep.core.pcn.inference.Heat;
import pcsweep.core.pcn.inference.Noise;
import pcsweep.core.pcn.inference.PassDown;
import pcsweep.core.pcn.inference.Relaxation;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Network;

/**
 * Makes samples of classes: by a pass down, or by clamping the class and letting the rest settle.
 */
public final class Drawing {
  /** Samples settle apart from each other, and all at once they would need memory for classes². */
  public static final int ROWS_AT_ONCE = 240;

  /** Errors this many times their cause have run away. */
  private static final double RUNAWAY = 100;

  /**
   * Samples in scaled features: the first of each class, then the second of each, and so on.
   *
   * @param earlier the same before the last tenth of the time
   * @param residuals ‖ε‖ of each
   */
  public record Draws(double[][] samples, double[][] earlier, double[] residuals) {}

  private final Network network;
  private final Encoder encoder;
  private final Settings run;
  private final int classes;
  private final double height;
  private final double temperature;

  public Drawing(Network network, Encoder encoder, Settings run) {
    this.network = network;
    this.encoder = encoder;
    this.run = run;
    classes = network.architecture().classes();
    height = run.get(TARGET_SCALE) * run.get(GENERATION_SCALE);
    temperature = run.get(NOISE) * run.get(GENERATION_NOISE) * run.get(GENERATION_NOISE);
  }

  /** Whether these settings generate by a pass down. */
  public static boolean passes(Settings settings) {
    return settings.get(TOP_DOWN) > 0 && settings.get(GENERATION) == GenerationKind.PASS;
  }

  /** Whether two samples of a class can differ. */
  public boolean varies() {
    return temperature > 0;
  }

  /** So many samples of each class. */
  public Draws draw(int count, long seed, Cancellation cancellation) {
    int rows = Math.multiplyExact(count, classes);
    int distinct = varies() ? rows : classes;
    Draws draws = new Draws(new double[rows][], new double[rows][], new double[rows]);
    Optional<Relaxation.Course> course = passes(run) ? Optional.empty() : Optional.of(course());
    for (int from = 0; from < distinct; from += ROWS_AT_ONCE) {
      cancellation.check();
      int size = Math.min(ROWS_AT_ONCE, distinct - from);
      Draws some =
          course.isEmpty()
              ? pass(from, size, seed)
              : settle(course.get(), from, size, seed, cancellation);
      copy(some, draws, from, size);
    }
    for (int from = distinct; from < rows; from += classes) {
      copy(draws, draws, from, classes);
    }
    return draws;
  }

  Relaxation.Course course() {
    Clamp clamp = Clamp.GENERATIVE.withConstantInput(encoder.hasConstantInput());
    return varies()
        ? Relaxation.Course.noisy(network, clamp, run, run.get(LAMBDA_X), run.get(GENERATE_TAUS))
        : Relaxation.Course.of(network, clamp, run, run.get(LAMBDA_X), run.get(GENERATE_TAUS));
  }

  /** The start of the samples with the numbers from {@code from} on. */
  Relaxation relaxation(Relaxation.Course course, int from, int size, long seed) {
    Optional<Heat> heat =
        varies()
            ? Optional.of(Heat.forSampling(noise(from, size, seed), temperature))
            : Optional.empty();
    return new Relaxation(network, course, targets(from, size), heat);
  }

  PassDown passDown(int from, int size, long seed) {
    return new PassDown(
        network, targets(from, size), run.get(NU), temperature, noise(from, size, seed));
  }

  private Draws pass(int from, int size, long seed) {
    Settling end = passDown(from, size, seed).advance(network.architecture().top());
    end.requireFinite();
    double[][] samples = encoder.decode(end.states());
    return new Draws(samples, samples, end.residuals());
  }

  private Draws settle(
      Relaxation.Course course, int from, int size, long seed, Cancellation cancellation) {
    long lastTenth = Math.max(1, course.steps() / 10);
    Relaxation relaxation = relaxation(course, from, size, seed);
    Settling late = relaxation.advance(course.steps() - lastTenth, cancellation);
    Settling end = relaxation.advance(lastTenth, cancellation);
    end.requireErrorsBelow(RUNAWAY * cause() / Math.min(1, run.get(NU)));
    return new Draws(encoder.decode(end.states()), encoder.decode(late.states()), end.residuals());
  }

  /**
   * What gives rise to errors: the class, however low it is held the constant input, and the noise
   * in every node.
   */
  private double cause() {
    Architecture architecture = network.architecture();
    int nodes = IntStream.rangeClosed(0, architecture.top()).map(architecture::size).sum();
    double weakest =
        DoubleStream.of(architecture.bottomUp(), architecture.topDown().weight())
            .filter(weight -> weight > 0)
            .min()
            .orElseThrow();
    return (encoder.hasConstantInput() ? Math.max(1, height) : height)
        + Math.sqrt(nodes * temperature / weakest);
  }

  private RealMatrix targets(int from, int size) {
    return Clamp.targets(classes, from, size, height);
  }

  private static Noise noise(int from, int size, long seed) {
    return new Noise(seed, "samples", from, size);
  }

  private static void copy(Draws first, Draws into, int at, int size) {
    System.arraycopy(first.samples, 0, into.samples, at, size);
    System.arraycopy(first.earlier, 0, into.earlier, at, size);
    System.arraycopy(first.residuals, 0, into.residuals, at, size);
  }
}
