package pcsweep.jobs.report.picture;

import java.util.List;
import java.util.stream.IntStream;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.input.schema.Gaps;

/** A sample as an image. */
public record Tile(int height, int width, float[] values, Range range) {
  static final int WHITE = 255;

  /** A missing value is blue, which no gray can be taken for. */
  private static final int[] GAP = {70, 130, 200};

  /** The values that are black and white. Those beyond them are clipped. */
  record Range(double black, double white) {
    static Range of(Tensor sample) {
      float[] values = sample.values();
      var all =
          IntStream.range(0, values.length)
              .mapToDouble(i -> values[i])
              .filter(value -> !Double.isNaN(value))
              .summaryStatistics();
      return new Range(all.getMin(), all.getMax());
    }

    Range union(Range other) {
      return new Range(Math.min(black, other.black), Math.max(white, other.white));
    }

    int shade(double value) {
      double share = (value - black) / Math.max(white - black, Double.MIN_NORMAL);
      return (int) Math.round(WHITE * Math.max(0, Math.min(1, share)));
    }
  }

  /** A vector is an image one pixel high. */
  static Tile of(Tensor sample, Range range) {
    List<Long> shape = sample.shape();
    return new Tile(
        isImage(sample) ? Math.toIntExact(shape.get(0)) : 1,
        Math.toIntExact(shape.get(isImage(sample) ? 1 : 0)),
        sample.values(),
        range);
  }

  public static boolean isImage(Tensor sample) {
    return sample.shape().size() > 1;
  }

  /** Three channels are red, green and blue; of any other number, the first is gray. */
  int bands() {
    return channels() == 3 || Gaps.areIn(values) ? 3 : 1;
  }

  /** Red, green and blue, from 0 to {@link #WHITE}. */
  int[] pixel(int x, int y) {
    int[] pixel = new int[3];
    for (int band = 0; band < pixel.length; band++) {
      float value = values[(y * width + x) * channels() + (channels() == 3 ? band : 0)];
      if (Float.isNaN(value)) {
        return GAP.clone();
      }
      pixel[band] = range.shade(value);
    }
    return pixel;
  }

  private int channels() {
    return values.length / (height * width);
  }
}
