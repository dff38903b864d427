package pcsweep.core.data;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.Cancellation;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Transposer;

/**
 * The eigendecomposition V Λ Vᵀ of a covariance.
 *
 * @param variances Λ, largest first
 * @param axes V, an axis to a column
 */
public record PrincipalAxes(double[] variances, RealMatrix axes) {

  public static PrincipalAxes of(RealMatrix covariance) {
    // Commons Math's iteration stalls among many zero eigenvalues; a shift moves them off zero.
    int size = covariance.getRowDimension();
    double shift = covariance.getTrace() > 0 ? covariance.getTrace() / size : 1;
    RealMatrix identity = MatrixUtils.createRealIdentityMatrix(size);
    var eigen = new EigenDecomposition(covariance.add(identity.scalarMultiply(shift)));
    return new PrincipalAxes(
        Arrays.stream(eigen.getRealEigenvalues()).map(v -> Math.max(0, v - shift)).toArray(),
        eigen.getV());
  }

  /** A rough time for {@link #of}. */
  public static double seconds(int features) {
    return 4e-9 * Math.pow(features, 3);
  }

  /** Xᵀ X / (n − 1), where X is the rows less their mean. */
  public static RealMatrix covariance(
      List<float[]> rows, double[] mean, Engine engine, Cancellation cancellation) {
    List<float[]> centered = Rows.lazily(rows.size(), i -> Rows.minus(rows.get(i), mean));
    Matrix chunk = engine.zeros(Rows.CHUNK, mean.length);
    Matrix sum = engine.zeros(mean.length, mean.length);
    Transposer transposer = new Transposer();
    for (int from = 0; from < rows.size(); from += Rows.CHUNK) {
      cancellation.check();
      Rows.load(chunk, centered, from);
      sum.blendProduct(1, 1, transposer.of(chunk), chunk);
    }
    return sum.toRealMatrix().scalarMultiply(1.0 / Math.max(1, rows.size() - 1));
  }

  /** V f(Λ) Vᵀ. With f = 1 / √ this is ZCA whitening. */
  public Matrix filter(DoubleUnaryOperator f, Engine engine) {
    RealMatrix scaled = axes.copy();
    for (int axis = 0; axis < variances.length; axis++) {
      double gain = f.applyAsDouble(variances[axis]);
      scaled.setColumnVector(axis, axes.getColumnVector(axis).mapMultiply(gain));
    }
    Matrix filter = engine.zeros(variances.length, variances.length);
    filter.setProduct(engine.copyOf(scaled), engine.copyOf(axes).transposed());
    return filter;
  }
}
