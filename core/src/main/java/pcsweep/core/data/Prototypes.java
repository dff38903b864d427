package pcsweep.core.data;

import java.util.Arrays;

/** Each class's mean, and the RMS distance of its members from that mean. */
public record Prototypes(double[][] means, double[] radii) {
  /** Of examples that lack no class. */
  static Prototypes of(Examples examples, int classes) {
    double[][] means = new double[classes][];
    double[] radii = new double[classes];
    for (int c = 0; c < classes; c++) {
      float[][] members = examples.members(c);
      means[c] = Rows.mean(members);
      radii[c] = Math.sqrt(Arrays.stream(Rows.variance(members, means[c])).sum());
    }
    return new Prototypes(means, radii);
  }
}
