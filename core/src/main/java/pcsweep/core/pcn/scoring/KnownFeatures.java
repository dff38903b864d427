package pcsweep.core.pcn.scoring;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import pcsweep.core.data.Encoder;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.ConjugateGradients;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Kernels;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.SpectralNorm;
import pcsweep.core.pcn.inference.Layers;

/**
 * What is known of a batch of rows that have gaps. The gaps are in the user's features, and
 * whitening spreads each over the whole input layer. So no input node is simply clamped or free:
 * the layer may take any value that agrees with the known features.
 */
final class KnownFeatures {
  private final float[][] rows;
  private final Encoder encoder;
  private final Engine engine;

  /** 1 for each gap, and 0 for each known feature. */
  private final Matrix gaps;

  /** Takes rows in the data's own units, with NaN for gaps. */
  KnownFeatures(float[][] rows, Encoder encoder, Engine engine) {
    this.rows = rows;
    this.encoder = encoder;
    this.engine = engine;
    double[][] marks = new double[rows.length][rows[0].length];
    for (int row = 0; row < rows.length; row++) {
      float[] values = rows[row];
      Arrays.setAll(marks[row], i -> Float.isNaN(values[i]) ? 1 : 0);
    }
    gaps = engine.copyOf(new Array2DRowRealMatrix(marks, false));
  }

  /**
   * Of all inputs that agree with the known features, the nearest to these. After whitening, the
   * nearest to zero is the mean of the gaps given the rest, if the data were Gaussian.
   */
  Matrix nearest(Matrix wanted) {
    Matrix input = engine.copyOf(Rows.toRealMatrix(encoder.encode(filled(wanted))));
    encoder
        .whiten()
        .ifPresent(
            whiten -> {
              // Least squares in the gaps u: (u whiten − miss) is smallest. A column for each row.
              Matrix miss = wanted.blank();
              miss.setSum(1, wanted, -1, input);
              Matrix marks = gaps.transposed();
              Matrix between = marks.blank();
              Matrix pull = marks.blank();
              pull.setProduct(whiten, features(miss).transposed());
              Kernels.multiply(pull, marks);
              Matrix change =
                  ConjugateGradients.solve(
                      (u, out) -> {
                        between.setProduct(whiten, u);
                        out.setProduct(whiten, between);
                        Kernels.multiply(out, marks);
                      },
                      pull);
              between.setProduct(whiten, change);
              Kernels.addColumns(input, 0, between.transposed(), 0, gaps.columns());
            });
    return input;
  }

  /** The rows in the data's own units, with their gaps as they are in this input. */
  float[][] filled(Matrix input) {
    double[][] scaled = encoder.decode(input.toRealMatrix());
    float[][] filled = new float[rows.length][];
    for (int row = 0; row < rows.length; row++) {
      filled[row] = Rows.narrow(encoder.unscale(scaled[row]));
      for (int i = 0; i < filled[row].length; i++) {
        filled[row][i] = Float.isNaN(rows[row][i]) ? filled[row][i] : rows[row][i];
      }
    }
    return filled;
  }

  /** Lets the input layer move only in ways that keep the known features. */
  void hold(Layers layers) {
    Optional<Matrix> whiten = encoder.whiten();
    double stretch = whiten.map(matrix -> new SpectralNorm(matrix).estimate()).orElse(1.0);
    Matrix product = gaps.blank();
    layers
        .get(0)
        .restrict(
            move -> {
              // A step down the gradient in the gaps themselves, shortened so that it is never
              // stretched.
              Matrix free = features(move);
              if (whiten.isPresent()) {
                product.setProduct(free, whiten.get());
                Kernels.multiply(product, gaps);
                free.blendProduct(0, 1 / (stretch * stretch), product, whiten.get());
              } else {
                Kernels.multiply(free, gaps);
              }
              move.setZero();
              Kernels.copyColumns(move, 0, free, 0, gaps.columns());
            });
  }

  /** A copy without the constant input. */
  private Matrix features(Matrix input) {
    Matrix features = gaps.blank();
    Kernels.copyColumns(features, 0, input, 0, gaps.columns());
    return features;
  }
}
