package pcsweep.jobs.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.MESSAGE;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SHAPE;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Column;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Tensor;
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

/** The samples and learning curves of as many runs as the page has room for. */
final class Details {
  private static final int MOST_RUNS = 400;
  private static final int MOST_CURVE_POINTS = 60;
  private static final int PICTURE_BYTES = 3_500_000;

  /** The curves are columns of {@code epochs}. There is no picture if there was no room. */
  record Detail(
      @Nullable String message, Map<String, double[]> curves, @Nullable Picture picture) {}

  @JsonProperty private final Map<String, Detail> byRun = new TreeMap<>();

  /** By data id. */
  @JsonProperty private final Map<String, Picture> examples = new TreeMap<>();

  /** The names of a table's features, by data id. */
  @JsonProperty private final Map<String, List<String>> features = new TreeMap<>();

  @JsonProperty private final Brightness brightness;

  /** By run id. */
  private final Map<String, Palette> palettes = new HashMap<>();

  private final Map<String, List<Sample>> samples;

  /** What may be shown of each data set, by its id. */
  private final Map<String, DataExamples> shown = new HashMap<>();

  private long bytes;

  /**
   * Takes runs in the order of their claim to room.
   *
   * @param gallery holds the runs that are compared side by side
   */
  Details(
      DesignViews views,
      Results results,
      List<String> runs,
      Gallery gallery,
      Brightness brightness) {
    this.brightness = brightness;
    List<String> ids = runs.stream().limit(MOST_RUNS).toList();
    Set<String> unordered = Set.copyOf(ids);
    Map<String, Row> rows =
        results.rows(Table.RUNS, unordered).stream()
            .collect(toMap(row -> row.get(RUN_ID), row -> row));
    Map<String, List<Row>> epochs = by(RUN_ID, results.rows(Table.EPOCHS, unordered), row -> row);
    List<String> pictured = affordable(results, ids);
    Disclosure disclosure = new Disclosure(results);
    samples =
        by(
            RUN_ID,
            views
                .rows("SELECT * FROM samples WHERE " + DesignViews.among("run_id", pictured))
                .stream()
                .filter(disclosure::allows)
                .toList(),
            row -> RunRows.sample(row, results.model()));
    List<Sample> compared =
        gallery.entries().stream().flatMap(entry -> under(samples, entry.run()).stream()).toList();
    Map<String, Palette> byData = new HashMap<>();
    for (String id : ids) {
      Row row = requireNonNull(rows.get(id));
      String data = row.get(DATA_ID);
      List<Tensor> scale =
          shown
              .computeIfAbsent(data, first -> disclosure.allowed(data, results.examples(data)))
              .scale();
      if (!Stream.concat(scale.stream(), under(samples, id).stream().map(Sample::tensor))
          .allMatch(Tile::isImage)) {
        features.computeIfAbsent(data, first -> Readings.featureNames(results, row));
      }
      palettes.put(
          id, byData.computeIfAbsent(data, first -> new Palette(this.brightness, scale, compared)));
      byRun.put(
          id,
          new Detail(
              row.find(MESSAGE).orElse(null),
              curves(
                  Table.EPOCHS.schema(results.model()).columns(),
                  epochs.getOrDefault(id, List.of())),
              pictured.contains(id) ? picture(id, data) : null));
    }
  }

  /** A run's images for the terminal. */
  List<String> sketch(String run) {
    return Braille.lines(under(samples, run), requireNonNull(palettes.get(run)));
  }

  private static <T> List<T> under(Map<String, List<T>> groups, String id) {
    return groups.getOrDefault(id, List.of());
  }

  /** Keeps the driver from fetching what cannot fit even at one byte a value. */
  private static List<String> affordable(Results results, List<String> ids) {
    Map<String, Long> sizes = new HashMap<>();
    results.forEach(
        Table.SAMPLES,
        List.of(SHAPE),
        row ->
            sizes.merge(
                row.get(RUN_ID), row.get(SHAPE).stream().reduce(1L, (a, b) -> a * b), Long::sum));
    List<String> affordable = new ArrayList<>();
    long total = 0;
    for (String id : ids) {
      total += sizes.getOrDefault(id, 0L);
      if (total <= PICTURE_BYTES) {
        affordable.add(id);
      }
    }
    return affordable;
  }

  private @Nullable Picture picture(String run, String data) {
    Palette palette = requireNonNull(palettes.get(run));
    examples.computeIfAbsent(
        data,
        id ->
            Picture.ofExamples(requireNonNull(shown.get(id)), palette)
                .map(this::ifRoom)
                .orElse(null));
    return ifRoom(Picture.of(under(samples, run), palette));
  }

  private @Nullable Picture ifRoom(Picture picture) {
    int size = Json.write(picture).length();
    if (bytes + size > PICTURE_BYTES) {
      return null;
    }
    bytes += size;
    return picture;
  }

  private static Map<String, double[]> curves(List<Column<?>> columns, List<Row> epochs) {
    List<Row> shown = Spread.evenly(epochs, MOST_CURVE_POINTS);
    Map<String, double[]> curves = new LinkedHashMap<>();
    for (Column<?> column : columns) {
      String name = column.name();
      if (shown.stream().anyMatch(row -> row.find(name).orElse(null) instanceof Number)) {
        curves.put(name, shown.stream().mapToDouble(row -> RowValues.number(row, name)).toArray());
      }
    }
    return curves;
  }

  private static <T> Map<String, List<T>> by(
      Column<String> id, List<Row> rows, Function<Row, T> read) {
    return rows.stream().collect(groupingBy(row -> row.get(id), mapping(read, toList())));
  }
}
