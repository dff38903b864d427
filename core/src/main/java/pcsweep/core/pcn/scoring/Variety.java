package pcsweep.core.pcn.scoring;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Encoding;
import pcsweep.core.data.Examples;
import pcsweep.core.data.Prototypes;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Measures;

/**
 * The scores of many samples of each class: whether they differ as real rows do, and stay in their
 * class.
 */
public final class Variety {
  private static final int MOST_TRAINING_ROWS = 10_000;

  private Variety() {}

  public static Measures of(
      Generation generation, Encoding data, Engine engine, Cancellation cancellation) {
    int classes = generation.samples().length;
    float[][] drawn = Stream.of(generation.drawn()).map(Rows::narrow).toArray(float[][]::new);
    Examples samples =
        new Examples(drawn, IntStream.range(0, drawn.length).map(row -> row % classes).toArray());
    Examples train = data.train().examples();
    Examples real =
        scaled(train.size() > MOST_TRAINING_ROWS ? train.sample(MOST_TRAINING_ROWS) : train, data);
    return Measures.of(
            Scores.TEACHES,
            nearestAgrees(
                scaled(data.validation().examples(), data), samples, engine, cancellation))
        .with(Scores.FAITHFUL, nearestAgrees(samples, real, engine, cancellation))
        .with(Scores.SPREAD, spread(generation, data.prototypes()));
  }

  /** The mean over the classes whose rows differ at all. */
  private static double spread(Generation generation, Prototypes prototypes) {
    int classes = generation.samples().length;
    double[][] drawn = generation.drawn();
    double[] squares = new double[classes];
    for (int row = 0; row < drawn.length; row++) {
      double distance = MathArrays.distance(drawn[row], generation.samples()[row % classes]);
      squares[row % classes] += distance * distance * classes / drawn.length;
    }
    return IntStream.range(0, classes)
        .filter(c -> prototypes.radii()[c] > 0)
        .mapToDouble(c -> Math.sqrt(squares[c]) / prototypes.radii()[c])
        .average()
        .orElse(Double.NaN);
  }

  /** The share of the queries whose nearest known row has their class; NaN if there are none. */
  static double nearestAgrees(
      Examples queries, Examples known, Engine engine, Cancellation cancellation) {
    float[][] rows = known.rows();
    // About their own mean, distances keep their digits in float32.
    double[] center = Rows.mean(rows);
    Matrix centered = engine.zeros(rows.length, center.length);
    double[] halfSquares = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      float[] row = Rows.minus(rows[i], center);
      centered.setRow(i, row);
      halfSquares[i] =
          IntStream.range(0, row.length).mapToDouble(k -> (double) row[k] * row[k] / 2).sum();
    }
    Matrix columns = centered.transposed();
    Matrix chunk = engine.zeros(Rows.CHUNK, center.length);
    Matrix dots = engine.zeros(Rows.CHUNK, rows.length);
    List<float[]> asked = Rows.lazily(queries.size(), i -> Rows.minus(queries.row(i), center));
    int hits = 0;
    for (int from = 0; from < asked.size(); from += Rows.CHUNK) {
      cancellation.check();
      int count = Rows.load(chunk, asked, from);
      dots.setProduct(chunk, columns);
      for (int row = 0; row < count; row++) {
        hits +=
            known.classes()[nearest(dots, row, halfSquares)] == queries.classes()[from + row]
                ? 1
                : 0;
      }
    }
    return (double) hits / asked.size();
  }

  /** ‖q − k‖² is least where ‖k‖² / 2 − q·k is. */
  private static int nearest(Matrix dots, int row, double[] halfSquares) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < halfSquares.length; i++) {
      double distance = halfSquares[i] - dots.get(row, i);
      if (distance < least) {
        least = distance;
        best = i;
      }
    }
    return best;
  }

  private static Examples scaled(Examples examples, Encoding data) {
    return new Examples(
        examples.view().stream().map(data.encoder()::scale).toArray(float[][]::new),
        examples.classes());
  }
}
