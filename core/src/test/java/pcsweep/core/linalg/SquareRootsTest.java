package pcsweep.core.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static pcsweep.core.Fixtures.assertClose;
import static pcsweep.core.Fixtures.gaussian;

import java.util.concurrent.CancellationException;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import pcsweep.core.Cancellation;
import pcsweep.core.Fixtures;
import pcsweep.core.Seeds;

class SquareRootsTest {
  @Property(seed = "1", tries = 60)
  void theRootsAreThoseOfTheEigenvaluesEvenIfManyAreZero(
      @ForAll @IntRange(min = 1, max = 70) int size,
      @ForAll @IntRange(min = 1, max = 70) int rank,
      @ForAll @IntRange(min = -20, max = 20) int exponent,
      @ForAll @IntRange(min = 0, max = 4) int decades) {
    double largest = Math.pow(2, exponent);
    double floor = largest * Math.pow(10, -decades);
    IntToDoubleFunction value = i -> i < rank ? largest / (1 + i * i) : 0;

    SquareRoots roots =
        SquareRoots.of(Engine.VECTOR.copyOf(symmetric(size, value)), floor, Cancellation.NEVER)
            .orElseThrow();

    assertClose(
        roots.inverseRoot().toRealMatrix().scalarMultiply(Math.sqrt(floor)),
        symmetric(size, i -> Math.sqrt(floor / (value.applyAsDouble(i) + floor))),
        1e-3);
    assertClose(
        roots.root().toRealMatrix().scalarMultiply(1 / Math.sqrt(largest)),
        symmetric(size, i -> Math.sqrt((value.applyAsDouble(i) + floor) / largest)),
        1e-4);
  }

  @Test
  void eigenvaluesTooFarApartForFloatGiveNoRoots() {
    Matrix spread = Engine.VECTOR.copyOf(symmetric(9, i -> Math.pow(10, -i)));

    assertThat(SquareRoots.of(spread, Cancellation.NEVER)).isEmpty();
    assertThat(SquareRoots.of(spread, 1e-6, Cancellation.NEVER)).isEmpty();
    assertThat(SquareRoots.of(spread, 1e-3, Cancellation.NEVER)).isPresent();
  }

  @Test
  void theIterationCanBeCancelled() {
    Matrix matrix = Engine.VECTOR.copyOf(symmetric(3, i -> 1 + i));

    assertThatThrownBy(() -> SquareRoots.of(matrix, Fixtures.cancelWithin("iterate")))
        .isInstanceOf(CancellationException.class);
  }

  /** With these eigenvalues, and axes that depend only on the size. */
  private static RealMatrix symmetric(int size, IntToDoubleFunction eigenvalue) {
    RealMatrix axes = new QRDecomposition(gaussian(size, size, Seeds.stream(size, "axes"))).getQ();
    double[] values = IntStream.range(0, size).mapToDouble(eigenvalue).toArray();
    return axes.multiply(MatrixUtils.createRealDiagonalMatrix(values)).multiply(axes.transpose());
  }
}
