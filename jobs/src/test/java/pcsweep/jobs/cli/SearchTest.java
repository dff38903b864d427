package pcsweep.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pcsweep.jobs.DuckDb;
import pcsweep.jobs.Reply;

/** Searches from the sweep file to the tables, mostly of the rigged model. */
class SearchTest {
  private static final String SEARCH =
      """
      model = rigged
      grid.seed = [1, 2]
      search {
        objective = "-pow(quality - 37, 2) - abs(rounds - 5)"
        count = 16
        parallel = 3
        quality = { from = 1, to = 100, scale = log }
        rounds = { from = 1, to = 9 }
      }
      """;

  private static final String TRIALS =
      "SELECT DISTINCT trial, choices, means FROM {trials} WHERE trial IS NOT NULL ORDER BY trial";

  @TempDir Path home;

  @Test
  void itNamesAWinnerNearTheBestAndWhatMatters() throws IOException {
    Reply reply = sweep("out", SEARCH, "search.count=24").ok();
    Matcher winner = Pattern.compile("Winner: quality=(\\S+) rounds=\\d").matcher(reply.out());

    assertThat(winner.find()).as(reply.out()).isTrue();
    assertThat(Double.parseDouble(winner.group(1))).isCloseTo(37, within(2.0));
    assertThat(reply.out())
        .contains("the mean of 2 seeds", ": quality 100%, rounds 0%", "./submit.sh repeat");
    assertThat(query("out", "SELECT count(*), count(DISTINCT run_id) FROM {points}"))
        .containsExactly("48|48");
  }

  @Test
  void raisingTheCountOrLosingTheLastResultsGivesTheRunsOfOneLaunch() throws IOException {
    sweep("whole", SEARCH).ok();
    sweep("parts", SEARCH, "search.count=9").ok();
    Reply raised = sweep("parts", SEARCH).ok();

    assertThat(raised.err()).contains("9 proposals made before", "Ran 14 of 14 runs");
    assertThat(query("parts", TRIALS)).hasSize(16).isEqualTo(query("whole", TRIALS));
    assertThat(query("parts", "SELECT count(DISTINCT design_id) FROM {sweeps}"))
        .containsExactly("1");

    FileUtils.deleteDirectory(home.resolve("parts/trials").toFile());
    assertThat(sweep("parts", SEARCH).ok().err())
        .contains("0 proposals made before")
        .doesNotContain("Ran ");
    assertThat(query("parts", TRIALS)).isEqualTo(query("whole", TRIALS));
  }

  @Test
  void storedRunsInTheSpaceInformItAndAreRecordedOnce() throws IOException {
    sweep(
            "out",
            "model = rigged, grid { quality = [0.5, 5, 20, 36, 50, 90], rounds = [4, 12], fault = [none, throw], seed = [7] }")
        .ok();
    Reply reply = sweep("out", SEARCH, "search.count=2").ok();
    sweep("out", "model = rigged, quality = 38, rounds = 5").ok();

    assertThat(reply.err()).contains("5 stored settings from other sweeps");
    assertThat(sweep("out", SEARCH, "search.count=3").ok().err()).contains("5 stored settings");
    assertThat(
            query(
                "out",
                "SELECT DISTINCT choices, len(run_ids) FROM {trials} WHERE trial IS NULL ORDER BY ALL"))
        .containsExactly("[20, 4]|1", "[36, 4]|1", "[5, 4]|1", "[50, 4]|1", "[90, 4]|1");
    sweep("fresh", SEARCH, "search.count=3").ok();
    assertThat(query("out", TRIALS)).isNotEqualTo(query("fresh", TRIALS));
  }

  @Test
  void aSmallSpaceIsUsedUpWithoutARepeat() throws IOException {
    sweep(
            "out",
            "model = rigged, search { objective = score, count = 30, quality = [1, 2, 3], rounds = { from = 1, to = 4 } }")
        .ok();

    assertThat(query("out", "SELECT count(*), count(DISTINCT choices) FROM {trials}"))
        .containsExactly("12|12");
  }

  @Test
  void aFailureHasNoValueAndTheSearchGoesOn() throws IOException {
    Reply reply = sweep("out", SEARCH, "search.fault=[none,throw_late]");

    assertThat(reply.status()).isEqualTo(1);
    assertThat(reply.out()).contains("Winner: fault=none");
    assertThat(
            query(
                "out",
                "SELECT count(*), bool_and((means IS NULL) = (choices[1] = 'throw_late')), count(means) > 10 FROM {trials}"))
        .containsExactly("16|true|true");
  }

  @Test
  void valuesThatCannotRunArePassedOverAndADryRunCountsWhatIsDone() throws IOException {
    String search =
        "preset = toy, epochs = 1, search { objective = hold, count = 8, hold = { from = 0.1, to = 1 }, blackout = { from = 0, to = 1 } }";
    sweep("out", search).ok();

    assertThat(query("out", "SELECT count(*), bool_and(blackout < hold) FROM {runs}"))
        .containsExactly("8|true");
    assertThat(sweep("out", search, "search.count=10", "--dry-run").ok().out())
        .contains("10 proposals: 8 made before. Up to 2 runs left");
    assertThat(sweep("out", search, "blackout=2").refusal()).contains("must be shorter than hold");
  }

  @Test
  void severalObjectivesGiveAFront() throws IOException {
    Reply reply =
        sweep("out", SEARCH, "search.objective=[least(quality, 50), -quality]", "search.count=8")
            .ok();

    assertThat(reply.out())
        .contains("The front has", "On the front: quality=", "least(quality, 50) is ")
        .doesNotContain("Winner");
  }

  @Test
  void whenTheTimeIsUpItProposesNoMore() throws IOException {
    sweep("out", SEARCH, "search.time=1ms", "search.parallel=1").ok();

    assertThat(query("out", TRIALS)).hasSize(1);
  }

  @Test
  void withHalvingItSearchesOnTheFirstRungAndTheBestGoOnFromWhereTheyStood() throws IOException {
    String network =
        "dataset = mnist-small, train_rows = 2000, hidden = [16], preprocess = center, epochs = 4, generate_taus = 1";
    sweep(
            "out",
            network
                + ", halving.factor = 2, search { objective = validation_accuracy, count = 4, gamma = { from = 2, to = 20 } }")
        .ok();
    String gamma = query("out", "SELECT gamma FROM {runs} WHERE epochs = 4").get(0);
    sweep("plain", network + ", gamma = " + gamma).ok();
    String winner =
        "SELECT run_id, validation_accuracy, weight_angles FROM {runs} WHERE epochs = 4";

    assertThat(
            query("out", "SELECT epochs, horizon, count(*) FROM {runs} GROUP BY ALL ORDER BY ALL"))
        .containsExactly("1|4|4", "2|4|2", "4|0|1");
    // An epoch that was repeated would have a time of its own.
    assertThat(query("out", "SELECT count(*), count(DISTINCT seconds) FROM {epochs}"))
        .containsExactly("12|8");
    assertThat(query("out", winner)).isEqualTo(query("plain", winner));
    assertThat(home.resolve("out/_snapshots")).isEmptyDirectory();
  }

  @Test
  void repeatRunsAStoredSettingWithChanges() throws IOException {
    sweep("out", "dataset = toy, hidden = [4, 3], epochs = 1, gamma = 3.25").ok();
    Path out = home.resolve("out");
    String id = query("out", "SELECT run_id FROM {runs}").get(0);

    assertThat(Reply.of("repeat", out, id, "--no-report").ok().err())
        .contains("1 run: 1 done, 0 left");
    assertThat(Reply.of("repeat", out, id, "grid.seed=[11,12]", "--no-report").ok().out())
        .containsPattern("Means over the seeds(?s).*test_accuracy +[\\d.]+ ");
    Reply.of("repeat", out, id, "validation_fraction=0", "--no-report").ok();
    assertThat(
            query(
                "out", "SELECT seed, validation_fraction, gamma, hidden FROM {runs} ORDER BY ALL"))
        .containsExactly(
            "0|0.0|3.25|[4, 3]", "0|0.1|3.25|[4, 3]", "11|0.1|3.25|[4, 3]", "12|0.1|3.25|[4, 3]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "search { count = 3, tau = [1, 2] } | search needs an objective, a count and at least one parameter",
        "search { objective = test_accuracy, count = 3, tau = [1, 2] } | must not be chosen on test data",
        "search { objective = [steps, gen_spread], count = 3, tau = [1, 2] } | give no gen_spread",
        "search { objective = steps, count = 3, seed = [1, 2] } | seed cannot be searched",
        "search { objective = steps, count = 3, tau = [1, 2], time = 30 } | such as 90s, 30m or 2h",
        "search { objective = steps, count = 3, tau = [1, 2], paralel = 2 } | did you mean parallel?",
        "tau = 1, search { objective = steps, count = 3, tau = [1, 2] } | tau is both fixed and swept",
        "halving.objective = steps, search { objective = steps, count = 3, tau = [1, 2] } | halving ranks by the objective of search",
        "sample { count = 2, nu = [1, 2] }, search { objective = steps, count = 3, tau = [1, 2] } | keep one of them"
      })
  void aWrongSearchIsRefusedBeforeAnythingIsWritten(String text, String complaint)
      throws IOException {
    assertThat(sweep("out", "dataset = toy, " + text).refusal())
        .contains("search.conf:1", complaint);
    assertThat(home.resolve("out")).doesNotExist();
  }

  private Reply sweep(String out, String text, String... changes) throws IOException {
    Path file = Files.writeString(home.resolve("search.conf"), text);
    return Reply.of(
        Stream.concat(
                Stream.of("sweep", "--no-report", "--out", home.resolve(out), file),
                Stream.of(changes))
            .toArray());
  }

  private List<String> query(String out, String sql) {
    return DuckDb.query(home.resolve(out), sql);
  }
}
