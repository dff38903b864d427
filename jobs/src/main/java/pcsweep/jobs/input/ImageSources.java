package pcsweep.jobs.input;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Images;
import pcsweep.jobs.console.Words;

/** Unlabelled images, for the models that learn from patches. */
final class ImageSources {
  private static final Pattern IMAGE = Pattern.compile("(?i)[^.].*\\.(png|jpe?g|gif|bmp|tiff?)");

  private static final long MOST_PIXELS = 250_000_000;

  private ImageSources() {}

  /** The photographs, one image, or the images in a folder. Other files there are passed over. */
  static Images read(Source source) throws IOException {
    String name = source.dataset();
    if (name.equals(Images.PHOTOS)) {
      return Images.photos();
    }
    if (Sources.BUILT_IN.contains(name)) {
      throw new BadInputException(
          name + " holds labelled rows; this model needs photos or a folder of images");
    }
    Path location = Locations.path(name);
    FileSystem files = Locations.fileSystem(location);
    Map<String, BufferedImage> pictures = new HashMap<>();
    for (FileStatus file : files.listStatus(location)) {
      if (file.isFile() && IMAGE.matcher(file.getPath().getName()).matches()) {
        pictures.put(file.getPath().getName(), decode(files, file.getPath()));
      }
    }
    try {
      return Images.of(pictures);
    } catch (BadInputException e) {
      throw new BadInputException(Locations.show(location) + ": " + e.getMessage(), e);
    }
  }

  private static BufferedImage decode(FileSystem files, Path file) throws IOException {
    String place = Locations.show(file);
    try (InputStream in = files.open(file)) {
      return Picture.image(
          in,
          place,
          (height, width) -> {
            if (height * width > MOST_PIXELS) {
              throw new BadInputException(
                  place + ": an image is limited to " + Words.count(MOST_PIXELS, "pixel"));
            }
          });
    }
  }
}
