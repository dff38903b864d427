package pcsweep.jobs.report.picture;

import java.awt.Color;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Trace;

/**
 * A trace as a column of plots for each mode, with a line for each layer, above a film strip of the
 * sample.
 */
public final class TraceFigure {
  private static final int WIDTH = 1020;
  private static final int MARGIN = 20;
  private static final int COLUMN = 330;
  private static final int ROW = 180;
  private static final int PLOT_WIDTH = 255;
  private static final int PLOT_HEIGHT = 125;
  private static final int TOP = 100;
  private static final int MOST_POINTS = 250;
  private static final int MOST_DOTS = 30;
  private static final int MOST_KEYS = 8;
  private static final String INK = "#222";

  /** Errors die away without end, so a plot shows this many powers of ten at most. */
  private static final int DECADES = 8;

  /** A row of plots. Its second curve, if it has one, is dashed. */
  private record Quantity(
      String title, boolean logarithmic, List<ToDoubleFunction<Trace.Reading>> curves) {}

  private static final List<Quantity> QUANTITIES =
      List.of(
          new Quantity("‖x‖", false, List.of(Trace.Reading::state)),
          new Quantity("‖ε‖", true, List.of(Trace.Reading::error, Trace.Reading::topDownError)),
          new Quantity("energy", true, List.of(Trace.Reading::energy)));

  private final Svg svg = new Svg();
  private final int layers;

  private TraceFigure(int layers) {
    this.layers = layers;
  }

  /** Takes rows that span the data's scale, which sets the film's brightness. */
  public static String svg(
      String title, Trace trace, List<Tensor> examples, Brightness brightness) {
    TraceFigure figure = new TraceFigure(trace.steps().get(0).layers().size());
    figure.svg.text(MARGIN, 26, "start", INK, title);
    figure.key(trace);
    int left = MARGIN + 55;
    for (Trace.Mode mode : Trace.Mode.values()) {
      List<Trace.Step> steps = trace.steps().stream().filter(step -> step.mode() == mode).toList();
      for (int row = 0; row < QUANTITIES.size(); row++) {
        figure.plot(left, TOP + row * ROW, QUANTITIES.get(row), steps);
      }
      left += COLUMN;
    }
    int bottom = figure.film(TOP + QUANTITIES.size() * ROW, trace.film(), examples, brightness);
    return figure.svg.document(WIDTH, bottom + MARGIN);
  }

  private void key(Trace trace) {
    int keys = Math.min(layers, MOST_KEYS);
    for (int i = 0; i < keys; i++) {
      int layer = i * (layers - 1) / (keys - 1);
      double x = MARGIN + 100 * i;
      svg.line(color(layer), 3, false, List.of(new double[] {x, 50}, new double[] {x + 20, 50}));
      svg.text(
          x + 25,
          54,
          "start",
          INK,
          layer == 0 ? "input" : layer == layers - 1 ? "class" : "layer " + layer);
    }
    if (!Double.isNaN(trace.steps().get(0).layers().get(0).topDownError())) {
      svg.text(WIDTH - MARGIN, 54, "end", INK, "dashed: top-down error");
    }
  }

  private void plot(double left, double top, Quantity quantity, List<Trace.Step> steps) {
    DoubleUnaryOperator scale = quantity.logarithmic ? Math::log10 : value -> value;
    DoubleSummaryStatistics all =
        steps.stream()
            .flatMap(step -> step.layers().stream())
            .flatMapToDouble(
                reading ->
                    quantity.curves.stream().mapToDouble(curve -> curve.applyAsDouble(reading)))
            .map(scale)
            .filter(Double::isFinite)
            .summaryStatistics();
    double[] ticks = quantity.logarithmic ? decades(all) : fromZero(all);
    double low = ticks[0];
    double high = ticks[ticks.length - 1];
    DoubleUnaryOperator y = value -> top + PLOT_HEIGHT * (high - value) / (high - low);
    long last = Math.max(1, steps.size() - 1);

    svg.text(left, top - 12, "start", INK, steps.get(0).mode().word() + ": " + quantity.title);
    for (double tick : ticks) {
      double at = y.applyAsDouble(tick);
      svg.line(
          "#ddd", 1, false, List.of(new double[] {left, at}, new double[] {left + PLOT_WIDTH, at}));
      svg.text(
          left - 6,
          at + 4,
          "end",
          INK,
          quantity.logarithmic ? "1e" + Math.round(tick) : number(tick));
    }
    double time = steps.get(steps.size() - 1).time();
    svg.text(left, top + PLOT_HEIGHT + 16, "start", INK, "step 0");
    svg.text(
        left + PLOT_WIDTH,
        top + PLOT_HEIGHT + 16,
        "end",
        INK,
        last + (Double.isNaN(time) ? " of one pass" : ", at " + number(time) + " τ"));

    int[] shown =
        LongStream.rangeClosed(0, MOST_POINTS)
            .mapToInt(i -> (int) (i * i * (steps.size() - 1) / (MOST_POINTS * MOST_POINTS)))
            .distinct()
            .toArray();
    for (int layer = 0; layer < layers; layer++) {
      for (int curve = 0; curve < quantity.curves.size(); curve++) {
        List<double[]> points = new ArrayList<>();
        for (int step : shown) {
          double value =
              scale.applyAsDouble(
                  quantity.curves.get(curve).applyAsDouble(steps.get(step).layers().get(layer)));
          if (value >= low && value <= high) {
            points.add(
                new double[] {left + (double) PLOT_WIDTH * step / last, y.applyAsDouble(value)});
          }
        }
        String color = color(layer);
        svg.line(color, 1.5, curve > 0, points);
        points.stream()
            .filter(any -> steps.size() <= MOST_DOTS)
            .forEach(point -> svg.dot(color, point));
      }
    }
  }

  /** Returns where it ends. */
  private int film(int top, List<Tensor> frames, List<Tensor> examples, Brightness brightness) {
    svg.text(MARGIN, top, "start", INK, "The sample as it forms, by step");
    List<Sample> samples =
        frames.stream().map(frame -> Sample.ofClass(frame, Measures.NONE)).toList();
    List<Tile> tiles = Mosaic.tiles(samples, samples, examples, brightness);
    double width = Math.min(112, (WIDTH - 2.0 * MARGIN) / tiles.size() - 6);
    int height =
        (int) Math.max(20, Math.min(224, width * tiles.get(0).height() / tiles.get(0).width()));
    for (int i = 0; i < tiles.size(); i++) {
      double x = MARGIN + i * (width + 6);
      svg.image(x, top + 10, width, height, Mosaic.png(List.of(tiles.get(i)), 1, 1, 0));
      svg.text(x + width / 2, top + height + 26, "middle", INK, frames.get(i).name());
    }
    return top + height + 26;
  }

  /** Exponents of ten, evenly spaced. */
  private static double[] decades(DoubleSummaryStatistics exponents) {
    int high = exponents.getCount() == 0 ? 0 : (int) Math.ceil(exponents.getMax());
    int span = (int) Math.max(1, Math.min(DECADES, high - Math.floor(exponents.getMin())));
    int stride = span > 4 ? 2 : 1;
    int gaps = (span + stride - 1) / stride;
    return IntStream.rangeClosed(0, gaps).mapToDouble(i -> high - stride * (gaps - i)).toArray();
  }

  private static double[] fromZero(DoubleSummaryStatistics values) {
    double high =
        new BigDecimal(Math.max(values.getMax(), Float.MIN_NORMAL))
            .round(new MathContext(1, RoundingMode.UP))
            .doubleValue();
    return new double[] {0, high / 2, high};
  }

  private static String number(double value) {
    BigDecimal rounded = new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros();
    return Math.abs(rounded.scale()) < 6 ? rounded.toPlainString() : rounded.toString();
  }

  /** From dark blue at the input to orange at the class. */
  private String color(int layer) {
    double share = (double) layer / (layers - 1);
    int rgb = Color.HSBtoRGB((float) (0.65 - 0.57 * share), 0.85f, (float) (0.55 + 0.35 * share));
    return "#%06x".formatted(rgb & 0xffffff);
  }
}
