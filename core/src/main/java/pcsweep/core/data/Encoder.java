package pcsweep.core.data;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.RealMatrix;
import org.jspecify.annotations.Nullable;
import pcsweep.core.Cancellation;
import pcsweep.core.linalg.Matrix;

/**
 * The map from a data set's units to a network's input layer, and back. Halfway lie the scaled
 * features, (x − origin) / unit, in which samples are scored. The input is (scaled − center) ·
 * whiten. Threads may share one.
 */
public final class Encoder {

  private final Scaler scaler;
  private final double[] center;
  private final @Nullable Whitening whitening;
  private final boolean constantInput;

  Encoder(Scaler scaler, double[] center, @Nullable Whitening whitening, Scale scale) {
    this.scaler = scaler;
    this.center = center;
    this.whitening = whitening;
    constantInput = scale == Scale.STANDARD;
  }

  /** From the terms that another one gave. */
  public static Encoder of(
      Scale scale, double[] origin, double[] unit, double[] center, Optional<Matrix> whiten) {
    return new Encoder(
        new Scaler(origin, unit), center, whiten.map(Whitening::of).orElse(null), scale);
  }

  /** Whether the last input is a constant 1, which stands in for biases. */
  public boolean hasConstantInput() {
    return constantInput;
  }

  /** What scaling subtracts from each feature. */
  public float[] origin() {
    return Rows.narrow(scaler.origin());
  }

  /** What scaling then divides each feature by. */
  public float[] unit() {
    return Rows.narrow(scaler.unit());
  }

  /** What is subtracted from each scaled feature. */
  public float[] center() {
    return Rows.narrow(center);
  }

  /** What centered rows are multiplied by, if they are whitened. It must not be changed. */
  public Optional<Matrix> whiten() {
    return Optional.ofNullable(whitening).map(Whitening::forward);
  }

  /** From the data's units to the input layer. */
  public float[][] encode(float[][] rows) {
    float[][] encoded =
        Stream.of(rows).map(row -> Rows.minus(scaler.apply(row), center)).toArray(float[][]::new);
    if (whitening != null) {
      Rows.multiply(encoded, whitening.forward(), Cancellation.NEVER);
    }
    if (constantInput) {
      Rows.appendOne(encoded);
    }
    return encoded;
  }

  /** From the input layer to scaled features. */
  public double[][] decode(RealMatrix states) {
    RealMatrix features =
        states.getSubMatrix(0, states.getRowDimension() - 1, 0, center.length - 1);
    if (whitening != null) {
      Matrix white = whitening.backward().engine().copyOf(features);
      Matrix colored = white.blank();
      colored.setProduct(white, whitening.backward());
      features = colored.toRealMatrix();
    }
    double[][] rows = features.getData();
    for (double[] row : rows) {
      Arrays.setAll(row, i -> row[i] + center[i]);
    }
    return rows;
  }

  /** From the data's units to scaled features. */
  public double[][] scale(float[][] rows) {
    return Rows.toRealMatrix(Stream.of(rows).map(scaler::apply).toArray(float[][]::new)).getData();
  }

  public float[] scale(float[] row) {
    return scaler.apply(row);
  }

  /** From scaled features to the data's units. */
  public double[] unscale(double[] scaled) {
    return scaler.undo(scaled);
  }
}
