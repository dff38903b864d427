package pcsweep.jobs.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static pcsweep.jobs.MadeUp.DIVERGED;
import static pcsweep.jobs.MadeUp.launch;
import static pcsweep.jobs.MadeUp.scores;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pcsweep.core.model.Result;
import pcsweep.jobs.MadeUp;
import pcsweep.jobs.run.Spark;

class ViewsTest {
  private static final Spark SPARK = new Spark("views");
  private static final String CONTRAST = " FROM effects WHERE score = 'gen_contrast'";

  private final RandomGenerator random = new Well19937c(5);

  @TempDir Path folder;

  @BeforeAll
  static void quietSpark() {
    Spark.quiet();
  }

  @AfterAll
  static void stopSpark() {
    SPARK.close();
  }

  @Test
  void summaryAgreesWithCommonsMathOnEitherSideOfTheTableOfQuantiles() {
    Map<Long, SummaryStatistics> expected = new HashMap<>();
    for (long seeds : List.of(1, 2, 5, 101, 102, 400)) {
      SummaryStatistics values = expected.computeIfAbsent(seeds, n -> new SummaryStatistics());
      launch(
          folder,
          "dataset = toy, gamma = %d, grid.seed = {from = 1, to = %1$d}".formatted(seeds),
          run -> {
            double value = random.nextGaussian();
            values.addValue(value);
            return scores(0.5, value);
          });
    }
    List<Row> rows =
        rows(
            "SELECT runs, gen_contrast_mean, gen_contrast_sd, gen_contrast_low, gen_contrast_high FROM summary ORDER BY runs");
    assertThat(rows).hasSize(6);
    assertThat(rows.get(0).mkString("|")).endsWith("|null|null|null");
    for (Row row : rows.subList(1, 6)) {
      SummaryStatistics values = expected.get(row.getLong(0));
      assertThat(row.getDouble(1)).isCloseTo(values.getMean(), within(1e-12));
      assertThat(row.getDouble(2)).isCloseTo(values.getStandardDeviation(), within(1e-12));
      assertInterval(row.getDouble(3), row.getDouble(4), values);
    }
  }

  @Test
  void anEffectsIntervalTakesOneValueFromEachSeedHoweverManyPairsItHas() {
    double[] differences = new double[4];
    launch(
        folder,
        "dataset = toy, grid {lambda_m = [8, 0], tau = [0.1, 0.2, 0.3], seed = [0, 1, 2, 3]}",
        run -> {
          double value = random.nextGaussian();
          differences[(int) run.number("seed")] +=
              (run.number("lambda_m") == 0 ? value : -value) / 3;
          return scores(0.5, value);
        });
    SummaryStatistics bySeed = new SummaryStatistics();
    IntStream.range(0, 4).forEach(seed -> bySeed.addValue(differences[seed]));
    Row row =
        rows("SELECT low, high, baseline, level, seeds, pairs, lost"
                + CONTRAST
                + " AND axis = 'lambda_m'")
            .get(0);
    assertInterval(row.getDouble(0), row.getDouble(1), bySeed);
    assertThat(row.mkString("|")).endsWith("|8|0|4|12|0");
  }

  /**
   * 1,000 independent effects, each shifted by its seed as a whole, so that pairs are far from
   * independent. A true 95% interval fails this with probability 0.001.
   */
  @Test
  void intervalsCoverTheTrueEffectNineteenTimesInTwenty() {
    Map<String, Double> shifts = new HashMap<>();
    launch(
        folder,
        "dataset = toy, grid {lambda_m = {from = 0, to = 10, count = 1001}, tau = [0.1, 0.2], seed = [1, 2, 3]}",
        run -> {
          double level = run.number("lambda_m");
          double shift =
              shifts.computeIfAbsent(level + "/" + run.value("seed"), key -> random.nextGaussian());
          double noise = level == 0 ? 0 : shift + 0.2 * random.nextGaussian();
          return scores(0.5, level + 5 * run.number("seed") + 30 * run.number("tau") + noise);
        });
    Row row =
        rows("SELECT count(*), count_if(double(level) BETWEEN low AND high)"
                + CONTRAST
                + " AND axis = 'lambda_m'")
            .get(0);
    assertThat(row.getLong(0)).isEqualTo(1000);
    assertThat(row.getLong(1)).isBetween(926L, 971L);
  }

  @Test
  void pairsLostToDivergenceAreCountedAndAScoreThatSurvivesItStands() {
    Result onlyGeneration =
        new Result("generation", Map.of("validation_accuracy", 0.75), List.of(), List.of(), 1);
    launch(
        folder,
        "dataset = toy, grid {lambda_m = [0, 1, 2], seed = [1, 2]}",
        run ->
            run.number("lambda_m") == 2
                ? onlyGeneration
                : run.number("lambda_m") * run.number("seed") == 2 ? DIVERGED : linear(run));
    assertThat(
            lines(
                "SELECT score, level, effect, low, seeds, pairs, lost FROM effects WHERE score IN ('gen_contrast', 'validation_accuracy')"))
        .containsExactly(
            "gen_contrast|1|1.0|null|1|1|1",
            "gen_contrast|2|null|null|0|0|2",
            "validation_accuracy|1|0.0|null|1|1|1",
            "validation_accuracy|2|0.25|0.25|2|2|0");
    assertThat(lines("SELECT runs, diverged, gen_contrast_n FROM summary ORDER BY lambda_m"))
        .containsExactly("2|0|2", "2|1|1", "2|2|0");
  }

  @Test
  void aRunThatPointsShareCountsOnce() {
    launch(
        folder,
        "dataset = toy, grid {lambda_m = [0, 1], preprocess = [none, whiten], whiten_floor = [0.1, 0.2]}",
        run ->
            scores(0.5, run.value("preprocess").equals("none") ? 6 * run.number("lambda_m") : 0));
    assertThat(lines("SELECT axis, effect, pairs" + CONTRAST))
        .containsExactly("lambda_m|2.0|3", "preprocess|-3.0|4", "whiten_floor|0.0|2");
  }

  @Test
  void launchesOfOneDesignPoolWhateverTheOrderOfTheirAxes() {
    launch(folder, "dataset = toy\n grid.lambda_m = [1, 2]\n grid.seed = [1]", ViewsTest::linear);
    launch(
        folder,
        "dataset = toy\n grid.seed = [1, 3]\n grid.lambda_m = [0, 1, 2]",
        ViewsTest::linear);
    launch(folder, "dataset = toy\n grid.lambda_m = [4]\n grid.seed = [1, 3]", ViewsTest::linear);
    launch(
        folder,
        "dataset = toy\n tau = 0.3\n grid.lambda_m = [5, 6]\n grid.seed = [1]",
        ViewsTest::linear);
    assertThat(lines("SELECT baseline, level, effect, pairs" + CONTRAST))
        .containsExactlyInAnyOrder("0|1|2.0|2", "0|2|4.0|2", "0|4|8.0|2", "5|6|1.0|1");
  }

  @Test
  void aLaunchThatGivesAnArmAnotherMeaningReplacesTheEarlierOne() {
    String arms = "dataset = toy, seed = 1, grid.decay = [{name = off, lambda_m = 0}, %s]";
    launch(
        folder,
        arms.formatted("{name = on, lambda_m = 1}, {name = old, lambda_m = 2}"),
        ViewsTest::linear);
    launch(folder, arms.formatted("{name = on, lambda_m = 7}"), ViewsTest::linear);
    assertThat(lines("SELECT axis, level, effect" + CONTRAST)).containsExactly("decay|on|7.0");
  }

  @Test
  void sampledAxesAndLowerRungsHaveNoEffects() {
    String file =
        "dataset = toy, seed = 1, grid.lambda_m = [0, %d], sample {count = 4, tau = {from = 0.1, to = 1}}";
    launch(folder, file.formatted(1), ViewsTest::linear);
    launch(folder, file.formatted(2), 1, ViewsTest::linear);
    assertThat(lines("SELECT axis, level, pairs" + CONTRAST)).containsExactly("lambda_m|1|4");
  }

  @Test
  void theParetoFrontIsWhatComparingEveryPairLeavesAndKeepsTies() {
    List<int[]> all = new ArrayList<>();
    launch(
        folder,
        "dataset = toy, grid.batch = {from = 1, to = 60}",
        run -> {
          int x = random.nextInt(8);
          int[] point = {x, random.nextInt(9 - x), (int) run.number("batch")};
          all.add(point);
          return scores(point[0], point[1]);
        });
    List<int[]> front =
        all.stream()
            .filter(
                p ->
                    all.stream()
                        .noneMatch(q -> q[0] >= p[0] && q[1] >= p[1] && q[0] + q[1] > p[0] + p[1]))
            .toList();
    assertThat(front.stream().map(p -> p[0]).distinct().count())
        .as("some tie")
        .isLessThan(front.size());
    List<Row> rows = rows("SELECT batch, validation_accuracy_mean, setting_id FROM pareto");
    assertThat(rows.stream().map(row -> (int) row.getLong(0)))
        .containsExactlyInAnyOrderElementsOf(front.stream().map(p -> p[2]).toList());
    assertThat(rows)
        .isSortedAccordingTo(
            Comparator.<Row>comparingDouble(row -> -row.getDouble(1))
                .thenComparing(row -> row.getString(2)));
  }

  @Test
  void eachDataSetHasItsOwnFrontAndTestScoresNeverChooseIt() {
    launch(folder, "dataset = mnist-small", run -> scores(9, 9));
    launch(
        folder,
        "dataset = toy, grid.lambda_m = [1, 2]",
        run -> {
          double level = run.number("lambda_m");
          Map<String, Object> values =
              Map.of("train_accuracy", level, "test_accuracy", -level, "gen_contrast", 0.0);
          return new Result(null, values, List.of(), List.of(), 1);
        });
    assertThat(lines("SELECT dataset, lambda_m FROM pareto"))
        .containsExactlyInAnyOrder("mnist-small|8.0", "toy|2.0");
  }

  @Test
  void theWrittenViewsGiveTheSameAnswersInAnotherSessionWhateverThePath() throws IOException {
    folder = folder.resolve("it's a; ${x} [1] \\ é");
    launch(folder, "dataset = toy, grid {lambda_m = [0, 1], seed = [1, 2]}", ViewsTest::linear);
    SparkSession other = SPARK.session().newSession();
    String script = Files.readString(Path.of(Views.write(results())));
    Stream.of(script.split(";\n")).forEach(other::sql);
    for (String query : List.of("TABLE effects", "TABLE pareto", "TABLE failures")) {
      assertThat(other.sql(query).collectAsList()).isEqualTo(rows(query));
    }
    assertThat(other.table("runs").count()).isEqualTo(4);
  }

  @Test
  void onlyWhatAQueryNeedsIsDefined() {
    launch(folder, "dataset = toy", ViewsTest::linear);
    SparkSession session = SPARK.session().newSession();
    new Views(session, results()).defineFor("select count(*) from `Summary`");
    assertThat(Views.NAMES.stream().filter(session.catalog()::tableExists))
        .contains("runs", "summary")
        .doesNotContain("samples", "points", "effects");
  }

  private static Result linear(MadeUp.Asked run) {
    return scores(0.5, run.number("lambda_m") * run.number("seed"));
  }

  private static void assertInterval(double low, double high, SummaryStatistics values) {
    double t = new TDistribution(values.getN() - 1.0).inverseCumulativeProbability(0.975);
    double margin = t * values.getStandardDeviation() / Math.sqrt((double) values.getN());
    assertThat(low).isCloseTo(values.getMean() - margin, within(1e-6));
    assertThat(high).isCloseTo(values.getMean() + margin, within(1e-6));
  }

  private Results results() {
    return Results.open(new Folder(folder.toString()));
  }

  private List<Row> rows(String query) {
    SparkSession session = SPARK.session().newSession();
    new Views(session, results()).defineFor(query);
    return session.sql(query).collectAsList();
  }

  private List<String> lines(String query) {
    return rows(query).stream().map(row -> row.mkString("|")).toList();
  }
}
