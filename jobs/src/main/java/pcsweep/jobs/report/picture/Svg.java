package pcsweep.jobs.report.picture;

import static java.util.stream.Collectors.joining;

import java.util.Base64;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** An SVG document that is written shape by shape. */
final class Svg {
  private final StringBuilder shapes = new StringBuilder();

  /** The anchor is start, middle or end. */
  void text(double x, double y, String anchor, String color, String words) {
    add(
        "<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>%s</text>",
        x, y, anchor, color, StringEscapeUtils.escapeXml10(words));
  }

  /** Takes points as x and y. */
  void line(String color, double width, boolean dashed, List<double[]> points) {
    add(
        "<polyline fill='none' stroke='%s' stroke-width='%.1f'%s points='%s'/>",
        color,
        width,
        dashed ? " stroke-dasharray='5 3'" : "",
        points.stream()
            .map(point -> String.format(Locale.ROOT, "%.1f,%.1f", point[0], point[1]))
            .collect(joining(" ")));
  }

  void dot(String color, double[] point) {
    add("<circle cx='%.1f' cy='%.1f' r='2.5' fill='%s'/>", point[0], point[1], color);
  }

  /** Stretches a PNG over a box. */
  void image(double x, double y, double width, double height, byte[] png) {
    add(
        "<image x='%.1f' y='%.1f' width='%.1f' height='%.1f' preserveAspectRatio='none' style='image-rendering:pixelated' href='data:image/png;base64,%s'/>",
        x, y, width, height, Base64.getEncoder().encodeToString(png));
  }

  String document(int width, int height) {
    return """
        <svg xmlns='http://www.w3.org/2000/svg' width='%1$s' height='%2$s' viewBox='0 0 %1$s %2$s' font-family='sans-serif' font-size='13'>
        <rect width='%1$s' height='%2$s' fill='white'/>
        %3$s</svg>
        """
        .formatted(width, height, shapes);
  }

  private void add(String format, Object... values) {
    shapes.append(new Formatter(Locale.ROOT).format(format, values)).append('\n');
  }
}
