package pcsweep.jobs.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import pcsweep.core.model.TrainingRange;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.console.Words;

/**
 * Notices input in other units than the training rows, which a network would classify wrongly
 * without any sign. Real data has odd rows, so only what most rows have in common counts, and a few
 * rows must be further out than many.
 *
 * @param names of the features, or none
 */
record RangeCheck(TrainingRange range, List<String> names, boolean images) {
  private static final int MANY_ROWS = 5;

  /** How many times too large or too small the values of many rows must be, and those of a few. */
  private static final double FACTOR_OF_MANY = 10;

  private static final double FACTOR_OF_FEW = 50;

  /** How many widths of a feature's range a value must lie outside of it. */
  private static final double WIDTHS = 5;

  private static final int MOST_NAMED = 3;

  /** What is wrong with the rows and the likely cause, if they are far from the training rows. */
  Optional<String> objection(float[][] rows) {
    boolean many = rows.length >= MANY_ROWS;
    int[] strays = images ? new int[0] : strayFeatures(rows);
    if (strays.length == 0) {
      return wrongSize(rows, many ? FACTOR_OF_MANY : FACTOR_OF_FEW);
    }
    return many || strays.length > 1 ? Optional.of(describe(strays, rows)) : Optional.empty();
  }

  /** Pixels divided by 255 lie within each pixel's range, but no training row was so faint. */
  private Optional<String> wrongSize(float[][] rows, double factor) {
    // The median is NaN, and so never out of range, if all rows are zeros.
    double peak = median(TrainingRange.peaks(List.of(rows)));
    boolean small = peak * factor < range.leastPeak();
    boolean large = peak > factor * range.greatestPeak();
    if (!small && !large) {
      return Optional.empty();
    }
    String cause =
        small
            ? "Were they divided by 255, or otherwise scaled already?"
            : "Were the training rows divided by 255, or otherwise scaled?";
    return Optional.of(
        "its values are far too %s: a typical row reaches %s, and the training rows reached %s. %s"
            .formatted(
                small ? "small" : "large",
                OutputFormat.cell(peak),
                span(range.leastPeak(), range.greatestPeak()),
                cause));
  }

  private int[] strayFeatures(float[][] rows) {
    return IntStream.range(0, range.least().length)
        .filter(
            i ->
                2 * column(rows, i).filter(value -> isFar(value, i)).count()
                    > column(rows, i).count())
        .toArray();
  }

  /** A feature that never varied has no range to judge by. */
  private boolean isFar(double value, int feature) {
    double least = range.least()[feature];
    double greatest = range.greatest()[feature];
    double outside = Math.max(least - value, value - greatest);
    // Values in too large a unit are near 0, which may be less than one width from the range.
    double nearestToZero = Math.max(least, -greatest);
    return greatest > least
        && (outside > WIDTHS * (greatest - least)
            || FACTOR_OF_MANY * Math.abs(value) < nearestToZero);
  }

  private String describe(int[] strays, float[][] rows) {
    String examples =
        IntStream.of(strays)
            .limit(MOST_NAMED)
            .mapToObj(
                i ->
                    "%s is typically %s, and was %s in training"
                        .formatted(
                            OutputFormat.cell(
                                names.isEmpty() ? "feature " + (i + 1) : names.get(i)),
                            OutputFormat.cell(median(column(rows, i))),
                            span(range.least()[i], range.greatest()[i])))
            .collect(joining("; "));
    return "it is far outside the training range in %s: %s. Is it in other units or scaled already, or are its columns in another order?"
        .formatted(Words.count(strays.length, "feature"), examples);
  }

  private static String span(double from, double to) {
    return from == to
        ? OutputFormat.cell(to)
        : OutputFormat.cell(from) + " to " + OutputFormat.cell(to);
  }

  private static DoubleStream column(float[][] rows, int feature) {
    return Stream.of(rows).mapToDouble(row -> row[feature]).filter(value -> !Double.isNaN(value));
  }

  private static double median(DoubleStream values) {
    return StatUtils.percentile(values.toArray(), 50);
  }
}
