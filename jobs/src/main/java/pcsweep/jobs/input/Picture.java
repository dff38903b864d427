package pcsweep.jobs.input;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;

/**
 * A decoded image.
 *
 * @param values from 0 to 255, line by line: one for each pixel if all are gray, else three
 */
record Picture(long height, long width, float[] values) {
  private static final Pattern NAME =
      Pattern.compile(
          ".*\\.(png|jpe?g|jfif|gif|bmp|tiff?|webp|heic|avif|p[gp]m)", Pattern.CASE_INSENSITIVE);
  private static final Pattern DAMAGE = Pattern.compile("(?i)truncated|premature|corrupt");
  private static final int WHITE = 255;

  /** Kinds that cannot be decoded count too, so that they are refused and not passed over. */
  static boolean isNamed(DataFile file) {
    return NAME.matcher(file.name()).matches();
  }

  static Part readAll(String name, List<DataFile> files, List<String> labels) {
    List<Picture> pictures = new ArrayList<>();
    for (DataFile file : files) {
      Picture picture = file.read(in -> decode(in, file.toString(), files.size()));
      pictures.add(
          pictures.isEmpty() ? picture : picture.sizedAs(pictures.get(0), file.toString()));
    }
    return part(name, pictures, labels);
  }

  /** Pictures of one size as rows, in color if any of them is. */
  static Part part(String name, List<Picture> pictures, List<String> labels) {
    boolean color = pictures.stream().anyMatch(Picture::isColor);
    Picture first = pictures.get(0);
    List<Long> shape = List.of(first.height, first.width, color ? 3L : 1L);
    Limits.require(pictures.size(), Dataset.features(shape), name);
    float[][] rows =
        pictures.stream()
            .map(picture -> color && !picture.isColor() ? colored(picture.values) : picture.values)
            .toArray(float[][]::new);
    return Part.of(name, rows, labels, shape);
  }

  /**
   * Decodes any kind of image that ImageIO knows.
   *
   * @param count of the images of this size that will be held, which must be within the limits
   */
  static Picture decode(InputStream in, String place, long count) throws IOException {
    return of(
        image(in, place, (height, width) -> Limits.require(List.of(count, height, width), place)),
        place);
  }

  /** Decodes an image once {@code checkSize} has passed its height and width. */
  static BufferedImage image(InputStream in, String place, BiConsumer<Long, Long> checkSize)
      throws IOException {
    try (ImageInputStream stream = new MemoryCacheImageInputStream(in)) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
      if (!readers.hasNext()) {
        throw new BadInputException(place + ": is not a PNG, JPEG, GIF, BMP or TIFF image");
      }
      ImageReader reader = readers.next();
      List<String> warnings = new ArrayList<>();
      try {
        reader.setInput(stream, true, true);
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        checkSize.accept((long) reader.getHeight(0), (long) reader.getWidth(0));
        BufferedImage image = reader.read(0);
        if (warnings.stream().anyMatch(DAMAGE.asPredicate())) {
          throw new IOException(warnings.get(0));
        }
        return image;
      } catch (IOException | RuntimeException e) {
        throw DataFile.damaged(place, e);
      } finally {
        reader.dispose();
      }
    }
  }

  static float[] colored(float[] gray) {
    float[] color = new float[3 * gray.length];
    for (int i = 0; i < color.length; i++) {
      color[i] = gray[i / 3];
    }
    return color;
  }

  Picture sizedAs(Picture first, String place) {
    if (height != first.height || width != first.width) {
      throw new BadInputException(
          "%s: is %d x %d pixels, but the first image is %d x %d; resize them to one size"
              .formatted(place, height, width, first.height, first.width));
    }
    return this;
  }

  private boolean isColor() {
    return values.length > height * width;
  }

  /** Takes samples as they are stored, since getRGB would brighten gray. Clear pixels are white. */
  private static Picture of(BufferedImage stored, String place) {
    BufferedImage image = stored;
    if (stored.getColorModel() instanceof IndexColorModel palette) {
      image = palette.convertToIntDiscrete(stored.getRaster(), true);
    }
    ColorModel model = image.getColorModel();
    int colors = model.getNumColorComponents();
    if (colors != 1 && model.getColorSpace().getType() != ColorSpace.TYPE_RGB) {
      throw new BadInputException(place + ": its colors are neither gray nor RGB");
    }
    Raster raster = image.getRaster();
    int bands = raster.getNumBands();
    int pixels = image.getWidth() * image.getHeight();
    float[] samples = raster.getPixels(0, 0, image.getWidth(), image.getHeight(), (float[]) null);
    double[] full =
        Arrays.stream(model.getComponentSize()).mapToDouble(bits -> (1L << bits) - 1).toArray();
    float[] values = new float[pixels * colors];
    float[] gray = new float[pixels];
    boolean isGray = true;
    for (int pixel = 0; pixel < pixels; pixel++) {
      double alpha = model.hasAlpha() ? samples[pixel * bands + colors] / full[colors] : 1;
      for (int c = 0; c < colors; c++) {
        double level = samples[pixel * bands + c] * (double) WHITE / full[c];
        values[pixel * colors + c] = (float) (alpha * level + (1 - alpha) * WHITE);
        isGray &= values[pixel * colors + c] == values[pixel * colors];
      }
      gray[pixel] = values[pixel * colors];
    }
    return new Picture(image.getHeight(), image.getWidth(), isGray ? gray : values);
  }
}
