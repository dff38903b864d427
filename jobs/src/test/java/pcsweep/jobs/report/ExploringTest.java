package pcsweep.jobs.report;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.MadeUp.scores;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import pcsweep.jobs.DuckDb;

/** Filters, choices and the keyboard. */
class ExploringTest extends BrowserTest {
  private static final String SLOW_STATES = "#filter [aria-label$=τ] button:last-child";

  @Test
  void everyFigureFollowsAFilterOnAnAxis() {
    showGrid();
    assertThat(browser.text("#paired-effects")).contains("λM 0 → 8 †", "0.01 → 1");
    browser.click(SLOW_STATES);
    assertThat(browser.text("#notice")).contains("6 of 12 runs", "τ = 1");
    assertThat(browser.texts("#runs td:nth-child(4)")).hasSize(6).containsOnly("1");
    assertThat(browser.text("#paired-effects")).contains("cost 4 pairs").doesNotContain("0.01 → 1");
    assertThat(browser.option("#heat-map", "yAxis[0].data")).isEqualTo(List.of("1"));
    assertThat(browser.text("#variance-explained .plot")).doesNotContain("τ");
    assertThat(browser.text("#samples")).contains("λM = 0: diverged", "All have τ = 1");
    assertThat(browser.option("#response", "xAxis[0].data")).isEqualTo(List.of("2", "8"));
    assertThat(browser.text("#trade-off .key")).doesNotContain("0");

    browser.click("#notice button");
    assertThat(browser.texts("#runs tbody tr")).hasSize(12);
  }

  @Test
  void aFilterOnAScoreWarnsThatItBiasesMeansAndMayLeaveNothing() {
    showGrid();
    browser.click("#filter summary");
    browser.find("input[name='min.gen_concordance']").sendKeys("0.1", Keys.ENTER);
    assertThat(browser.text("#notice")).contains("8 of 12 runs", "concordance ≥ 0.1");
    assertThat(browser.text("#paired-effects")).contains("λM 2 → 8");
    for (String figure : List.of("#paired-effects", "#trade-off", "#response", "#heat-map")) {
      assertThat(browser.text(figure)).contains("biased");
    }
    browser.find("input[name='max.gen_concordance']").sendKeys("0.15", Keys.ENTER);
    assertThat(browser.texts("figure .note")).containsOnly("No run passes the filter.");
  }

  @Test
  void curvesAreComparedWithValuesOnHoverAndAllChoicesOutliveARunAndAReload() {
    showGrid();
    browser.click("#runs tbody tr:nth-child(3) input");
    browser.click("#runs tbody tr:nth-child(7) input");
    browser.pick("#response", "score", "validation_accuracy");
    browser.click("#filter [aria-label$=τ] button");
    browser.click("#seed-1");
    browser.click("#seed-2");
    String run = browser.text("#chosen h2");

    browser.open(browser.address(), LAPTOP);
    assertThat(browser.text("#chosen h2")).isEqualTo(run);
    assertThat(browser.text("#notice")).contains("τ = 0.01");
    assertThat(browser.text("#response .plot")).contains("validation accuracy");
    browser.pointAt("#learning-curves", 2, 5).perform();
    assertThat(browser.find("#learning-curves .tip dl").isDisplayed()).isTrue();
    assertThat(browser.texts("#learning-curves .tip dd"))
        .containsExactlyInAnyOrder("2", "3", "9", "1");
  }

  @Test
  void aClickOnTheFrontOpensItAndNotASettingThatLiesOverIt() {
    show(
        "covered",
        "dataset = toy, grid {lambda_m = [1, 2, 3], tau = [1, 2, 3]}",
        run -> {
          double worse = Math.abs(run.number("tau") - 2) / 2000;
          return scores(1 - run.number("lambda_m") / 4 - worse, run.number("lambda_m") / 4 - worse);
        });
    for (int decay : List.of(3, 2, 1)) {
      browser.pointAt("#trade-off", 1 - decay / 4.0, decay / 4.0).click().perform();
      assertThat(browser.text("#command")).contains(" lambda_m=" + decay + " tau=2 ");
      assertThat(browser.isInSight("#chosen h2")).isTrue();
    }
  }

  @Test
  void onAPhoneAChoiceLeadsToTheRunAndBack() {
    showGrid();
    browser.open(address(), PHONE);
    browser.pointAt("#trade-off", 0.375, 0.8).click().perform();
    assertThat(browser.isInSight("#chosen h2")).isTrue();
    assertThat(DuckDb.query(out, "SELECT run_id FROM {runs} WHERE lambda_m = 8 AND tau = 1"))
        .contains(browser.text("#chosen h2 code"));
    browser.press(Keys.ENTER);
    assertThat(browser.isInSight("#trade-off .plot")).isTrue();
  }

  @Test
  void theKeyboardReachesPointsAndKeepsItsPlace() {
    showGrid();
    browser.find("#trade-off button[title$=PNG]").sendKeys(Keys.TAB);
    browser.press(Keys.TAB, Keys.ARROW_RIGHT, Keys.ENTER);
    assertThat(browser.text("#trade-off .spoken")).contains("weight decay λM 8");
    assertThat(browser.text("#command")).contains(" lambda_m=8 tau=0.01 ");
    assertThat(browser.focused()).isEqualTo(browser.find("#trade-off .plot"));

    for (String control :
        List.of("#seed-2", "#sort-lambda_m", "#runs tr:nth-child(2) td button", SLOW_STATES)) {
      String before = browser.address();
      browser.find(control).sendKeys(Keys.ENTER);
      assertThat(browser.address()).as(control).isNotEqualTo(before);
      assertThat(browser.focused()).as(control).isEqualTo(browser.find(control));
    }
    assertThat(browser.text("#runs td:nth-child(3)")).isEqualTo("8");
    browser.find("#sort-lambda_m").sendKeys(Keys.ENTER);
    assertThat(browser.text("#runs td:nth-child(3)")).isEqualTo("0");
  }

  @Test
  void aButtonCopiesACommand() {
    showGrid();
    browser.click("#copy-ask");
    browser.find("#copy-ask:focus");
    browser.run("document.body.append(document.createElement('textarea'))");
    browser.find("textarea").sendKeys(Keys.chord(Keys.CONTROL, "v"));
    assertThat(browser.find("textarea").getDomProperty("value"))
        .isEqualTo("./submit.sh sql " + out + " \"SELECT * FROM summary\"");
  }
}
