package pcsweep.core.pcn.scoring;

import static pcsweep.core.pcn.Parameters.NOISE;
import static pcsweep.core.pcn.Parameters.SAMPLES_PER_CLASS;

import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Encoding;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.network.Network;

/**
 * A run's samples, in scaled features.
 *
 * @param drawn the first of each class, then the second of each, and so on
 * @param samples G_c: the mean of each class's samples
 * @param residuals the mean ‖ε‖ of each class
 * @param drift how far the samples moved in the last tenth of the time: see {@link
 *     SampleScores#drift}
 */
public record Generation(double[][] drawn, double[][] samples, double[] residuals, double drift) {
  private static final double SETTLED_DRIFT = 0.05;

  public static Generation of(
      Network network, Encoding encoding, Settings run, Cancellation cancellation) {
    int classes = network.architecture().classes();
    int count = Math.toIntExact(run.get(SAMPLES_PER_CLASS));
    long seed = run.get(Model.SEED);
    Drawing drawing = new Drawing(network, encoding.encoder(), run);
    Drawing.Draws draws = drawing.draw(count, seed, cancellation);
    // Noise never lets a sample rest, so the drift is that of the same generation without it.
    Drawing.Draws calm =
        drawing.varies()
            ? new Drawing(network, encoding.encoder(), run.with(NOISE, 0))
                .draw(1, seed, cancellation)
            : draws;
    double[][] sums = new double[classes][draws.samples()[0].length];
    double[] residuals = new double[classes];
    // The mean of equal samples must be that sample, to the bit.
    int distinct = drawing.varies() ? count : 1;
    for (int row = 0; row < distinct * classes; row++) {
      sums[row % classes] = MathArrays.ebeAdd(sums[row % classes], draws.samples()[row]);
      residuals[row % classes] += draws.residuals()[row] / distinct;
    }
    return new Generation(
        draws.samples(),
        Stream.of(sums).map(sum -> MathArrays.scale(1.0 / distinct, sum)).toArray(double[][]::new),
        residuals,
        SampleScores.drift(
            Arrays.copyOf(calm.earlier(), classes),
            Arrays.copyOf(calm.samples(), classes),
            encoding.prototypes()));
  }

  public boolean isSettled() {
    return drift <= SETTLED_DRIFT;
  }
}
