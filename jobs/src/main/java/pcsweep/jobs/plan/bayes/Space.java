package pcsweep.jobs.plan.bayes;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.random.RandomGenerator;

/** Where to search: the unit cube, in which some coordinates take only a few values. */
public record Space(List<Coordinate> coordinates) {
  /**
   * One side of the cube.
   *
   * @param ordered false for categories, of which no two are nearer than any other two
   * @param snap from any number in [0, 1] to the value that stands for it
   */
  public record Coordinate(boolean ordered, DoubleUnaryOperator snap) {
    public static final Coordinate REAL = new Coordinate(true, x -> x);

    /** Each has an equal share of [0, 1], and lies at its middle. */
    public static Coordinate categories(int count) {
      return new Coordinate(false, x -> (Math.min(count - 1, Math.floor(x * count)) + 0.5) / count);
    }
  }

  int size() {
    return coordinates.size();
  }

  boolean isOrdered(int i) {
    return coordinates.get(i).ordered;
  }

  /** The point of the space that stands for any numbers. */
  double[] snapped(double[] point) {
    double[] snapped = new double[point.length];
    Arrays.setAll(
        snapped, i -> coordinates.get(i).snap.applyAsDouble(Math.max(0, Math.min(1, point[i]))));
    return snapped;
  }

  double[] random(RandomGenerator random) {
    return snapped(DoubleStream.generate(random::nextDouble).limit(size()).toArray());
  }

  /** The square of the distance between two points along one coordinate. */
  double squaredGap(double[] a, double[] b, int i) {
    double gap = a[i] - b[i];
    return isOrdered(i) || gap == 0 ? gap * gap : 1;
  }

  double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += squaredGap(a, b, i);
    }
    return sum;
  }
}
