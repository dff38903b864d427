package pcsweep.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.DuckDb.query;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pcsweep.core.data.Embedded;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.jobs.DuckDb;
import pcsweep.jobs.Reply;
import pcsweep.jobs.Submit;
import pcsweep.jobs.plan.Keys;
import pcsweep.jobs.rigged.RiggedModel;

/** Whole sweeps on a local Spark in this JVM. */
class SweepTest {
  private static final String TOY = "preset = toy, grid { lambda_m = [0, 0.05], seed = [1, 2] }";

  @TempDir Path home;

  @Test
  void withoutTheConnectorForS3TheMessageSaysHowToAddIt() throws IOException {
    Path file = Files.writeString(home.resolve("s3.conf"), "preset = toy");
    String advice = "--packages org.apache.hadoop:hadoop-aws:3.";

    assertThat(Reply.of("sweep", file, "--out", "s3a://bucket/out").refusal()).contains(advice);
    assertThat(Reply.of("sweep", file, "dataset=s3a://bucket/data", "--dry-run").refusal())
        .contains(advice);
  }

  @Test
  void aDryRunChargesForEachWhiteningOnce() throws IOException {
    String brief = "dataset = mnist-small, hidden = [], epochs = 1, generate_taus = 1, ";
    double centered = estimate(brief + "preprocess = center");
    double whitened = estimate(brief + "seed = 1");

    assertThat(whitened).isGreaterThan(centered + 1);
    assertThat(estimate(brief + "grid.seed = [1, 2, 3]")).isLessThan(1.5 * whitened);
    assertThat(estimate(brief + "grid.validation_fraction = [0.1, 0.2, 0.3]"))
        .isGreaterThan(2.5 * whitened);
  }

  private double estimate(String text) throws IOException {
    return Double.parseDouble(
        StringUtils.substringBetween(
            sweep(text, "--dry-run").ok().out(), "about ", " s on one core"));
  }

  @Test
  void aDryRunGivesTheCostAndThenRefusesWhatCannotFit() throws IOException {
    Reply large = sweep("preset = toy, hidden = [14000, 14000]", "--dry-run");
    Reply weighty = sweep("preset = toy, hidden = [6000, 6000], keep_weights = true", "--dry-run");

    assertThat(large.out()).contains("0 done, 1 left");
    assertThat(large.refusal()).containsPattern("--driver-memory \\d+g");
    assertThat(weighty.refusal()).contains("keep_weights is limited to");
  }

  @Test
  void aSweepFillsEveryTableAndNamesItsBestRunsWithoutTestAccuracy() throws IOException {
    Reply reply = sweep(TOY, "keep_weights=true").ok();

    assertThat(reply.err()).contains("preset toy", "4 runs: 0 done, 4 left");
    assertThat(reply.out())
        .contains("Best by train_accuracy", "Best by gen_concordance", "Tables: " + out())
        .doesNotContain("test_accuracy");
    assertThat(
            query(
                out(),
                "SELECT DISTINCT status, preset, engine, hidden, steps, test_accuracy, validation_accuracy FROM {runs}"))
        .containsExactly("ok|toy|vector|[]|400|1.0|null");
    assertThat(query(out(), "SELECT count(*), max(epoch), max(len(weight_norms)) FROM {epochs}"))
        .containsExactly("16|4|1");
    assertThat(
            query(
                out(),
                "SELECT label, shape, len(\"values\"), count(*) FROM {samples} GROUP BY ALL ORDER BY 1"))
        .containsExactly("0|[3]|3|4", "1|[3]|3|4");
    assertThat(query(out(), "SELECT DISTINCT name, shape FROM {weights} ORDER BY 1"))
        .containsExactly("M0|[3, 2]", "W0|[2, 3]");
    assertThat(query(out(), "SELECT name, preset, axes, levels FROM {sweeps}"))
        .containsExactly("sweep|toy|[lambda_m, seed]|[[0, 0.05], [1, 2]]");
    assertThat(query(out(), "SELECT count(*) FROM {failures}")).containsExactly("0");
  }

  @Test
  void runningAgainDoesOnlyWhatIsMissing() throws IOException {
    sweep(TOY).ok();
    assertThat(sweep(TOY).ok().err()).contains("4 done, 0 left");
    assertThat(sweep(TOY, "grid.seed=[1,2,3]", "--dry-run").ok().out())
        .contains("4 done, 2 left in 2 trainings, about");
    assertThat(sweep(TOY, "grid.seed=[1,2,3]").ok().err()).contains("Ran 2 of 2 runs");
    List<String> whole = DuckDb.science(out());

    Files.delete(Path.of(query(out(), "SELECT min(filename) FROM {runs}").get(0)));
    assertThat(sweep(TOY, "grid.seed=[1,2,3]").ok().err()).doesNotContain(" 0 left", " 0 done");
    assertThat(DuckDb.science(out())).isEqualTo(whole);

    assertThat(sweep(TOY, "keep_weights=true").ok().err()).contains("0 done, 4 left");
    assertThat(sweep(TOY, "keep_weights=true").ok().err()).contains("4 done, 0 left");
    assertThat(query(out(), "SELECT count(*) FROM {weights}")).containsExactly("8");
    assertThat(DuckDb.science(out())).isEqualTo(whole);
  }

  @Test
  void aRunIsTheSameAloneAsInASweepThatSharesItsTraining() throws IOException {
    String small = "dataset = toy, hidden = [8], epochs = 5, ";
    String scores =
        "SELECT run_id, gen_distance, gen_residual FROM {runs} WHERE lambda_x = 0.1 AND generate_taus = 100";
    assertThat(
            sweep(small + "grid { lambda_x = [0, 0.01, 0.1], generate_taus = [5, 100] }")
                .ok()
                .err())
        .contains("6 left in 1 training,");
    Path alone = home.resolve("alone");
    Reply.of("sweep", "--no-report", file(small + "lambda_x = 0.1"), "--out", alone).ok();

    assertThat(query(out(), scores)).hasSize(1).isEqualTo(query(alone, scores));
    assertThat(query(out(), "SELECT count(DISTINCT gen_distance) FROM {runs}"))
        .containsExactly("6");
  }

  @Test
  void aDivergedRunIsAResultWithNullScoresAndIsNotRepeated() throws IOException {
    String reckless =
        "dataset = toy, hidden = [16, 16], lambda_m = 0, gamma = 0.001, keep_weights = true";
    sweep(reckless).ok();
    assertThat(query(out(), "SELECT status, test_accuracy, gen_contrast, message[:17] FROM {runs}"))
        .containsExactly("diverged|null|null|training diverged");
    assertThat(sweep(reckless).ok().err()).contains("1 done, 0 left");
  }

  @Test
  void aRunThatThrowsIsRecordedWhileTheSweepGoesOnAndIsTriedAgain() throws IOException {
    String text = "model = rigged, grid.fault = [throw, none]";
    System.setProperty(RiggedModel.BROKEN, "true");
    Reply reply = sweep(text);
    System.clearProperty(RiggedModel.BROKEN);

    assertThat(reply.status()).isEqualTo(1);
    assertThat(query(out(), "SELECT fault, message FROM {failures}"))
        .containsExactly("throw|java.lang.ArithmeticException: rigged to throw");
    assertThat(sweep(text).ok().err()).contains("1 done, 1 left");
    assertThat(query(out(), "SELECT count(*) FROM {runs}")).containsExactly("2");
  }

  @Test
  void onlyTheRunThatExhaustsMemoryFailsOfThosePackedWithIt() throws IOException {
    String arms =
        IntStream.range(0, 40)
            .mapToObj(i -> "{name = a%d, seed = %d}".formatted(i, i))
            .collect(joining(","));
    Reply reply =
        sweep("model = rigged, grid.case = [{name = big, fault = exhaust_memory}," + arms + "]");

    assertThat(reply.err()).containsPattern("Lost \\d+ trainings, to be retried singly");
    assertThat(query(out(), "SELECT arm, message FROM {failures}"))
        .singleElement()
        .asString()
        .startsWith("big|out of memory; raise");
    assertThat(query(out(), "SELECT count(*) FROM {runs}")).containsExactly("40");
  }

  @Test
  void halvingPromotesTheBestMeansOverSeedsAndResumes() throws IOException {
    String text =
        "model = rigged, grid { quality = {from = 1, to = 9, count = 9}, seed = [1, 2] }, halving.objective = \"-abs(score * 0) + score\"";
    sweep(text).ok();
    int trainings = RiggedModel.TRAININGS.get();
    sweep(text).ok();

    assertThat(
            query(out(), "SELECT rounds, count(*), min(quality) FROM {runs} GROUP BY 1 ORDER BY 1"))
        .containsExactly("1|18|1.0", "3|6|7.0", "9|2|9.0");
    assertThat(RiggedModel.TRAININGS).hasValue(trainings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      gen_contrst                        | sweep.conf:2: the objective cannot be evaluated
      validation_accuracy + gen_contrast | NULL for every run, since these settings give no validation_accuracy
      test_balanced_accuracy             | settings must not be chosen on test data
      """)
  void anUnusableObjectiveIsRefusedBeforeAnythingIsWrittenAndByADryRun(
      String objective, String cause) throws IOException {
    String text = TOY + "\nhalving.objective = \"" + objective + '"';

    assertThat(sweep(text).refusal()).contains(cause);
    assertThat(sweep(text, "--dry-run").refusal()).contains(cause);
    assertThat(out()).doesNotExist();
  }

  @Test
  void anotherFactorLeavesTheFullRunsOfAnEarlierLaunchInTheGrid() throws IOException {
    String text = "model = rigged, grid.quality = [1, 2, 3], halving.objective = score";
    sweep(text, "grid.seed=[1,2]").ok();
    sweep(text, "grid.seed=[1]", "halving.factor=2").ok();

    assertThat(
            Reply.of(
                    "sql",
                    out(),
                    "SELECT max(seed) AS s FROM grid JOIN runs USING (run_id) WHERE rungs_above = 0")
                .ok()
                .out())
        .isEqualTo("s\n2\n");
  }

  @Test
  void halvingStopsRatherThanChooseAmongRunsWithoutAValue() throws IOException {
    Reply reply =
        sweep(
            "model = rigged, grid.quality = [1, 2, 3], halving.objective = \"if(other > 0.97, score, NULL)\"");

    assertThat(reply.status()).isEqualTo(1);
    assertThat(reply.out()).contains("No winner: every setting has a run for which");
    assertThat(query(out(), "SELECT DISTINCT rounds FROM {runs}")).containsExactly("3");
  }

  @Test
  void theWinnersValuesCanBePastedBackAndARunThatDidNotLearnNeverWins() throws IOException {
    String text =
        "dataset = toy, hidden = [4], epochs = 30, sample {count = 4, lambda_m = {from = 0.3333333, to = 9999, scale = log}}, halving.objective = lambda_m";

    String out = sweep(text).ok().out();

    String winner = StringUtils.substringBetween(out, "Winner: ", "\n");
    assertThat(out).contains("lambda_m is " + winner.replace("lambda_m=", ""));
    assertThat(
            query(
                out(),
                "SELECT DISTINCT list_contains(warnings, 'not_learned'), "
                    + winner
                    + " FROM {runs} WHERE lambda_m >= "
                    + winner.replace("lambda_m=", "")))
        .containsExactlyInAnyOrder("false|true", "true|false");
    assertThat(sweep("dataset = toy, hidden = [4], epochs = 30", winner).ok().err())
        .contains("1 done, 0 left");
  }

  @Test
  void anImposedShapeTellsRunsApartAndTheRowsOwnShapeDoesNot() throws IOException {
    String text =
        "dataset = mnist-small, hidden = [], epochs = 1, scale = pixels, preprocess = none";

    sweep(text, "grid.image_shape=[auto,28x28,14x56,none]").ok();

    assertThat(
            query(
                out(),
                "SELECT DISTINCT shape, data_id = '"
                    + Embedded.mnistSmall().id()
                    + "' FROM {samples} JOIN {runs} USING (run_id)"))
        .containsExactlyInAnyOrder("[28, 28]|true", "[14, 56]|false", "[784]|false");
  }

  @Test
  void aDryRunWritesNothing() throws IOException {
    assertThat(sweep(TOY, "--dry-run").ok().out())
        .contains("300 training and 300 test rows", "0 done, 4 left");
    assertThat(out()).doesNotExist();
  }

  @Test
  void aRunGeneratesItsStoredSamplesAndClassifiesAlikeFromItsWeightsAndByBeingRepeated()
      throws IOException {
    sweep(TOY).ok();
    String id = query(out(), "SELECT min(run_id) FROM {runs}").get(0);
    Path png = home.resolve("samples.png");
    Reply drawn = Reply.of("generate", out(), id.substring(0, 6), "--png", png).ok();
    Reply repeated = Reply.of("classify", out(), id, "toy", "--scores").ok();
    assertThat(Reply.of("classify", out(), id, "toy", "--trained-on", "mnist-small").refusal())
        .contains("is not the data that run");
    sweep(TOY, "keep_weights=true").ok();
    Reply restored = Reply.of("classify", out(), id, "toy", "--scores").ok();

    assertThat(repeated.err()).contains("the run is repeated");
    assertThat(restored.err() + drawn.err()).contains("1.0000").doesNotContain("repeated");
    assertThat(restored.out()).isEqualTo(repeated.out());
    String stored =
        query(
                out(),
                "SELECT \"values\"[1] FROM {samples} WHERE label = '0' AND run_id = '" + id + "'")
            .get(0);
    assertThat(drawn.out())
        .hasLineCount(3)
        .startsWith("label,x0,x1,x2\n0," + Float.parseFloat(stored) + ",");
    assertThat(ImageIO.read(png.toFile()).getWidth()).isGreaterThan(100);
    assertThat(Reply.of("classify", out(), id, "mnist-small").refusal())
        .contains("mnist-small", "784");
    assertThat(Reply.of("generate", out(), "").refusal()).contains("4 run ids start with");
    assertThat(Reply.of("generate", out(), "zz").refusal()).contains("no run in");
  }

  @Test
  void runsThatPrepareTheirDataAlikeShareOneStoredEncoding() throws IOException {
    sweep(TOY, "grid.preprocess=[none,whiten]", "keep_weights=true").ok();

    assertThat(
            query(
                out(),
                "SELECT preprocess, count(DISTINCT encoding_id), count(*), count(*) FILTER (name = 'whiten') FROM {runs} r JOIN {encodings} e USING (encoding_id) WHERE name IN ('origin', 'whiten') GROUP BY 1 ORDER BY 1"))
        .containsExactly("none|1|4|0", "whiten|1|8|4");
  }

  @Test
  void theManualsTableOfParametersIsTheOneThatTheModelDeclares() {
    assertThat(Submit.ROOT.resolve("docs/parameters.md"))
        .content(UTF_8)
        .contains(Reply.of("parameters").ok().out());
  }

  @Test
  void eachModelListsTheKeysThatApplyToItOnce() {
    List<String> keys =
        Reply.of("parameters")
            .ok()
            .out()
            .lines()
            .filter(line -> line.startsWith("| `"))
            .map(line -> line.split("`", -1)[1])
            .toList();
    assertThat(keys)
        .containsExactlyInAnyOrderElementsOf(
            new Keys(Model.named("pcn").orElseThrow())
                .all().stream().map(Parameter::name).toList());
    assertThat(Reply.of("parameters", "ica").ok().out())
        .contains("`dataset`", "`algorithm`")
        .doesNotContain("label_column", "lambda_m");
  }

  private Reply sweep(String text, String... more) throws IOException {
    return Reply.of(
        Stream.concat(
                Stream.of("sweep", "--no-report", file(text), "--out", out()), Stream.of(more))
            .toArray());
  }

  private Path file(String text) throws IOException {
    return Files.writeString(home.resolve("sweep.conf"), text);
  }

  private Path out() {
    return home.resolve("my results");
  }
}
