package pcsweep.jobs.report.picture;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.store.table.DataExamples;

/** Rows of {@code samples} or {@code examples} as the page draws them: as images, or as numbers. */
public record Picture(List<Sheet> sheets, List<Vector> vectors) {
  private static final int MOST_TILES = 400;

  /** A mosaic, with one pixel around each tile. */
  record Sheet(String title, List<String> labels, int across, int width, int height, String png) {}

  /**
   * A row of numbers.
   *
   * @param directions those of its solution space, one after the other
   * @param spread the deviation of each feature, if the values are a class's mean
   */
  record Vector(
      String label,
      double[] values,
      List<Double> directions,
      @JsonInclude(JsonInclude.Include.NON_NULL) double @Nullable [] spread) {}

  /** The real rows if there are any, and else the classes' means and spreads. */
  public static Optional<Picture> ofExamples(DataExamples examples, Palette palette) {
    if (!examples.real().isEmpty()) {
      return Optional.of(of(samples(Sample.CLASS, examples.real()), palette));
    }
    List<Tensor> means = examples.means();
    List<Tensor> spreads = examples.spreads();
    if (means.isEmpty()) {
      return Optional.empty();
    }
    if (Tile.isImage(means.get(0))) {
      List<Sample> both = new ArrayList<>(samples(DataExamples.MEAN, means));
      both.addAll(samples(DataExamples.SPREAD, spreads));
      return Optional.of(of(both, palette));
    }
    List<Vector> vectors = new ArrayList<>();
    for (int c = 0; c < means.size(); c++) {
      Tensor mean = means.get(c);
      vectors.add(new Vector(mean.name(), numbers(mean), List.of(), numbers(spreads.get(c))));
    }
    return Optional.of(new Picture(List.of(), vectors));
  }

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
    return new Vector(
        sample.tensor().name(),
        numbers(sample.tensor()),
        sample.measures().find(Sample.SOLUTION_SPACE).orElse(List.of()),
        null);
  }

  private static double[] numbers(Tensor tensor) {
    float[] values = tensor.values();
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
  }

  private static List<Sample> samples(String kind, List<Tensor> tensors) {
    return tensors.stream().map(tensor -> new Sample(kind, tensor, Measures.NONE)).toList();
  }
}
