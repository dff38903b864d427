package pcsweep.core.pcn.scoring;

import static pcsweep.core.pcn.Parameters.HIDE;
import static pcsweep.core.pcn.Parameters.HIDE_FRACTION;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.Cancellation;
import pcsweep.core.Seeds;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Encoder;
import pcsweep.core.data.Encoding;
import pcsweep.core.data.Examples;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.core.pcn.Parameters.Hide;
import pcsweep.core.pcn.network.Network;

/**
 * Validation rows with a part hidden, and what a network made of them. Rows and masks depend on the
 * data and the two keys alone, so all runs face the same ones.
 *
 * @param withGaps NaN where a value was hidden
 */
public record Occlusion(Examples originals, float[][] withGaps, Completion.Filled filled) {
  public static final int MOST_ROWS = 2000;

  /** Needs validation rows. */
  public static Occlusion of(
      Network network, Encoding data, Grid shape, Settings run, Cancellation cancellation) {
    Examples validation = data.validation().examples();
    Examples rows = validation.size() > MOST_ROWS ? validation.sample(MOST_ROWS) : validation;
    RandomGenerator random = Seeds.stream(0, "masks");
    float[][] withGaps = new float[rows.size()][];
    Arrays.setAll(
        withGaps, i -> hidden(rows.row(i), shape, run.get(HIDE), run.get(HIDE_FRACTION), random));
    return new Occlusion(
        rows, withGaps, Completion.of(withGaps, network, data.encoder(), run, cancellation));
  }

  public Measures scores(Encoder encoder) {
    double squares = 0;
    long gaps = 0;
    int hits = 0;
    for (int row = 0; row < withGaps.length; row++) {
      float[] truth = encoder.scale(originals.row(row));
      float[] guess = encoder.scale(filled.rows()[row]);
      for (int i = 0; i < truth.length; i++) {
        if (Float.isNaN(withGaps[row][i])) {
          squares += (guess[i] - truth[i]) * (guess[i] - truth[i]);
          gaps++;
        }
      }
      hits += filled.classes()[row] == originals.classes()[row] ? 1 : 0;
    }
    return Measures.of(Scores.COMPLETION_ERROR, squares / gaps)
        .with(Scores.OCCLUDED_ACCURACY, (double) hits / withGaps.length);
  }

  /** One row of each of some classes, in the three forms of {@link Sample#OF_COMPLETION}. */
  public List<Sample> samples(Dataset data, int mostClasses) {
    List<IntFunction<float[]>> forms =
        List.of(originals::row, row -> withGaps[row], row -> filled.rows()[row]);
    int[] shown =
        Stream.of(originals.byClass())
            .limit(mostClasses)
            .mapToInt(members -> members[members.length / 2])
            .toArray();
    List<Sample> samples = new ArrayList<>();
    for (int form = 0; form < forms.size(); form++) {
      for (int row : shown) {
        Tensor tensor =
            new Tensor(
                data.labels().get(originals.classes()[row]),
                data.shape(),
                forms.get(form).apply(row));
        samples.add(new Sample(Sample.OF_COMPLETION.get(form), tensor, Measures.NONE));
      }
    }
    return samples;
  }

  /** A copy with gaps. An image loses whole pixels, and a table single features. */
  static float[] hidden(
      float[] row, Grid shape, Hide part, double fraction, RandomGenerator random) {
    Grid grid = shape.equals(Grid.flat(row.length)) ? new Grid(1, row.length, 1) : shape;
    int pixels = grid.height() * grid.width();
    long lines = share(fraction, grid.height());
    long columns = share(fraction, grid.width());
    int[] ranks = MathArrays.natural(pixels);
    if (part == Hide.RANDOM) {
      MathArrays.shuffle(ranks, random);
    }
    IntPredicate isHidden =
        switch (part) {
          case NONE -> pixel -> false;
          case TOP -> pixel -> pixel / grid.width() < lines;
          case BOTTOM -> pixel -> pixel / grid.width() >= grid.height() - lines;
          case LEFT -> pixel -> pixel % grid.width() < columns;
          case RIGHT -> pixel -> pixel % grid.width() >= grid.width() - columns;
          case RANDOM -> pixel -> ranks[pixel] < share(fraction, pixels);
        };
    float[] withGaps = row.clone();
    IntStream.range(0, pixels)
        .filter(isHidden)
        .forEach(
            pixel ->
                Arrays.fill(
                    withGaps, pixel * grid.channels(), (pixel + 1) * grid.channels(), Float.NaN));
    return withGaps;
  }

  /** Any share above 0 is at least one. */
  private static long share(double fraction, int count) {
    return Math.max(fraction > 0 ? 1 : 0, Math.round(fraction * count));
  }
}
