package pcsweep.jobs.report;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import pcsweep.core.model.Tensor;

/** Samples side by side in one picture, each stretched over the full range of brightness. */
public final class Mosaic {
  private static final int TILE_PIXELS = 112;
  private static final int GAP = 4;

  private Mosaic() {}

  /** Takes tensors of one shape: a length, or a height, a width and any channels. */
  public static byte[] png(List<Tensor> tiles) {
    List<Long> shape = tiles.get(0).shape();
    int height = shape.size() == 1 ? 1 : Math.toIntExact(shape.get(0));
    int width = Math.toIntExact(shape.get(shape.size() == 1 ? 0 : 1));
    int zoom = Math.max(1, TILE_PIXELS / Math.max(height, width));
    int across =
        height == 1 ? 1 : Math.max(Math.min(10, tiles.size()), (int) Math.sqrt(tiles.size()));
    int down = (tiles.size() + across - 1) / across;
    int stepX = width * zoom + GAP;
    int stepY = height * zoom + GAP;
    BufferedImage image =
        new BufferedImage(across * stepX + GAP, down * stepY + GAP, BufferedImage.TYPE_INT_ARGB);
    for (int i = 0; i < tiles.size(); i++) {
      int[] colors = colors(tiles.get(i).values(), height * width);
      for (int y = 0; y < height * zoom; y++) {
        for (int x = 0; x < width * zoom; x++) {
          image.setRGB(
              GAP + i % across * stepX + x,
              GAP + i / across * stepY + y,
              colors[y / zoom * width + x / zoom]);
        }
      }
    }
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", png);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return png.toByteArray();
  }

  /** Three channels are red, green and blue; of any other number, the first is gray. */
  private static int[] colors(float[] values, int pixels) {
    var range = IntStream.range(0, values.length).mapToDouble(i -> values[i]).summaryStatistics();
    double span = Math.max(range.getMax() - range.getMin(), Double.MIN_NORMAL);
    int channels = values.length / pixels;
    int[] colors = new int[pixels];
    for (int pixel = 0; pixel < pixels; pixel++) {
      colors[pixel] = 0xff;
      for (int channel = 0; channel < 3; channel++) {
        float value = values[pixel * channels + (channels == 3 ? channel : 0)];
        colors[pixel] =
            colors[pixel] << 8 | (int) Math.round(255 * (value - range.getMin()) / span);
      }
    }
    return colors;
  }
}
