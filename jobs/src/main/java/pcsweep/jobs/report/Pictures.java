package pcsweep.jobs.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SHAPE;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Sample;
import pcsweep.jobs.report.picture.Braille;
import pcsweep.jobs.report.picture.Brightness;
import pcsweep.jobs.report.picture.Palette;
import pcsweep.jobs.report.picture.Picture;
import pcsweep.jobs.report.picture.Tile;
import pcsweep.jobs.store.Disclosure;
import pcsweep.jobs.store.Readings;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.DesignViews;
import pcsweep.jobs.store.table.DataExamples;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.RunRows;
import pcsweep.jobs.store.table.Table;

/** The samples of as many runs as the page has room for, and what may be shown of their data. */
final class Pictures {
  private static final int MOST_BYTES = 3_500_000;

  /** What is left when a very large sweep's list of runs has taken its share. */
  private static final int FEWEST_BYTES = 700_000;

  private static final int BYTES_OF_A_LISTED_RUN = 70;

  /** A run is missing if there was no room. */
  @JsonProperty private final Map<String, Picture> byRun = new TreeMap<>();

  /** By data id. */
  @JsonProperty private final Map<String, Picture> examples = new TreeMap<>();

  /** The names of a table's features, by data id. */
  @JsonProperty private final Map<String, List<String>> features = new TreeMap<>();

  @JsonProperty final Brightness brightness;

  /** Whether the samples of some class are left out, since they could give its rows away. */
  @JsonProperty boolean withheld;

  private final Map<String, List<Sample>> samples = new HashMap<>();

  /** By run id. */
  private final Map<String, Palette> palettes = new HashMap<>();

  private long room;

  /**
   * Takes rows of {@code runs}, in the order of their claim to room.
   *
   * @param listed how many runs the page lists in all
   * @param gallery holds the runs that are compared side by side
   */
  Pictures(
      DesignViews views,
      Results results,
      List<Row> runs,
      int listed,
      Gallery gallery,
      Brightness brightness) {
    this.brightness = brightness;
    room = Math.max(FEWEST_BYTES, MOST_BYTES - (long) BYTES_OF_A_LISTED_RUN * listed);
    List<Row> pictured = affordable(results, runs);
    Disclosure disclosure = new Disclosure(results);
    Map<String, DataExamples> shown = new HashMap<>();
    Map<String, List<Row>> stored = stored(views, pictured);
    for (Row run : pictured) {
      String data = run.get(DATA_ID);
      DataExamples its =
          shown.computeIfAbsent(data, first -> disclosure.allowed(data, results.examples(data)));
      List<Sample> all =
          stored.getOrDefault(run.get(RUN_ID), List.of()).stream()
              .filter(disclosure::allows)
              .map(row -> RunRows.sample(row, results.model()))
              .toList();
      List<Sample> safe = disclosure.unrevealing(data, its, all);
      withheld |= safe.size() < all.size();
      samples.put(run.get(RUN_ID), safe);
    }
    List<Sample> compared =
        gallery.entries().stream().flatMap(entry -> samplesOf(entry.run()).stream()).toList();
    Map<String, Palette> byData = new HashMap<>();
    shown.forEach((data, its) -> byData.put(data, new Palette(brightness, its.scale(), compared)));
    for (Row run : pictured) {
      String data = run.get(DATA_ID);
      add(results, run, requireNonNull(shown.get(data)), requireNonNull(byData.get(data)));
    }
  }

  /** A run's images for the terminal. */
  List<String> sketch(String run) {
    Palette palette = palettes.get(run);
    return palette == null ? List.of() : Braille.lines(samplesOf(run), palette);
  }

  private List<Sample> samplesOf(String run) {
    return samples.getOrDefault(run, List.of());
  }

  private static Map<String, List<Row>> stored(DesignViews views, List<Row> runs) {
    List<String> ids = runs.stream().map(run -> run.get(RUN_ID)).toList();
    return views.rows("SELECT * FROM samples WHERE " + DesignViews.among("run_id", ids)).stream()
        .collect(groupingBy(sample -> sample.get(RUN_ID)));
  }

  /** Keeps the driver from fetching what cannot fit even at one byte a value. */
  private List<Row> affordable(Results results, List<Row> runs) {
    Map<String, Long> sizes = new HashMap<>();
    results.forEach(
        Table.SAMPLES,
        List.of(SHAPE),
        row ->
            sizes.merge(
                row.get(RUN_ID), row.get(SHAPE).stream().reduce(1L, (a, b) -> a * b), Long::sum));
    List<Row> affordable = new ArrayList<>();
    long total = 0;
    for (Row run : runs) {
      total += sizes.getOrDefault(run.get(RUN_ID), 0L);
      if (total <= room) {
        affordable.add(run);
      }
    }
    return affordable;
  }

  private void add(Results results, Row run, DataExamples shown, Palette palette) {
    String id = run.get(RUN_ID);
    String data = run.get(DATA_ID);
    if (!Stream.concat(shown.scale().stream(), samplesOf(id).stream().map(Sample::tensor))
        .allMatch(Tile::isImage)) {
      features.computeIfAbsent(data, first -> Readings.featureNames(results, run));
    }
    palettes.put(id, palette);
    examples.computeIfAbsent(
        data, first -> Picture.ofExamples(shown, palette).map(this::ifRoom).orElse(null));
    byRun.computeIfAbsent(id, first -> ifRoom(Picture.of(samplesOf(id), palette)));
  }

  private @Nullable Picture ifRoom(Picture picture) {
    int size = Json.write(picture).length();
    if (size > room) {
      return null;
    }
    room -= size;
    return picture;
  }
}
