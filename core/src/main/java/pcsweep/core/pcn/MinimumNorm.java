package pcsweep.core.pcn;

import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/**
 * Theorem 1 of the paper: for r ≤ n &lt; m independent inputs and targets, the smallest weights
 * that map the inputs to the targets have those inputs as their smallest preimages. Rows are
 * samples.
 */
public final class MinimumNorm {
  private MinimumNorm() {}

  /** The smallest M with inputs · M = targets. */
  public static RealMatrix weights(RealMatrix inputs, RealMatrix targets) {
    return new SingularValueDecomposition(inputs).getSolver().solve(targets);
  }

  /** The smallest X with X · weights = targets. */
  public static RealMatrix inputs(RealMatrix weights, RealMatrix targets) {
    return weights(weights.transpose(), targets.transpose()).transpose();
  }
}
