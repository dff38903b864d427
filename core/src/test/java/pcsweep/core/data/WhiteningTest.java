package pcsweep.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.core.Fixtures.assertClose;

import java.util.Optional;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import pcsweep.core.Cancellation;
import pcsweep.core.linalg.Engine;

/** Of features that are all correlated alike, whose whitening has a closed form. */
class WhiteningTest {
  private static final int MANY = 1030;
  private static final double CORRELATION = 0.3;

  @Test
  void manyFeaturesAreWhitenedByIterationAndCanBeRestoredFromOneMatrix() {
    Whitening whitening = iterated(MANY, 0.1, Engine.VECTOR).orElseThrow();

    assertClose(whitening.forward().toRealMatrix(), power(MANY, 0.1, -0.5), 1e-4);
    assertClose(whitening.backward().toRealMatrix(), power(MANY, 0.1, 0.5), 1e-4);
    assertClose(
        Whitening.of(whitening.forward()).backward().toRealMatrix(), power(MANY, 0.1, 0.5), 1e-4);
  }

  @Test
  void fewerFeaturesALowFloorAndTheReferenceEngineAreLeftToTheDecomposition() {
    assertThat(iterated(784, 0.1, Engine.VECTOR)).isEmpty();
    assertThat(iterated(MANY, 1e-6, Engine.VECTOR)).isEmpty();
    assertThat(iterated(MANY, 0.1, Engine.COMMONS_MATH)).isEmpty();
  }

  private static Optional<Whitening> iterated(int features, double floor, Engine engine) {
    return Whitening.iterated(power(features, 0, 1), floor, engine, Cancellation.NEVER);
  }

  /**
   * (C + floor · I) to a power. One axis of C is the mean of the features, and the rest are alike.
   */
  private static RealMatrix power(int features, double floor, double exponent) {
    double others = Math.pow(1 - CORRELATION + floor, exponent);
    double common = Math.pow(1 + (features - 1) * CORRELATION + floor, exponent);
    return MatrixUtils.createRealIdentityMatrix(features)
        .scalarMultiply(others)
        .scalarAdd((common - others) / features);
  }
}
