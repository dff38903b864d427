package pcsweep.core.linalg;

import java.util.Optional;
import pcsweep.core.Cancellation;

/**
 * A^½ and A^−½ of a symmetric positive definite matrix, from some twenty matrix products. On the
 * vector engine that is many times faster than an eigendecomposition.
 *
 * <p>This is the coupled Newton-Schulz iteration, with the scaling of Chen and Chow (2014). Y
 * starts at A over its norm and Z at I, and each step brings the eigenvalues of Z Y closer to 1:
 *
 * <pre>T = α (3 I − α² Z Y) / 2,   Y ← Y T,   Z ← T Z</pre>
 */
public record SquareRoots(Matrix root, Matrix inverseRoot) {
  /** The widest ratio of eigenvalues for which float32 keeps some three digits of the roots. */
  private static final double WIDEST_RANGE = 1e5;

  /** The best α for a lower bound sends the largest eigenvalues so near 0 that they lose digits. */
  private static final double LEAST_AIMED_AT = 0.1;

  private static final double CONVERGED = 1e-7;

  /** Of the RMS over the eigenvalues of Z Y − I. */
  private static final double TOLERANCE = 1e-4;

  /** Empty if the eigenvalues turn out to be too far apart. */
  public static Optional<SquareRoots> of(Matrix a, Cancellation cancellation) {
    double norm = Math.sqrt(a.sumOfSquares());
    return iterate(a, norm, norm / WIDEST_RANGE, cancellation);
  }

  /** Of A + floor · I, where A may be singular. Empty if the floor is too low beside A's norm. */
  public static Optional<SquareRoots> of(Matrix a, double floor, Cancellation cancellation) {
    double norm = Math.sqrt(a.sumOfSquares()) + floor;
    if (!(norm < WIDEST_RANGE * floor)) {
      return Optional.empty();
    }
    Matrix raised = identityLike(a);
    raised.setSum(floor, raised, 1, a);
    // Rounding may have left some eigenvalues of A a little below zero.
    return iterate(raised, norm, 0.9 * floor, cancellation);
  }

  /** Takes bounds of the eigenvalues. */
  private static Optional<SquareRoots> iterate(
      Matrix a, double highest, double lowest, Cancellation cancellation) {
    Matrix identity = identityLike(a);
    Matrix y = a.blank();
    Matrix z = identity.copy();
    Matrix t = a.blank();
    Matrix product = a.blank();
    y.setScaled(1 / highest, a);
    t.setScaled(1, y);
    // The roots of the eigenvalues of Z Y lie between the bound and 1.
    for (double bound = Math.sqrt(lowest / highest); 1 - bound > CONVERGED; ) {
      double aim = Math.max(bound, LEAST_AIMED_AT);
      double alpha = Math.sqrt(3 / (1 + aim + aim * aim));
      t.setSum(1.5 * alpha, identity, -0.5 * alpha * alpha * alpha, t);
      multiply(y, y, t, product, cancellation);
      multiply(z, t, z, product, cancellation);
      multiply(t, z, y, product, cancellation);
      bound *= alpha * (3 - alpha * alpha * bound * bound) / 2;
    }
    if (!(t.squaredDistance(identity) < TOLERANCE * TOLERANCE * a.rows())) {
      return Optional.empty();
    }
    y.setScaled(Math.sqrt(highest), y);
    z.setScaled(1 / Math.sqrt(highest), z);
    return Optional.of(new SquareRoots(y, z));
  }

  /** out = a b, where out may be one of the factors. */
  private static void multiply(
      Matrix out, Matrix a, Matrix b, Matrix scratch, Cancellation cancellation) {
    cancellation.check();
    scratch.setProduct(a, b);
    out.setScaled(1, scratch);
  }

  private static Matrix identityLike(Matrix a) {
    Matrix identity = a.blank();
    float[] row = new float[a.columns()];
    for (int i = 0; i < row.length; i++) {
      row[i] = 1;
      identity.setRow(i, row);
      row[i] = 0;
    }
    return identity;
  }
}
