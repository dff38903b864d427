package pcsweep.jobs.store;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.DuckDb.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pcsweep.jobs.Reply;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/** Rows of a user's data reach the tables and the page only with {@code keep_examples}. */
class RealRowsTest {
  /** Every row of the table has one of these, which survive the page's five digits. */
  private static final String PLANTED = "(?<![\\w.+/])7\\d\\d31(\\.0)?(?![\\w.+/])";

  private static final String KINDS = "SELECT kind, count(*) FROM {%s} GROUP BY 1 ORDER BY 1";
  private static final String SAMPLES = "SELECT * FROM {samples} ORDER BY ALL";
  private static final String RUNS = "SELECT run_id, finished_at FROM {runs} ORDER BY 1";

  @TempDir Path home;

  @Test
  void plantedValuesAreInNoTableAndNotInThePageUntilTheyAreAskedFor() throws IOException {
    Path file = table();
    Reply.of("sweep", file, "--out", out()).ok();
    assertThat(tablesWithPlantedValues(out())).isEmpty();
    assertThat(findings().toString()).doesNotContainPattern(PLANTED);
    assertThat(examplesInPage().at("/vectors/0").toString())
        .contains("\"label\":\"a\"", "\"values\":[1,", "\"spread\":[0,");
    List<String> runs = query(out(), RUNS);

    Reply.of("sweep", file, "keep_examples=true", "--out", out()).ok();
    assertThat(tablesWithPlantedValues(out())).containsExactly(Table.EXAMPLES);
    assertThat(findings().toString()).containsPattern(PLANTED);
    assertThat(examplesInPage().findValues("spread")).isEmpty();

    assertThat(Reply.of("sweep", file, "--out", out()).ok().err()).contains("still hold");
    assertThat(findings().toString()).doesNotContainPattern(PLANTED);

    Reply.of("sweep", file, "keep_examples=true", "--out", out()).ok();
    assertThat(findings().toString()).containsPattern(PLANTED);

    assertThat(sweep(file, "keep_examples=false").err()).contains("Removed");
    assertThat(tablesWithPlantedValues(out())).isEmpty();
    assertThat(out().resolve("report.html")).doesNotExist();
    assertThat(query(out(), RUNS)).isEqualTo(runs);
    assertThat(query(out(), "SELECT DISTINCT design_id FROM {sweeps}")).hasSize(1);
  }

  @Test
  void aClassOfFewRowsOrOfCopiesHasNoMeanAndIsTracedFromTheData() throws IOException {
    Path file = table();
    assertThat(sweep(file, "keep_weights=true").err()).contains("leave out 2 classes");
    assertThat(
            query(
                out(),
                "SELECT kind, label, \"values\"[1], round(\"values\"[2]) FROM {examples} ORDER BY ALL"))
        .containsExactly(
            "mean|a|1.0|71181.0", "mean|b|5.0|75181.0", "spread|a|0.0|692.0", "spread|b|0.0|692.0");

    assertThat(trace("few").ok().err()).doesNotContain("mean");
    Files.delete(home.resolve("rows.csv"));
    assertThat(trace("b").ok().err()).contains("the class's mean");
    assertThat(trace("few").refusal()).contains("no example of the class", "--trained-on");
  }

  @Test
  void thePageShowsTheSamplesOfSuchAClassOnlyIfAsked() throws IOException {
    Path file = table();
    Reply.of("sweep", file, "--out", out()).ok();
    assertThat(findings().at("/pictures/byRun").findValuesAsText("label")).containsOnly("a", "b");
    assertThat(findings().at("/pictures/withheld").asBoolean()).isTrue();
    Reply.of("sweep", file, "keep_examples=true", "--out", out()).ok();
    assertThat(findings().at("/pictures/byRun").findValuesAsText("label")).contains("few");
  }

  @Test
  void anExplicitFalseAlsoRemovesTheRowsOfAnotherSplitOfTheSameFile() throws IOException {
    Path file = table();
    sweep(file, "keep_examples=true");
    assertThat(tablesWithPlantedValues(out())).containsExactly(Table.EXAMPLES);
    sweep(file, "keep_examples=false", "test_fraction=0.25");
    assertThat(query(out(), "SELECT DISTINCT data_id FROM {runs}")).hasSize(2);
    assertThat(tablesWithPlantedValues(out())).isEmpty();
  }

  @Test
  void theKeyStartsNoDesignWhenAnAxisChoosesTheData() throws IOException {
    Path file = table();
    sweep(file, "grid.train_rows=[30,40]");
    sweep(file, "grid.train_rows=[30,40]", "keep_examples=true");
    assertThat(query(out(), "SELECT DISTINCT design_id FROM {sweeps}")).hasSize(1);
  }

  @Test
  void builtInDataKeepsItsRowsWhateverTheKeySays() throws IOException {
    sweep(Files.writeString(home.resolve("toy.conf"), "preset = toy, keep_examples = false"));
    assertThat(query(out(), KINDS.formatted("examples"))).containsExactly("row|300");
  }

  @Test
  void completedImagesAreLeftOutAndCanBeAddedLaterFromWeights() throws IOException {
    Path file = images();
    sweep(file);
    assertThat(query(out(), KINDS.formatted("samples"))).containsExactly("class|2");
    assertThat(sweep(file, "keep_examples=true").err()).contains("1 stored run without weights");

    sweep(file, "keep_weights=true");
    assertThat(query(out(), KINDS.formatted("samples"))).containsExactly("class|2");
    assertThat(sweep(file, "keep_examples=true").err()).contains("1 done, 0 left");

    Path direct = home.resolve("direct");
    Reply.of("sweep", file, "keep_examples=true", "--no-report", "--out", direct).ok();
    assertThat(query(out(), SAMPLES)).hasSize(8).isEqualTo(query(direct, SAMPLES));
  }

  @Test
  void samplesAreAsBrightBesideMeansAsBesideRealImages() throws IOException {
    Path file = images();
    sweep(file, "hide=none");
    Path besideMeans = home.resolve("means.png");
    Reply.of("generate", out(), "", "--png", besideMeans).ok();

    sweep(file, "hide=none", "keep_examples=true");
    Path besideRows = home.resolve("rows.png");
    Reply.of("generate", out(), "", "--png", besideRows).ok();
    assertThat(besideMeans).hasSameBinaryContentAs(besideRows);
  }

  @Test
  void anEarlierFolderKeepsItsRowsButNeitherShowsNorPassesThemOn() throws IOException {
    Path file = images();
    sweep(file, "keep_examples=true");
    asAnEarlierReleaseStoredIt();
    List<String> samples = query(out(), SAMPLES);

    Reply.of("report", out()).ok();
    assertThat(findings().at("/pictures/examples")).isEmpty();
    assertThat(findings().get("pictures").findValuesAsText("title")).containsExactly("");

    Path merged = home.resolve("merged");
    assertThat(Reply.of("merge", out(), merged).ok().err()).contains("Left out 8 rows");
    assertThat(query(merged, KINDS.formatted("examples"))).containsExactly("range|1");
    assertThat(query(merged, KINDS.formatted("samples"))).containsExactly("class|2");

    assertThat(Reply.of("sweep", file, "--out", out()).ok().err()).contains("still hold 8 rows");
    assertThat(examplesInPage().findValuesAsText("title")).containsExactly("mean", "spread");
    assertThat(query(out(), KINDS.formatted("examples"))).contains("row|2", "mean|2");
    assertThat(query(out(), SAMPLES)).isEqualTo(samples);
  }

  @Test
  void rowsThatWereAskedForAreMergedUnlessALaterLaunchDidNotAsk() throws IOException {
    Path file = table();
    sweep(file, "keep_examples=true");
    Reply.of("merge", out(), home.resolve("new")).ok();
    assertThat(tablesWithPlantedValues(home.resolve("new"))).containsExactly(Table.EXAMPLES);

    Path later = home.resolve("later");
    Reply.of("sweep", file, "--no-report", "--out", later).ok();
    Reply.of("merge", out(), later).ok();
    assertThat(tablesWithPlantedValues(later)).isEmpty();
  }

  @Test
  void aForgottenDesignKeepsItsRowsUntilTheyAreRemoved() throws IOException {
    Path file = table();
    sweep(file, "keep_examples=true");
    asAnEarlierReleaseStoredIt();
    String design = query(out(), "SELECT design_id FROM {sweeps}").get(0);
    Reply.of("forget", out(), "--design", design).ok();
    Path aside = out().resolve("_forgotten").resolve(design);
    assertThat(tablesWithPlantedValues(aside)).containsExactly(Table.EXAMPLES);

    sweep(file, "keep_examples=false");
    assertThat(tablesWithPlantedValues(aside)).isEmpty();
  }

  @Test
  void aUsersPhotographsAreSamplesOnlyWhileTheyAreAskedFor() throws IOException {
    BufferedImage photo = new BufferedImage(128, 128, BufferedImage.TYPE_BYTE_GRAY);
    photo.getRaster().setPixels(0, 0, 128, 128, new Random(1).ints(128 * 128, 0, 256).toArray());
    ImageIO.write(photo, "png", home.resolve("photo.png").toFile());
    Path file =
        Files.writeString(
            home.resolve("photo.conf"),
            "model = image_statistics, dataset = photo.png, patch = 4, patches = 200");
    sweep(file);
    assertThat(query(out(), KINDS.formatted("samples"))).containsExactly("filter|16");

    assertThat(sweep(file, "keep_examples=true").err()).contains("1 done, 0 left");
    Path direct = home.resolve("direct");
    Reply.of("sweep", file, "keep_examples=true", "--no-report", "--out", direct).ok();
    assertThat(query(out(), SAMPLES)).hasSize(20).isEqualTo(query(direct, SAMPLES));

    sweep(file, "keep_examples=false");
    assertThat(query(out(), KINDS.formatted("samples"))).containsExactly("filter|16");
  }

  /** Two classes of 24 rows, one of 9, and one of 24 copies. All are training rows. */
  private Path table() throws IOException {
    StringBuilder rows = new StringBuilder("x,secret,label\n");
    for (int i = 0; i < 24; i++) {
      rows.append("1,7%02d31,a\n5,7%02d31,b\n3,79931,copies\n".formatted(i, 40 + i));
      rows.append(i < 9 ? "9,7%02d31,few\n".formatted(80 + i) : "");
    }
    Files.writeString(home.resolve("rows.csv"), rows);
    return Files.writeString(
        home.resolve("table.conf"),
        "dataset = rows.csv, keep_columns = secret, test_fraction = 0, hidden = [4], epochs = 1, hide = random");
  }

  /** Noise from 0 to 8, and brighter in one class, so no mean has the rows' range. */
  private Path images() throws IOException {
    Random random = new Random(1);
    Files.writeString(
        home.resolve("images.csv"),
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    random
                        .ints(64, 4 * (i % 2), 5 + 4 * (i % 2))
                        .mapToObj(String::valueOf)
                        .collect(joining(",", "", i % 2 == 0 ? ",dark\n" : ",light\n")))
            .collect(joining()));
    return Files.writeString(
        home.resolve("images.conf"),
        "dataset = images.csv, header = no, label_column = last, image_shape = 8x8, hidden = [4], epochs = 1, hide = top");
  }

  private Path out() {
    return home.resolve("out");
  }

  private Reply sweep(Path file, String... changes) {
    return Reply.of(
            Stream.concat(
                    Stream.of("sweep", "--no-report", "--out", out(), file), Stream.of(changes))
                .toArray())
        .ok();
  }

  private Reply trace(String label) {
    return Reply.of("trace", out(), "", "--class", label, "--svg", home.resolve("trace.svg"));
  }

  private static List<Table> tablesWithPlantedValues(Path folder) {
    return Stream.of(Table.values())
        .filter(
            table ->
                query(folder, "SELECT t::VARCHAR FROM {" + table.title() + "} t").stream()
                    .anyMatch(row -> row.matches("(?s).*" + PLANTED + ".*")))
        .toList();
  }

  /** The data from which the page draws. */
  private JsonNode findings() throws IOException {
    String page = Files.readString(out().resolve("report.html"));
    int start = page.lastIndexOf("<script", page.indexOf("\"byRun\":{"));
    return new ObjectMapper().readTree(page.substring(page.indexOf('>', start) + 1));
  }

  private JsonNode examplesInPage() throws IOException {
    return findings().at("/pictures/examples").elements().next();
  }

  /** Takes out the columns that say which rows are real, and whether they were asked for. */
  private void asAnEarlierReleaseStoredIt() throws IOException {
    Results results = Results.open(new Folder(out().toString()));
    Folder folder = results.folder();
    for (Table table : List.of(Table.EXAMPLES, Table.SWEEPS)) {
      var columns = new ArrayList<>(table.schema(results.model()).columns());
      columns.removeIf(column -> List.of("kind", "data_ids", "disclosed").contains(column.name()));
      for (Results.Part part : results.parts(table)) {
        List<Row> rows = new TableFiles(folder, results.model()).readWhole(table, part.path());
        folder.replace(part.path(), folder.parquet(columns, rows, Map.of()));
      }
    }
  }
}
