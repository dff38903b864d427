package pcsweep.core.vision;

import static pcsweep.core.model.Parameter.real;
import static pcsweep.core.model.Parameter.whole;
import static pcsweep.core.vision.Shared.COMPONENTS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.apache.commons.math3.exception.ConvergenceException;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.ml.clustering.CentroidCluster;
import org.apache.commons.math3.ml.clustering.DoublePoint;
import org.apache.commons.math3.ml.clustering.KMeansPlusPlusClusterer;
import org.apache.commons.math3.ml.clustering.MultiKMeansPlusPlusClusterer;
import org.apache.commons.math3.ml.distance.DistanceMeasure;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Parameter;

/** Expectation maximization for a mixture of Gaussians with full covariances. */
final class MixtureEm {
  static final Parameter<Double> RIDGE =
      real("ridge", 1e-4, 0, 1e3, "added to the variance of each pixel in each component");

  static final Parameter<Long> WARM_UP =
      whole(
          "warm_up",
          150,
          0,
          100_000,
          "cheap EM steps at the start, each on a slice of the patches");

  /** A slice has at least this many patches for each pixel of each component. */
  private static final int SLICE_PATCHES = 10;

  private static final int PATCHES_PER_CENTER = 100;
  private static final int K_MEANS_ITERATIONS = 10;
  private static final int K_MEANS_TRIALS = 4;

  private MixtureEm() {}

  /** Works on centered patches, whose raw moments lose the least to rounding. */
  static Mixture learn(float[][] rows, Run run) {
    double[] center = Rows.mean(rows);
    Chunks chunks = Chunks.of(rows, center, run);
    Mixture mixture = start(rows, run).shifted(MathArrays.scale(-1, center));
    int all = chunks.all().size();
    int slices =
        Math.max(
            1,
            rows.length
                / Math.max(Chunks.SIZE, SLICE_PATCHES * center.length * run.count(COMPONENTS)));
    for (int i = 0; i < run.count(WARM_UP) && slices > 1; i++) {
      int slice = i % slices;
      Chunks some = chunks.slice(all * slice / slices, all * (slice + 1) / slices);
      mixture = step(mixture, some, logLikelihood -> {}, run);
    }
    for (Plateau plateau = new Plateau(run); plateau.isAhead(); ) {
      mixture = step(mixture, chunks, plateau::reached, run);
    }
    return mixture.shifted(center);
  }

  /** Equal spheres on the centers that k-means finds in some of the patches. */
  private static Mixture start(float[][] rows, Run run) {
    int count = run.count(COMPONENTS);
    float[][] some = Arrays.copyOf(rows, Math.min(rows.length, PATCHES_PER_CENTER * count));
    List<DoublePoint> points =
        Arrays.stream(Rows.toRealMatrix(some).getData()).map(DoublePoint::new).toList();
    DistanceMeasure distance =
        (a, b) -> {
          run.checkpoint().run();
          return MathArrays.distance(a, b);
        };
    List<CentroidCluster<DoublePoint>> clusters;
    try {
      var kMeans =
          new KMeansPlusPlusClusterer<DoublePoint>(
              count, K_MEANS_ITERATIONS, distance, run.random("weights"));
      clusters = new MultiKMeansPlusPlusClusterer<>(kMeans, K_MEANS_TRIALS).cluster(points);
    } catch (ConvergenceException e) {
      throw new Divergence("the patches do not have " + count + " clusters");
    }
    double spread = 0;
    for (CentroidCluster<DoublePoint> cluster : clusters) {
      for (DoublePoint point : cluster.getPoints()) {
        spread +=
            FastMath.pow(distance.compute(point.getPoint(), cluster.getCenter().getPoint()), 2);
      }
    }
    int pixels = rows[0].length;
    RealMatrix sphere = sphere(pixels, spread / some.length / pixels + run.get(RIDGE));
    return new Mixture(
        clusters.stream().mapToDouble(cluster -> 1.0 / clusters.size()).toArray(),
        clusters.stream()
            .map(cluster -> new Gaussian(cluster.getCenter().getPoint(), sphere))
            .toList());
  }

  /**
   * With n_k = Σ r_k: π_k = n_k / n, μ_k = Σ r_k u / n_k, Σ_k = Σ r_k uᵀu / n_k − μ_kᵀμ_k + ridge
   * I. Each old component joins these sums as though it were as many patches as there are pixels.
   * So one that gets few patches does not collapse, and the step still cannot lower the likelihood.
   */
  private static Mixture step(
      Mixture mixture, Chunks chunks, DoubleConsumer likelihoodBefore, Run run) {
    Engine engine = run.engine();
    int count = mixture.shares().length;
    int pixels = chunks.columns();
    Posterior posterior = new Posterior(mixture, run);
    Matrix r = posterior.responsibilities();
    Matrix totals = r.blank();
    Matrix sums = engine.zeros(count, pixels);
    List<Matrix> squares =
        Stream.generate(() -> engine.zeros(pixels, pixels)).limit(count).toList();
    Matrix weighted = engine.zeros(pixels, Chunks.SIZE);
    double logLikelihood = 0;
    for (int chunk = 0; chunk < chunks.all().size(); chunk++) {
      Matrix u = chunks.all().get(chunk);
      logLikelihood += posterior.infer(chunks, chunk);
      totals.setSum(1, totals, 1, r);
      sums.blendProduct(1, 1, r, u);
      for (int k = 0; k < count; k++) {
        weighted.setScaledColumns(u.transposed(), r, k);
        squares.get(k).blendProduct(1, 1, weighted, u);
      }
    }
    likelihoodBefore.accept(logLikelihood / chunks.rows());

    double[] counts =
        Arrays.stream(totals.toRealMatrix().getData())
            .mapToDouble(row -> StatUtils.sum(row) + pixels)
            .toArray();
    RealMatrix firstMoments = sums.toRealMatrix();
    RealMatrix ridge = sphere(pixels, run.get(RIDGE));
    List<Gaussian> components = new ArrayList<>();
    for (int k = 0; k < count; k++) {
      Gaussian old = mixture.components().get(k);
      RealVector oldMean = MatrixUtils.createRealVector(old.mean());
      RealMatrix oldSecond = old.covariance().add(oldMean.outerProduct(oldMean)).subtract(ridge);
      RealVector mean =
          firstMoments.getRowVector(k).combine(1 / counts[k], pixels / counts[k], oldMean);
      RealMatrix second =
          squares
              .get(k)
              .toRealMatrix()
              .add(oldSecond.scalarMultiply(pixels))
              .scalarMultiply(1 / counts[k]);
      components.add(
          new Gaussian(mean.toArray(), second.subtract(mean.outerProduct(mean)).add(ridge)));
    }
    double[] shares = new double[count];
    Arrays.setAll(shares, k -> counts[k] - pixels + pixels * mixture.shares()[k]);
    return new Mixture(MathArrays.normalizeArray(shares, 1), components);
  }

  private static RealMatrix sphere(int pixels, double variance) {
    return MatrixUtils.createRealIdentityMatrix(pixels).scalarMultiply(variance);
  }
}
