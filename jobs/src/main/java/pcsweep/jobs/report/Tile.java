package pcsweep.jobs.report;

import java.util.List;
import java.util.stream.IntStream;
import pcsweep.core.model.Tensor;

/** A sample as an image, stretched over the full range of brightness. */
record Tile(int height, int width, float[] values, double least, double span) {
  static final int WHITE = 255;

  /** A vector is an image one pixel high. */
  static Tile of(Tensor sample) {
    List<Long> shape = sample.shape();
    float[] values = sample.values();
    var range = IntStream.range(0, values.length).mapToDouble(i -> values[i]).summaryStatistics();
    return new Tile(
        isImage(sample) ? Math.toIntExact(shape.get(0)) : 1,
        Math.toIntExact(shape.get(isImage(sample) ? 1 : 0)),
        values,
        range.getMin(),
        Math.max(range.getMax() - range.getMin(), Double.MIN_NORMAL));
  }

  static boolean isImage(Tensor sample) {
    return sample.shape().size() > 1;
  }

  /** Three channels are red, green and blue; of any other number, the first is gray. */
  int bands() {
    return channels() == 3 ? 3 : 1;
  }

  /** From 0 to {@link #WHITE} in each band. */
  int[] pixel(int x, int y) {
    int[] pixel = new int[bands()];
    for (int band = 0; band < pixel.length; band++) {
      pixel[band] =
          (int) Math.round(WHITE * (values[(y * width + x) * channels() + band] - least) / span);
    }
    return pixel;
  }

  private int channels() {
    return values.length / (height * width);
  }
}
