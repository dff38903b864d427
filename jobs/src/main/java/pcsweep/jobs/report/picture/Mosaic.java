package pcsweep.jobs.report.picture;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.TrainingRange;
import pcsweep.jobs.input.schema.Gaps;

/** Samples side by side in one picture, on white. */
public final class Mosaic {
  private static final int TILE_PIXELS = 112;
  private static final int GAP = 4;
  private static final int MOST_ACROSS = 32;
  private static final int MOST_LINES = 20;

  private Mosaic() {}

  /**
   * A block for each kind and shape of sample, one below the other.
   *
   * @param examples rows that span the data's scale, if the samples are of classes
   */
  public static byte[] png(List<Sample> samples, List<Tensor> examples, Brightness brightness) {
    List<BufferedImage> blocks = new ArrayList<>();
    for (List<Sample> alike : alike(samples)) {
      List<Tile> tiles = tiles(alike, samples, examples, brightness);
      Tile first = tiles.get(0);
      int zoom = Math.max(1, TILE_PIXELS / Math.max(first.height(), first.width()));
      blocks.add(block(tiles, first.height() == 1 ? 1 : across(alike), zoom, GAP));
    }
    return png(stacked(blocks));
  }

  /** Takes the samples to show, and all that share their scale. */
  static List<Tile> tiles(
      List<Sample> shown, List<Sample> all, List<Tensor> examples, Brightness brightness) {
    boolean ofTable = !shown.stream().map(Sample::tensor).allMatch(Tile::isImage);
    return ofTable
        ? featureByFeature(shown, all, examples)
        : shown.stream().map(new Palette(brightness, examples, all)::tile).toList();
  }

  /** The samples of each kind and shape, in the order in which they first come. */
  static Collection<List<Sample>> alike(List<Sample> samples) {
    return samples.stream()
        .collect(
            groupingBy(
                sample -> List.of(sample.kind(), sample.tensor().shape()),
                LinkedHashMap::new,
                toList()))
        .values();
  }

  /** A table's features have units of their own, so each runs from black to white by itself. */
  private static List<Tile> featureByFeature(
      List<Sample> shown, List<Sample> all, List<Tensor> examples) {
    TrainingRange ranges =
        TrainingRange.of(
            Stream.concat(all.stream().map(Sample::tensor), examples.stream())
                .map(Tensor::values)
                .filter(row -> !Gaps.areIn(row))
                .toList());
    List<Tile> tiles = new ArrayList<>();
    for (Sample sample : shown) {
      float[] shades = sample.tensor().values().clone();
      for (int i = 0; i < shades.length; i++) {
        if (!Float.isNaN(shades[i])) {
          shades[i] = new Tile.Range(ranges.least()[i], ranges.greatest()[i]).shade(shades[i]);
        }
      }
      tiles.add(new Tile(1, shades.length, shades, new Tile.Range(0, Tile.WHITE)));
    }
    return tiles;
  }

  /** As many of the samples that were drawn, class after class, as one picture can show. */
  public static List<Sample> firstLines(List<Sample> drawn) {
    return drawn.subList(
        0, Math.min(drawn.size(), MOST_LINES * Math.min(MOST_ACROSS, labels(drawn))));
  }

  private static int labels(List<Sample> samples) {
    return (int) samples.stream().map(sample -> sample.tensor().name()).distinct().count();
  }

  /**
   * A column for each class of drawn samples. Else one row of up to 16 tiles, or a block twice as
   * wide as it is high.
   */
  static int across(List<Sample> alike) {
    if (alike.get(0).kind().equals(Sample.DRAWN) && labels(alike) <= MOST_ACROSS) {
      return labels(alike);
    }
    int tiles = alike.size();
    return Math.max(Math.min(16, tiles), (int) Math.ceil(Math.sqrt(2.0 * tiles)));
  }

  /** Takes tiles of one shape. */
  static byte[] png(List<Tile> tiles, int across, int zoom, int gap) {
    return png(block(tiles, across, zoom, gap));
  }

  private static BufferedImage block(List<Tile> tiles, int across, int zoom, int gap) {
    Tile first = tiles.get(0);
    int stepX = first.width() * zoom + gap;
    int stepY = first.height() * zoom + gap;
    int down = (tiles.size() + across - 1) / across;
    BufferedImage image =
        white(
            across * stepX + gap,
            down * stepY + gap,
            tiles.stream().mapToInt(Tile::bands).max().orElseThrow());
    for (int i = 0; i < tiles.size(); i++) {
      for (int y = 0; y < first.height() * zoom; y++) {
        for (int x = 0; x < first.width() * zoom; x++) {
          image
              .getRaster()
              .setPixel(
                  gap + i % across * stepX + x,
                  gap + i / across * stepY + y,
                  tiles.get(i).pixel(x / zoom, y / zoom));
        }
      }
    }
    return image;
  }

  /** A gray block beside a colored one gives each band its one shade. */
  private static BufferedImage stacked(List<BufferedImage> blocks) {
    BufferedImage image =
        white(
            blocks.stream().mapToInt(BufferedImage::getWidth).max().orElseThrow(),
            blocks.stream().mapToInt(BufferedImage::getHeight).sum(),
            blocks.stream().mapToInt(block -> block.getRaster().getNumBands()).max().orElseThrow());
    int top = 0;
    for (BufferedImage block : blocks) {
      Raster from = block.getRaster();
      for (int band = 0; band < image.getRaster().getNumBands(); band++) {
        int[] shades =
            from.getSamples(
                0, 0, from.getWidth(), from.getHeight(), band % from.getNumBands(), (int[]) null);
        image.getRaster().setSamples(0, top, from.getWidth(), from.getHeight(), band, shades);
      }
      top += block.getHeight();
    }
    return image;
  }

  private static BufferedImage white(int width, int height, int bands) {
    BufferedImage image =
        new BufferedImage(
            width,
            height,
            bands == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
    Arrays.fill(((DataBufferByte) image.getRaster().getDataBuffer()).getData(), (byte) Tile.WHITE);
    return image;
  }

  private static byte[] png(BufferedImage image) {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", png);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return png.toByteArray();
  }
}
