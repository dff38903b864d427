package pcsweep.core.data;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.math3.random.RandomGenerator;
import pcsweep.core.Seeds;

/** The data sets that need no download. */
public final class Embedded {
  private static final double[][] TOY_CENTERS = {{1, 0.2, -0.6}, {-0.3, 1, 0.5}};
  private static final double TOY_SPREAD = 0.15;
  private static final int TOY_ROWS = 300;

  private Embedded() {}

  /** The paper's two Gaussian clusters in three dimensions. */
  public static Dataset toy() {
    return new Dataset(clusters("toy training"), clusters("toy test"), List.of(3L));
  }

  /** The first 10,000 training and 2,000 test digits of MNIST (LeCun, Cortes and Burges). */
  public static Dataset mnistSmall() {
    return new Dataset(digits("train"), digits("t10k"), List.of(28L, 28L));
  }

  private static Labelled clusters(String purpose) {
    RandomGenerator random = Seeds.stream(0, purpose);
    float[][] rows = new float[TOY_ROWS][3];
    for (int row = 0; row < TOY_ROWS; row++) {
      for (int i = 0; i < 3; i++) {
        rows[row][i] = (float) (TOY_CENTERS[row % 2][i] + TOY_SPREAD * random.nextGaussian());
      }
    }
    return new Labelled(
        rows, IntStream.range(0, TOY_ROWS).mapToObj(row -> String.valueOf(row % 2)).toList());
  }

  private static Labelled digits(String part) {
    return new Labelled(
        resource(part + "-images-idx3-ubyte.gz").rows(),
        resource(part + "-labels-idx1-ubyte.gz").labels());
  }

  private static Idx resource(String name) {
    try (InputStream in = Embedded.class.getResourceAsStream("mnist-small/" + name)) {
      return Idx.read(new BufferedInputStream(new GZIPInputStream(requireNonNull(in), 8192)), name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
