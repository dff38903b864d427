package pcsweep.jobs.report;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.MadeUp.DIVERGED;
import static pcsweep.jobs.MadeUp.launch;
import static pcsweep.jobs.MadeUp.scores;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import pcsweep.core.model.Warning;
import pcsweep.jobs.DuckDb;
import pcsweep.jobs.MadeUp;

/** The first screen says what was found, and no more than the data supports. */
class OpeningTest extends BrowserTest {
  @Test
  void theFirstScreenNamesTheFindingAndTheBestSettingsAndExplainsItsTerms() {
    showGrid();
    assertThat(browser.text("header"))
        .contains(
            "12 runs of 6 settings",
            "2 runs diverged, all with weight decay λM = 0 and state time constant τ = 1",
            "Changing weight decay λM from 0 to 8 raises generation concordance by 0.8, all else equal: from 0 to 0.8",
            "leaves out 2 pairs",
            "best setting for validation accuracy is weight decay λM = 0 and state time constant τ = 0.01",
            "best setting for generation concordance is λM = 8, τ = 0.01",
            "what sets each class apart",
            "higher is better");
    assertThat(browser.isInSight("#answer")).isTrue();
    assertThat(browser.text("#varied")).contains("0, 2, 8", "weights are pulled toward zero");
    assertThat(browser.text("#builds")).contains("12 runs by pcsweep", "on Java 17");
  }

  @Test
  void noiseIsNoFindingAndTheSeedIsNamedIfItMattersMost() {
    Random noise = new Random(1);
    show(
        "noise",
        "dataset = toy, grid {lambda_m = [0, 1, 2], tau = [1, 2], seed = [1, 2, 3]}",
        run -> scores(0.5, run.number("seed") / 10 + noise.nextDouble() / 20));
    assertThat(browser.text("#answer"))
        .contains(
            "No axis has a clear effect on generation concordance",
            "The seed matters more than any axis",
            "Validation accuracy is 0.5 in every run",
            "On validation accuracy, 5 other settings may be as good")
        .doesNotContain("raises", "lowers");
  }

  @Test
  void twoSeedsThatAgreeByLuckProveNothing() {
    show(
        "luck",
        "dataset = toy, grid {tau = [1, 2], seed = [1, 2]}",
        run -> scores(0.9 + run.number("seed") / 50 + run.number("tau") / 1000, 0.5));
    assertThat(browser.text("#answer"))
        .contains("may raise validation accuracy")
        .doesNotContain("raises");
  }

  @Test
  void ofThreePresetsTheLargestEffectIsQuotedWhereverItIsListed() {
    Map<Double, Double> byHold = Map.of(1.0, 0.9, 2.0, 0.2, 3.0, 0.88);
    show(
        "arms",
        "dataset = toy, grid {kind = [{name = a, hold = 1}, {name = b, hold = 2}, {name = c, hold = 3}], seed = [1, 2]}",
        run -> scores(0.5, byHold.get(run.number("hold"))));
    assertThat(browser.text("#answer"))
        .contains("kind from a to b lowers generation concordance by 0.7");
  }

  @Test
  void aSmallSureEffectDoesNotHideALargeUnsureOne() {
    show(
        "unsure",
        "dataset = toy, grid {lambda_m = [0, 1], tau = [1, 2], seed = [1, 2, 3]}",
        run ->
            scores(
                0.5,
                run.number("tau") * (0.01 + (run.number("seed") - 2) / 1e4)
                    + run.number("lambda_m") * run.number("seed") / 5));
    assertThat(browser.text("#answer"))
        .contains(
            "τ from 1 to 2 raises generation concordance by 0.01",
            "λM from 0 to 1 may raise generation concordance by 0.4");
  }

  @Test
  void oneSeedShowsAChangeButClaimsNoEffect() {
    show(
        "one-axis",
        "dataset = toy, grid.gamma = [1, 10, 100]",
        run -> scores(0.5, Math.log10(run.number("gamma"))));
    assertThat(browser.text("#answer"))
        .contains("may raise generation concordance by 2.", "one seed");
    assertThat(figures()).contains("response", "paired-effects").doesNotContain("heat-map");
    assertThat(browser.text("#paired-effects")).contains("1 → 100", "An interval needs two seeds");
    assertThat(browser.option("#response", "xAxis[0].type")).isEqualTo("log");
  }

  @Test
  void aSearchOpensOnItsWinnerAndShowsItsObjectiveRangesAndBudgets() {
    showSweep(
        "search",
        "preset = toy, halving.factor = 2, search { objective = \"-abs(log(lambda_m / 0.1))\", count = 9, lambda_m = { from = 0.01, to = 1, scale = log }, nu = [1, 2] }");
    assertThat(browser.text("#answer"))
        .contains("The best setting for -abs(", "λM = 0.", "of 4 epochs", "./submit.sh repeat");
    assertThat(browser.text("#varied")).contains("0.01 to 1, log", "1 epoch, then 2 epochs");
    assertThat(browser.text("#chosen h2 code"))
        .isEqualTo(
            DuckDb.query(
                    out,
                    "SELECT run_ids[1] FROM {trials} WHERE rungs_above = 0 ORDER BY means DESC, trial")
                .get(0));
    for (String figure : List.of("#progress", "#trade-off", "#response")) {
      assertThat(browser.text(figure + " .key")).contains("1 epoch", "2 epochs", "4 epochs");
    }
    assertThat(browser.text("#heat-map")).contains("Of the runs with 1 epoch");
    assertThat(browser.text("#importance svg")).contains("λM", "ν");
  }

  @Test
  void aSampledSweepHasBinnedHeatMapsAndNamesWhatEachScoreFollows() {
    show(
        "sampled",
        "dataset = toy, sample {count = 32, tau = {from = 0.1, to = 1}, gamma = {from = 1, to = 9}}",
        run -> scores(-run.number("gamma"), run.number("tau")));
    assertThat(browser.text("#answer"))
        .contains(
            "Generation concordance rises with state time constant τ",
            "Validation accuracy falls with weight time constant γ",
            "32 sampled points");
    assertThat(browser.text("#heat-map .plot")).contains("0.1 – ");
    assertThat(figures()).doesNotContain("paired-effects");
  }

  @Test
  void aSweepInWhichEverythingDivergedSaysWhyAndWhere() {
    show(
        "diverged",
        "dataset = mnist-small, grid {lambda_m = [0, 1], tau = [1, 2]}",
        run -> DIVERGED);
    assertThat(browser.text("header")).contains("Every run diverged", "the weights ran away");
    assertThat(browser.text("#heat-map .plot")).contains("× 1/1");
    assertThat(browser.text("#command")).contains("./submit.sh sweep");
  }

  @Test
  void anUnfinishedSweepAndTheFoldersOtherDesignsAreNamed() {
    show(
        "unfinished",
        where -> {
          launch(where, "dataset = toy, grid.tau = [1, 2]", run -> scores(0.5, 0.5));
          MadeUp.launchUnfinished(where, "dataset = toy, grid.gamma = [11, 12, 13]");
        });
    assertThat(browser.text("header")).contains("3 of its 3 runs are not stored", "1 other sweep");
    assertThat(browser.text("footer")).contains("report " + out + " --design ");
  }

  @Test
  void anEffectThatReversesSaysSoWhereverItIsQuotedAndTheInteractionIsDrawn() {
    show("reversal", MadeUp::launchReversal);
    assertThat(browser.text("#paired-effects"))
        .contains("0.8 → 3.2 ‡", "weight time constant γ reverses with weight decay λM")
        .doesNotContain("0.2 → 0.8 ‡");
    assertThat(browser.text("#interaction")).contains("depends on", "by −0.26");
    assertThat(browser.text("#answer"))
        .contains("may raise generation concordance by 0.05", "reverses with weight decay λM");
  }

  @Test
  void warningsAreShownAndARunThatDidNotLearnLeadsNothing() {
    show(
        "warned",
        "dataset = toy, grid.tau = [1, 2, 3]",
        run ->
            run.number("tau") == 2
                ? MadeUp.warned(
                    MadeUp.values(Map.of("validation_accuracy", 0.8)), Warning.NOT_SETTLED)
                : MadeUp.warned(MadeUp.oldScores(0.9, 1), Warning.NOT_LEARNED));
    assertThat(browser.text("header"))
        .contains(
            "2 runs did not learn", "1 run did not settle", "gen_contrast stands in", "τ = 2. It");
    assertThat(browser.text("#chosen")).contains("not_settled").doesNotContain("not_learned");
    assertThat(browser.text("#runs tbody tr")).contains("did not settle");
  }
}
