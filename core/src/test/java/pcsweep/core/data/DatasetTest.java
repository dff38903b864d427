package pcsweep.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import pcsweep.core.Cancellation;
import pcsweep.core.Fixtures;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;

class DatasetTest {
  private static final Encoding.Recipe WHITE =
      new Encoding.Recipe(0.25, Scale.STANDARD, Preprocess.WHITEN, 1e-6, Engine.VECTOR);

  @Test
  void theOrderOfRowsChangesNothingButTheirContentDoes() {
    String id = small(new float[][] {{1}, {2}, {3}}, "b", "a", "b").id();
    assertThat(small(new float[][] {{3}, {1}, {2}}, "b", "b", "a").id()).isEqualTo(id);
    assertThat(small(new float[][] {{1}, {2}, {3}}, "b", "a", "a").id()).isNotEqualTo(id);
    assertThat(small(new float[][] {{1}, {2}, {4}}, "b", "a", "b").id()).isNotEqualTo(id);
  }

  @Test
  void numericLabelsSortAsNumbers() {
    assertThat(small(new float[3][1], "10", "-1", "9").labels()).containsExactly("-1", "9", "10");
  }

  @Test
  void oneClassIsRefused() {
    assertThatThrownBy(() -> small(new float[2][1], "a", "a")).hasMessageContaining("two classes");
  }

  @Test
  void theSplitHoldsOutTheSameShareOfEachClass() {
    Dataset data = Fixtures.clusters();
    Examples.Split split = data.train().split(0.1);
    for (int c = 0; c < 4; c++) {
      int label = c;
      assertThat(Arrays.stream(split.heldOut().classes()).filter(x -> x == label)).hasSize(20);
    }
    assertThat(split.kept().size()).isEqualTo(data.kept(0.1)).isEqualTo(720);
  }

  @Test
  void whiteningIsFittedOnTheTrainingPartAloneAndOnlyOnce() {
    Dataset data = Fixtures.clusters();
    Encoding encoding = Encoding.of(data, WHITE, Cancellation.NEVER);
    RealMatrix covariance =
        PrincipalAxes.covariance(
            encoded(encoding, encoding.train()),
            new double[13],
            Engine.COMMONS_MATH,
            Cancellation.NEVER);

    Fixtures.assertClose(
        covariance.getSubMatrix(0, 11, 0, 11), MatrixUtils.createRealIdentityMatrix(12), 1e-4);
    assertThat(Rows.mean(encoded(encoding, encoding.train()))[0]).isCloseTo(0, within(1e-6));
    assertThat(Math.abs(Rows.mean(encoded(encoding, encoding.validation()))[0]))
        .isGreaterThan(1e-3);
    assertThat(Encoding.of(data, WHITE, Cancellation.NEVER)).isSameAs(encoding);
  }

  private static List<float[]> encoded(Encoding encoding, Inputs part) {
    return List.of(encoding.encoder().encode(part.examples().rows()));
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void rowsThatAreEncodedByTheBatchHaveTheBitsOfThoseThatAreKept(Engine engine) {
    Dataset data = Fixtures.clusters();
    Encoding.Recipe recipe =
        new Encoding.Recipe(0.1, WHITE.scale(), Preprocess.WHITEN, 0.01, engine);
    int[] order = {5, 300, 17, 0, 99, 2, 41};
    Matrix kept = engine.copyOf(MatrixUtils.createRealMatrix(order.length, 13));
    Matrix fresh = kept.blank();

    Encoding.of(data, recipe, Long.MAX_VALUE, Cancellation.NEVER).train().load(kept, order, 0);
    Encoding.of(data, recipe, 0, Cancellation.NEVER).train().load(fresh, order, 0);

    assertThat(kept.toRealMatrix().getNorm()).isPositive();
    assertThat(fresh.toRealMatrix()).isEqualTo(kept.toRealMatrix());
  }

  @Test
  void decodingUndoesEncodingAndDropsTheConstantInput() {
    Dataset data = Fixtures.clusters();
    Encoding encoding = Encoding.of(data, WHITE, Cancellation.NEVER);
    float[][] row = {data.test().rows()[0]};

    float[][] encoded = encoding.encoder().encode(row);
    double[] decoded =
        encoding.encoder().unscale(encoding.encoder().decode(Rows.toRealMatrix(encoded))[0]);

    assertThat(encoded[0]).hasSize(13).endsWith(1f);
    assertThat(Rows.narrow(decoded)).containsExactly(row[0], within(1e-4f));
  }

  @Test
  void theEmbeddedDigitsAreWhole() {
    assertThat(Embedded.mnistSmall().describe())
        .isEqualTo("10,000 training and 2,000 test rows, 784 features (28 x 28), 10 classes");
  }

  private static Dataset small(float[][] rows, String... labels) {
    return new Dataset(new Labelled(rows, List.of(labels)), Labelled.NONE, List.of(1L));
  }
}
