package pcsweep.jobs.plan.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.SobolSequenceGenerator;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;

/** How much a run at a point is expected to gain, as a logarithm. */
final class Acquisition implements ToDoubleFunction<double[]> {
  private static final NormalDistribution NORMAL = new NormalDistribution(null, 0, 1);

  /** Of the Monte Carlo estimate for several objectives. */
  private static final int RAYS = 128;

  private final List<Surrogate> models = new ArrayList<>();
  private final Optional<GaussianProcess> success;
  private final ToDoubleFunction<double[]> gain;

  /**
   * Takes results of which at least one has not failed, and the points whose runs are under way.
   */
  Acquisition(
      Space space, List<Observation> results, List<double[]> pending, RandomGenerator random) {
    List<Observation> good = results.stream().filter(result -> !result.failed()).toList();
    List<double[]> known = good.stream().map(Observation::point).toList();
    List<double[]> spokenFor =
        Stream.concat(
                results.stream().filter(Observation::failed).map(Observation::point),
                pending.stream())
            .toList();
    int objectives = good.get(0).values().length;
    // With several objectives a point promises something if it might be good on any one.
    double pessimism = objectives > 1 ? 1 : GaussianProcess.USUAL_PESSIMISM;
    for (int i = 0; i < objectives; i++) {
      int objective = i;
      double[] values = good.stream().mapToDouble(result -> result.values()[objective]).toArray();
      models.add(Surrogate.of(space, known, values, spokenFor, pessimism));
    }
    success =
        good.size() == results.size()
            ? Optional.empty()
            : Optional.of(
                new GaussianProcess(
                    space,
                    results.stream().map(Observation::point).toList(),
                    results.stream().mapToDouble(result -> result.failed() ? -1 : 1).toArray(),
                    List.of(),
                    GaussianProcess.USUAL_PESSIMISM));
    // Expected values rather than observed ones, so that a lucky run sets no bar.
    List<Observation> expected =
        Stream.concat(known.stream(), pending.stream()).map(this::expected).toList();
    gain = models.size() == 1 ? improvement(expected) : volume(expected, random);
  }

  @Override
  public double applyAsDouble(double[] point) {
    double chance =
        success
            .map(process -> process.at(point))
            .map(belief -> NORMAL.cumulativeProbability(belief.mean() / belief.deviation()))
            .orElse(1.0);
    // Squared, since where runs fail nothing corrects the objective's hopeful guess.
    return gain.applyAsDouble(point) + 2 * FastMath.log(chance);
  }

  /** The shortest distance along a coordinate over which an objective changes. */
  double length(int coordinate) {
    return models.stream()
        .map(Surrogate::process)
        .mapToDouble(process -> process.length(coordinate))
        .min()
        .orElseThrow();
  }

  private Observation expected(double[] point) {
    return new Observation(
        point,
        IntStream.range(0, models.size())
            .mapToDouble(i -> models.get(i).unwarped(models.get(i).process().mean(point)))
            .toArray());
  }

  /**
   * Expected improvement, σ (φ(z) + z Φ(z)), in a form that still has a slope where it is tiny
   * (Ament et al. 2023).
   */
  private ToDoubleFunction<double[]> improvement(List<Observation> expected) {
    GaussianProcess process = models.get(0).process();
    double bar =
        expected.stream().mapToDouble(result -> process.mean(result.point())).max().orElseThrow();
    return point -> {
      GaussianProcess.Belief belief = process.at(point);
      double z = (belief.mean() - bar) / belief.deviation();
      return FastMath.log(belief.deviation())
          + (z > -6
              ? FastMath.log(NORMAL.density(z) + z * NORMAL.cumulativeProbability(z))
              : NORMAL.logDensity(z) - FastMath.log(z * z + 3));
    };
  }

  /**
   * The expected gain in the volume that the front encloses. That volume is the mean, over random
   * rays from a corner below the front, of how far the front reaches along the ray, to the power of
   * the number of objectives (Zhang and Golovin 2020).
   */
  private ToDoubleFunction<double[]> volume(List<Observation> expected, RandomGenerator random) {
    int size = models.size();
    List<Observation> front = Observation.front(expected);
    // A corner just below the front makes it better, and one far below lets it grow longer.
    boolean wide = random.nextInt(4) == 0 || front.size() < 3;
    double[] corner = new double[size];
    double[] extent = new double[size];
    for (int i = 0; i < size; i++) {
      int objective = i;
      double[] ofFront = front.stream().mapToDouble(result -> result.values()[objective]).toArray();
      double[] ofAll =
          expected.stream().mapToDouble(result -> result.values()[objective]).toArray();
      double low =
          wide
              ? Math.min(StatUtils.min(ofFront), StatUtils.percentile(ofAll, 10))
              : StatUtils.percentile(ofFront, 10);
      extent[i] = (wide ? 1.2 : 1.1) * Math.max(StatUtils.max(ofFront) - low, Float.MIN_NORMAL);
      corner[i] = StatUtils.max(ofFront) - extent[i];
    }
    double[][] rays = new double[RAYS][];
    double[][] draws = new double[RAYS][];
    double[] reached = new double[RAYS];
    Supplier<double[]> normals = evenNormals(2 * size, random);
    for (int r = 0; r < RAYS; r++) {
      double[] normal = normals.get();
      double[] direction = Arrays.stream(normal, 0, size).map(Math::abs).toArray();
      double[] ray =
          MathArrays.ebeMultiply(
              extent, MathArrays.scale(1 / MathArrays.safeNorm(direction), direction));
      rays[r] = ray;
      draws[r] = Arrays.copyOfRange(normal, size, 2 * size);
      reached[r] =
          front.stream()
              .mapToDouble(result -> reach(result.values(), corner, ray))
              .max()
              .orElseThrow();
    }
    return point -> {
      List<GaussianProcess.Belief> beliefs =
          models.stream().map(Surrogate::process).map(process -> process.at(point)).toList();
      double[] values = new double[size];
      double sum = 0;
      double nearestMiss = Double.NEGATIVE_INFINITY;
      for (int r = 0; r < RAYS; r++) {
        for (int i = 0; i < size; i++) {
          values[i] =
              models
                  .get(i)
                  .unwarped(beliefs.get(i).mean() + beliefs.get(i).deviation() * draws[r][i]);
        }
        double reach = reach(values, corner, rays[r]);
        sum += reach > reached[r] ? FastMath.pow(reach, size) - FastMath.pow(reached[r], size) : 0;
        nearestMiss = Math.max(nearestMiss, reach - reached[r]);
      }
      // Where no draw gains, the climb still needs a slope.
      return sum > 0 ? FastMath.log(sum) : -50 + nearestMiss;
    };
  }

  /**
   * Standard normal vectors from a shifted Sobol sequence, which cover their space more evenly than
   * random ones.
   */
  private static Supplier<double[]> evenNormals(int size, RandomGenerator random) {
    SobolSequenceGenerator sobol = new SobolSequenceGenerator(size);
    double[] shifts = DoubleStream.generate(random::nextDouble).limit(size).toArray();
    return () ->
        Arrays.stream(MathArrays.ebeAdd(sobol.nextVector(), shifts))
            .map(x -> NORMAL.inverseCumulativeProbability(Math.max(x % 1, 1e-9)))
            .toArray();
  }

  private static double reach(double[] values, double[] corner, double[] ray) {
    double reach = Double.POSITIVE_INFINITY;
    for (int i = 0; i < values.length; i++) {
      reach = Math.min(reach, (values[i] - corner[i]) / ray[i]);
    }
    return reach;
  }
}
