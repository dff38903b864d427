package pcsweep.core.vision.sparse;

import static pcsweep.core.model.Parameter.choice;
import static pcsweep.core.model.Parameter.real;
import static pcsweep.core.model.Parameter.whole;
import static pcsweep.core.vision.PatchParameters.BATCH;
import static pcsweep.core.vision.PatchParameters.UPDATES;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Transposer;
import pcsweep.core.model.Parameter;
import pcsweep.core.vision.Algebra;
import pcsweep.core.vision.Batches;
import pcsweep.core.vision.RunContext;

/**
 * Learning in sparse coding: ΔB = η ⟨hᵀ (u − h B)⟩ at the settled causes, with η falling to zero.
 * Left alone the bases would grow to make h small, so each is then scaled to a set norm.
 */
final class Dictionary {
  enum Norms {
    /** Olshausen and Field's: each norm slowly follows what holds ⟨h²⟩ at the image's variance. */
    ADAPTED,
    UNIT
  }

  static final Parameter<Long> BASES =
      whole("bases", 192, 1, 8192, "number of basis functions, which may be more than the pixels");
  static final Parameter<Double> IMAGE_VARIANCE =
      real(
          "image_variance",
          0.1,
          1e-6,
          1e4,
          "variance of the filtered images, and the goal for each cause");

  /** Below about √(2βν) / σ a shorter basis lowers ⟨h²⟩ further, so adaptation would kill it. */
  static final Parameter<Double> LEAST_NORM =
      real("least_norm", 0.7, 1e-3, 1e3, "the norm below which no basis is adapted");

  static final Parameter<Double> RATE = real("rate", 5, 0, 1e4, "the first learning rate η");
  static final Parameter<Norms> NORMS =
      choice(
          "norms",
          Norms.ADAPTED,
          "norms of the bases: adapted to hold each cause's variance, or 1");

  /** The weight of a batch in the running mean of h². */
  private static final double AVERAGING = 0.1;

  /** At each update a norm is multiplied by (⟨h²⟩ / goal) to this power. */
  private static final double ADAPTATION = 0.02;

  private Dictionary() {}

  static Matrix learn(float[][] rows, RunContext run) {
    double goal = run.get(IMAGE_VARIANCE);
    double[] norms = DoubleStream.generate(() -> 1).limit(run.count(BASES)).toArray();
    double[] variances = MathArrays.scale(goal, norms);
    Matrix bases = random(norms, rows[0].length, run);
    SparseNetwork network = new SparseNetwork(bases, run.count(BATCH), run);
    Transposer ofCauses = new Transposer();
    for (Batches batches = new Batches(rows, run); batches.hasNext(); ) {
      Matrix u = batches.next(Math.sqrt(goal));
      Matrix h = network.settle(u);
      double rate = run.get(RATE) * (1 - (double) batches.updates() / run.count(UPDATES));
      bases.blendProduct(1, rate / u.rows(), ofCauses.of(h), network.error());
      if (run.get(NORMS) == Norms.ADAPTED) {
        double[] squares = Algebra.columnDots(h, h);
        for (int i = 0; i < norms.length; i++) {
          variances[i] += AVERAGING * (squares[i] / u.rows() - variances[i]);
          norms[i] =
              Math.max(
                  run.get(LEAST_NORM), norms[i] * FastMath.pow(variances[i] / goal, ADAPTATION));
        }
      }
      scale(bases, norms);
      batches.finish(network.error().sumOfSquares(), u.sumOfSquares());
    }
    return bases;
  }

  /** Bases of these norms in random directions: where learning starts. */
  static Matrix random(double[] norms, int pixels, RunContext run) {
    Matrix bases = run.engine().copyOf(Algebra.normal(norms.length, pixels, run.random("weights")));
    scale(bases, norms);
    return bases;
  }

  static double[] norms(Matrix bases) {
    return columnNorms(bases.transposed());
  }

  private static double[] columnNorms(Matrix matrix) {
    return Arrays.stream(Algebra.columnDots(matrix, matrix)).map(Math::sqrt).toArray();
  }

  private static void scale(Matrix bases, double[] norms) {
    Matrix columns = bases.transposed();
    double[] present = columnNorms(columns);
    bases.setScaled(1, Algebra.scaledColumns(columns, i -> norms[i] / present[i]).transposed());
  }
}
