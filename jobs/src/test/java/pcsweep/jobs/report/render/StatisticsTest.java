package pcsweep.jobs.report.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static pcsweep.jobs.MadeUp.DIVERGED;
import static pcsweep.jobs.MadeUp.launch;
import static pcsweep.jobs.MadeUp.scores;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.commons.math3.distribution.TDistribution;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pcsweep.jobs.Reply;
import pcsweep.jobs.report.ReportTest;

/** The page works out its own statistics, so that they can follow a filter. They must be SQL's. */
class StatisticsTest {
  private static final String SCRIPT =
      """
      const { everything, frontsOf } = modules["data/view"];
      const { interactions, othersThan, reversal, simpleEffects } = modules["data/contrasts"];
      const { headlines } = modules["data/findings"];
      const { chanceOf } = modules["data/student"];
      const row = (key, e) => ({ key: key.join(), effect: e.mean, low: e.low, high: e.high, pairs: e.used, lost: e.lost });
      const effects = everything.effects(headlines[1]);
      const byOther = (of) => effects.flatMap((e) => othersThan(e.axis).flatMap((other) =>
        of(e, other).map((each) => row([e.axis.name, e.level, other.name, each.at], each))));
      host.write("answer", JSON.stringify(%s));
      """;

  @TempDir static Path folder;
  private static String findings;

  /** Levels that share a run, divergence, a reversal, and a second launch that leaves holes. */
  @BeforeAll
  static void launchAnAwkwardDesign() throws IOException {
    Random random = new Random(3);
    for (String levels :
        List.of("gamma = [8, 2], seed = [1, 2, 3, 4]", "gamma = [8, 4], seed = [1, 2, 5]")) {
      launch(
          folder,
          "dataset = toy, grid {preprocess = [center, whiten], whiten_floor = [0.1, 1], %s}"
              .formatted(levels),
          run -> {
            double sign = run.value("preprocess").equals("center") ? 1 : -1;
            return random.nextInt(9) == 0
                ? DIVERGED
                : scores(
                    random.nextDouble(),
                    sign * run.number("gamma") / 20 + random.nextDouble() / 100);
          });
    }
    Reply.of("report", folder).ok();
    findings = ReportTest.findings(folder).toString();
  }

  @Test
  void effectsAndTheirReversalsAreThoseOfTheView() throws IOException {
    compare(
        "effects.map((e) => row([e.axis.name, e.level, reversal(e)?.name], e))",
        "effects",
        "axis, level, coalesce(reverses_with, '')");
  }

  @Test
  void simpleEffectsAndInteractionsAreThoseOfTheViews() throws IOException {
    String key = "axis, level, other_axis, other_level";
    compare("byOther(simpleEffects)", "simple_effects", key);
    compare("byOther(interactions)", "interactions", key);
  }

  @Test
  void theFrontIsThatOfTheView() throws IOException {
    JsonNode front =
        evaluate(
            findings,
            "[...new Set(frontsOf(everything.spots, ...headlines).flat().map((spot) => spot.estimate(headlines[0]).mean))]");
    JsonNode expected = sql("SELECT validation_accuracy_mean AS mean FROM pareto ORDER BY 1 DESC");
    assertThat(front).hasSameSizeAs(expected).isNotEmpty();
    for (int i = 0; i < front.size(); i++) {
      assertThat(front.get(i).asDouble())
          .isCloseTo(expected.get(i).get("mean").asDouble(), within(1e-6));
    }
  }

  @Test
  void theChanceOfATIsThatOfCommonsMath() throws IOException {
    List<Integer> freedoms = List.of(1, 2, 3, 4, 19, 500);
    JsonNode chances = evaluate(findings, freedoms + ".map((freedom) => chanceOf(-2.5, freedom))");
    for (int i = 0; i < freedoms.size(); i++) {
      assertThat(chances.get(i).asDouble())
          .isCloseTo(
              2 * new TDistribution(freedoms.get(i)).cumulativeProbability(-2.5), within(1e-9));
    }
  }

  @Test
  void sharesOfVarianceAreTheSquaredCoefficientsOfOrthogonalTerms(@TempDir Path out)
      throws IOException {
    launch(
        out,
        "dataset = toy, grid {tau = [1, 3], gamma = [1, 3], seed = [1, 3]}",
        run -> {
          double a = run.number("tau") - 2;
          double b = run.number("gamma") - 2;
          return scores(0.5, a + 2 * b + 3 * (run.number("seed") - 2) + 4 * a * b);
        });
    Reply.of("report", out).ok();
    assertThat(
            evaluate(
                    ReportTest.findings(out).toString(),
                    "everything.shares(headlines[1]).map((e) => e.dimension.name + ' ' + (30 * e.share).toFixed(9)).join()")
                .asText())
        .isEqualTo("seed 9.000000000,gamma 4.000000000,tau 1.000000000");
  }

  private static void compare(String expression, String view, String key) throws IOException {
    Map<String, JsonNode> page = byKey(evaluate(findings, expression));
    Map<String, JsonNode> expected =
        byKey(
            sql(
                "SELECT concat_ws(',', %s) AS key, effect, low, high, pairs, lost FROM %s WHERE score = 'gen_concordance'"
                    .formatted(key, view)));
    assertThat(page.keySet()).isEqualTo(expected.keySet()).hasSizeGreaterThan(3);
    List<Integer> lost = new ArrayList<>();
    expected.forEach(
        (name, row) -> {
          lost.add(row.get("lost").asInt());
          for (String column : List.of("effect", "low", "high", "pairs", "lost")) {
            assertThat(page.get(name).path(column).asDouble(-99))
                .as("%s of %s in %s", column, name, view)
                .isCloseTo(row.get(column).asDouble(-99), within(1e-5));
          }
        });
    assertThat(lost).anyMatch(pairs -> pairs > 0);
  }

  private static Map<String, JsonNode> byKey(JsonNode rows) {
    Map<String, JsonNode> byKey = new TreeMap<>();
    rows.forEach(row -> byKey.put(row.get("key").asText(), row));
    return byKey;
  }

  private static JsonNode evaluate(String findings, String expression) throws IOException {
    String script = Scripts.link("data/view") + SCRIPT.formatted(expression);
    return new ObjectMapper().readTree(FigureFiles.run(findings, script).get("answer"));
  }

  private static JsonNode sql(String query) throws IOException {
    return new ObjectMapper()
        .readTree(Reply.of("sql", folder, query, "--format", "json").ok().out());
  }
}
