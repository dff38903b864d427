package pcsweep.core.vision.raoballard;

import static pcsweep.core.model.Parameter.whole;
import static pcsweep.core.vision.PatchParameters.FILTER;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.stat.StatUtils;
import pcsweep.core.data.image.Image;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Parameter;
import pcsweep.core.vision.LearnedTensors;
import pcsweep.core.vision.RunContext;

/**
 * The responses |r − r_td| of the central module's error units to dark bars along the strip.
 *
 * @param responses a row for each length from 1 pixel on, and a column for each unit
 */
record LengthTuning(RealMatrix responses) {
  static final Parameter<Long> BAR_WIDTH =
      whole("bar_width", 2, 1, 32, "width of the test bars, in pixels");

  /** The plateau is the bars longer than this share of the strip: 18 pixels of 26. */
  private static final double PLATEAU = 0.7;

  /** A unit whose peak is below this share of the largest is silent, and so has no tuning. */
  private static final double SILENT = 0.01;

  /** The side of the blank image on which a bar is filtered. */
  private static final int CANVAS = 64;

  static LengthTuning of(LearnedTensors weights, Hierarchy.Feedback feedback, RunContext run) {
    Windows windows = new Windows(run);
    Matrix bars = run.engine().zeros(windows.width(), windows.height() * windows.width());
    for (int length = 1; length <= windows.width(); length++) {
      bars.setRow(length - 1, bar(length, windows, run).pixels());
    }
    // On average a bar has the variance of the training images.
    double gain = Math.sqrt((double) bars.rows() * bars.columns() / bars.sumOfSquares());
    bars.setScaled(gain * run.get(RaoBallard.INPUT_SCALE), bars);
    Hierarchy network = new Hierarchy(weights, bars.rows(), run);
    network.settle(windows.of(bars), feedback);
    return new LengthTuning(network.errorUnits(Hierarchy.MODULES / 2).toRealMatrix());
  }

  double[] curve(int unit) {
    return Arrays.stream(responses.getColumn(unit)).map(Math::abs).toArray();
  }

  /** The share of units for which (peak − plateau) / peak exceeds a half. */
  double endStopped() {
    int units = responses.getColumnDimension();
    double[] peaks =
        IntStream.range(0, units).mapToDouble(unit -> StatUtils.max(curve(unit))).toArray();
    double least = SILENT * StatUtils.max(peaks);
    int from = (int) (PLATEAU * responses.getRowDimension());
    int count = responses.getRowDimension() - from;
    return IntStream.range(0, units)
            .filter(unit -> peaks[unit] > least)
            .filter(unit -> StatUtils.mean(curve(unit), from, count) < peaks[unit] / 2)
            .count()
        / (double) units;
  }

  private static Image bar(int length, Windows windows, RunContext run) {
    int thickness = run.count(BAR_WIDTH);
    Image canvas =
        Image.of(CANVAS, CANVAS, (row, column) -> -cover(row, thickness) * cover(column, length));
    return run.get(FILTER)
        .apply(canvas, run.cancellation())
        .crop(
            (CANVAS - windows.height()) / 2,
            (CANVAS - windows.width()) / 2,
            windows.height(),
            windows.width());
  }

  /** How much of a pixel lies in a centered interval of this length. */
  private static double cover(int pixel, int length) {
    return Math.max(0, Math.min(1, (length + 1) / 2.0 - Math.abs(pixel - (CANVAS - 1) / 2.0)));
  }
}
