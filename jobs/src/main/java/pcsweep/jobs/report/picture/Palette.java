package pcsweep.jobs.report.picture;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.store.table.DataExamples;

/** Decides which values of a sample are black and which white. */
public final class Palette {
  private final Brightness brightness;
  private final boolean ofExamples;
  private final Map<String, Tile.Range> ranges;

  /**
   * Where examples span the data's scale, samples and means take their range. Elsewhere a kind of
   * sample takes the range that it has among the compared samples.
   */
  public Palette(Brightness brightness, List<Tensor> examples, List<Sample> compared) {
    this.brightness = brightness;
    ofExamples = !examples.isEmpty();
    ranges =
        compared.stream()
            .collect(
                toMap(
                    Sample::kind,
                    sample -> Tile.Range.of(sample.tensor()),
                    Tile.Range::union,
                    HashMap::new));
    examples.stream().map(Tile.Range::of).reduce(Tile.Range::union).ifPresent(this::follow);
  }

  private void follow(Tile.Range data) {
    Stream.concat(
            Stream.of(Sample.CLASS, Sample.DRAWN, DataExamples.MEAN), Sample.OF_COMPLETION.stream())
        .forEach(kind -> ranges.put(kind, data));
    // Values within a range deviate by at most half of its width.
    ranges.put(DataExamples.SPREAD, new Tile.Range(0, (data.white() - data.black()) / 2));
  }

  /** A sample of a kind that no compared run has is stretched. */
  Tile tile(Sample sample) {
    Tile.Range shared = brightness == Brightness.SHARED ? ranges.get(sample.kind()) : null;
    return Tile.of(sample.tensor(), shared == null ? Tile.Range.of(sample.tensor()) : shared);
  }

  /** Whether the ground is black as in the data, and not the gray of a sample's middle value. */
  boolean followsData() {
    return ofExamples && brightness == Brightness.SHARED;
  }
}
