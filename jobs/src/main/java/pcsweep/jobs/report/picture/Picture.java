package pcsweep.jobs.report.picture;

import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import pcsweep.core.model.Sample;

/** Rows of {@code samples} or {@code examples} as the page draws them: as images, or as numbers. */
public record Picture(List<Sheet> sheets, List<Vector> vectors) {
  private static final int MOST_TILES = 400;

  /** A mosaic, with one pixel around each tile. */
  record Sheet(String title, List<String> labels, int across, int width, int height, String png) {}

  /** The directions are those of its solution space, one after the other. */
  record Vector(String label, double[] values, List<Double> directions) {}

  /** Each kind of sample gets a sheet. */
  public static Picture of(List<Sample> samples, Palette palette) {
    List<Sample> images = samples.stream().filter(sample -> Tile.isImage(sample.tensor())).toList();
    return new Picture(
        Mosaic.alike(images).stream()
            .map(alike -> sheet(alike.stream().limit(MOST_TILES).toList(), palette))
            .toList(),
        samples.stream()
            .filter(sample -> !Tile.isImage(sample.tensor()))
            .map(Picture::vector)
            .toList());
  }

  private static Sheet sheet(List<Sample> images, Palette palette) {
    List<Tile> tiles = images.stream().map(palette::tile).toList();
    int across = Mosaic.across(images);
    String kind = images.get(0).kind();
    return new Sheet(
        kind.equals(Sample.CLASS) ? "" : kind,
        images.stream().map(image -> image.tensor().name()).toList(),
        across,
        tiles.get(0).width(),
        tiles.get(0).height(),
        Base64.getEncoder().encodeToString(Mosaic.png(tiles, across, 1, 1)));
  }

  private static Vector vector(Sample sample) {
    float[] values = sample.tensor().values();
    return new Vector(
        sample.tensor().name(),
        IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray(),
        sample.measures().find(Sample.SOLUTION_SPACE).orElse(List.of()));
  }
}
