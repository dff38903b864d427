package pcsweep.core.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Each class's mean, and the RMS distance of its members from that mean. */
public record Prototypes(double[][] means, double[] radii) {
  /** Of examples that are sorted by class and lack none. */
  static Prototypes of(Examples examples, int classes) {
    int[] starts = new int[classes + 1];
    IntStream.range(0, examples.size()).forEach(i -> starts[examples.classes()[i] + 1] = i + 1);
    double[][] means = new double[classes][];
    double[] radii = new double[classes];
    for (int c = 0; c < classes; c++) {
      float[][] members = Arrays.copyOfRange(examples.rows(), starts[c], starts[c + 1]);
      means[c] = Rows.mean(members);
      radii[c] = Math.sqrt(Arrays.stream(Rows.variance(members, means[c])).sum());
    }
    return new Prototypes(means, radii);
  }
}
