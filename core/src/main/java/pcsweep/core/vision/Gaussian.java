package pcsweep.core.vision;

import java.util.Arrays;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.data.PrincipalAxes;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Divergence;

/** A normal distribution. */
public record Gaussian(double[] mean, RealMatrix covariance) {
  /** The one under which the rows are likeliest. */
  public static Gaussian of(float[][] rows, RunContext run) {
    double[] mean = Rows.mean(rows);
    RealMatrix covariance =
        PrincipalAxes.covariance(Arrays.asList(rows), mean, run.engine(), run.cancellation());
    if (!(covariance.getTrace() > 0)) {
      throw new Divergence("the training patches are all the same");
    }
    return new Gaussian(mean, covariance.scalarMultiply(1 - 1.0 / rows.length));
  }

  /**
   * The way from another to this one, continued by a share of its length. Moving Cholesky's factor
   * keeps the covariance positive.
   */
  public Gaussian beyond(Gaussian before, double share) {
    RealMatrix lower =
        Algebra.cholesky(covariance)
            .scalarMultiply(1 + share)
            .subtract(Algebra.cholesky(before.covariance).scalarMultiply(share));
    double[] further = new double[mean.length];
    Arrays.setAll(further, i -> mean[i] + share * (mean[i] - before.mean[i]));
    return new Gaussian(further, lower.multiply(lower.transpose()));
  }

  /** μ + L z, where L Lᵀ is the covariance and z is standard normal. */
  public double[] sample(RandomGenerator random) {
    double[] z = Algebra.normal(1, mean.length, random).getRow(0);
    return MathArrays.ebeAdd(mean, Algebra.cholesky(covariance).operate(z));
  }
}
