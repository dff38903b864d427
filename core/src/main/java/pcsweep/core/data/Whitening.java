package pcsweep.core.data;

import java.util.Optional;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.Cancellation;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.SquareRoots;

/**
 * ZCA whitening: (C + floor · I)^−½ of a covariance C, and its inverse. Both are symmetric.
 *
 * <p>Commons Math's decompositions are exact, and take minutes for thousands of features. So the
 * vector engine finds large whitenings as {@link SquareRoots}, wherever float32 is precise enough.
 */
record Whitening(Matrix forward, Matrix backward) {
  /** Up to this size a decomposition takes a few seconds. */
  private static final int MOST_DECOMPOSED = 1024;

  static Whitening of(PrincipalAxes axes, double floor, Engine engine) {
    return new Whitening(
        axes.filter(variance -> 1 / Math.sqrt(variance + floor), engine),
        axes.filter(variance -> Math.sqrt(variance + floor), engine));
  }

  /** Empty where the covariance's axes have to be found after all. */
  static Optional<Whitening> iterated(
      RealMatrix covariance, double floor, Engine engine, Cancellation cancellation) {
    if (!iterates(engine, covariance.getRowDimension())) {
      return Optional.empty();
    }
    return SquareRoots.of(engine.copyOf(covariance), floor, cancellation)
        .map(roots -> new Whitening(roots.inverseRoot(), roots.root()));
  }

  /** From the forward matrix alone, which is all that is stored. */
  static Whitening of(Matrix forward) {
    Optional<SquareRoots> roots =
        iterates(forward.engine(), forward.rows())
            ? SquareRoots.of(forward, Cancellation.NEVER)
            : Optional.empty();
    Matrix backward = forward.blank();
    if (roots.isPresent()) {
      backward.setProduct(roots.get().inverseRoot(), roots.get().inverseRoot());
    } else {
      backward.set(new LUDecomposition(forward.toRealMatrix(), 0).getSolver().getInverse());
    }
    return new Whitening(forward, backward);
  }

  /**
   * A rough time for making one from the covariance, unless the floor is so low that iterating
   * fails.
   */
  static double seconds(Engine engine, int features) {
    double cube = Math.pow(features, 3);
    return iterates(engine, features) ? engine.seconds(50 * cube) : PrincipalAxes.seconds(features);
  }

  private static boolean iterates(Engine engine, int features) {
    return engine == Engine.VECTOR && features > MOST_DECOMPOSED;
  }
}
