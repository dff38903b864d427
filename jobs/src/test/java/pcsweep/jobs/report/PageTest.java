package pcsweep.jobs.report;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.MadeUp.DIVERGED;
import static pcsweep.jobs.MadeUp.launch;
import static pcsweep.jobs.MadeUp.scores;

import com.typesafe.config.ConfigUtil;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Warning;
import pcsweep.jobs.DuckDb;
import pcsweep.jobs.MadeUp;
import pcsweep.jobs.Reply;
import pcsweep.jobs.Submit;

/** The report as a reader meets it. Every test also demands a silent console and no requests. */
@Tag("full")
class PageTest {
  private static final int LAPTOP = 1366;
  private static final int PHONE = 375;
  private static final String HOSTILE =
      "<img src=x onerror=alert(1)>'\"$(exit) {a|b} {{x}} &amp;<!--";

  @TempDir static Path downloads;
  private static Browser browser;

  @TempDir Path folder;
  private Path out;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser(downloads);
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void thePageFitsAPhoneAndNeededNothingButItself() {
    Path page = out.resolve("report.html");
    assertThat(browser.requests()).containsExactly(page.toUri().toString());
    browser.open(page, PHONE);
    assertThat(
            browser.run("const e = document.documentElement; return e.scrollWidth - e.clientWidth"))
        .isEqualTo(0L);
    browser.run(
        """
        for (const menu of document.querySelectorAll("select")) {
          for (let i = 0; i < menu.length; i++) {
            menu.selectedIndex = i;
            menu.dispatchEvent(new Event("change", { bubbles: true }));
          }
        }
        """);
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void aGridCanBeExploredAndItsFiguresSaved() throws Exception {
    show(
        "dataset = mnist-small, grid {lambda_m = [0, 2, 8], tau = [0.01, 1], seed = [1, 2]}",
        run -> {
          double decay = run.number("lambda_m");
          return decay == 0 && run.number("tau") == 1
              ? DIVERGED
              : pictured(scores(1 - decay / 16 - run.number("tau") / 8, decay), "7");
        });
    assertThat(browser.text("header"))
        .contains(
            "12 runs of 6 settings",
            "2 runs diverged",
            "lambda_m is the strongest",
            "gen_concordance +8 (+8 to +8)");
    assertThat(browser.text("#samples svg")).contains("real", "lambda_m = 2", "lambda_m = 8");
    assertThat(browser.text("#heat-map svg")).contains("× 2/2");
    assertThat(browser.text("#paired-effects"))
        .contains("lambda_m 0 → 8 †", "Divergence cost 6 pairs");

    browser.pointAt("#trade-off", 0.375, 8).click().perform();
    assertThat(DuckDb.query(out, "SELECT run_id FROM {runs} WHERE lambda_m = 8 AND tau = 1"))
        .contains(browser.text("#chosen h3 code"));
    assertThat(browser.text("#command")).contains(" lambda_m=8 tau=1 seed=");
    assertThat(browser.text("#learning-curve svg")).contains("epoch", "energy");
    assertThat(browser.find("#its-samples image").isDisplayed()).isTrue();

    for (String first : List.of("8", "0")) {
      browser.find("#runs th:nth-child(2) button").click();
      assertThat(browser.text("#runs td:nth-child(2)")).isEqualTo(first);
    }

    assertThat(saved("heat-map")).contains("lambda_m", "tau");
    browser.find("#samples button[title$=PNG]").click();
    var picture = ImageIO.read(downloaded("samples.png").toFile());
    assertThat(picture.getWidth()).isGreaterThan(2000);
    assertThat(picture.getRGB(0, 0)).as("on white").isEqualTo(0xffffffff);
  }

  @Test
  void aSearchOpensOnItsWinnerAndShowsItsProgressAndWhatMatters() throws IOException {
    out = folder.resolve("out");
    Path file =
        Files.writeString(
            folder.resolve("a.conf"),
            "preset = toy, halving.factor = 2, search { objective = \"-abs(log(lambda_m / 0.1))\", count = 9, lambda_m = { from = 0.01, to = 1, scale = log }, nu = [1, 2] }");
    Reply.of("sweep", file, "--out", out).ok();
    browser.open(out.resolve("report.html"), LAPTOP);

    assertThat(browser.text("#answer"))
        .contains("The best setting is", "lambda_m = 0.", "0.01 to 1, log", "./submit.sh repeat")
        .doesNotContain("strongest");
    assertThat(browser.text("#chosen h3 code"))
        .isEqualTo(
            DuckDb.query(
                    out,
                    "SELECT run_ids[1] FROM {trials} WHERE rungs_above = 0 ORDER BY means DESC, trial")
                .get(0));
    assertThat(browser.text("#progress svg")).contains("trial", "full length");
    assertThat(browser.text("#importance svg")).contains("lambda_m", "nu");
  }

  @Test
  void hostileNamesStayTextInThePageItsFiguresAndTheCommand() throws Exception {
    Path data = Files.createDirectory(folder.resolve(HOSTILE.replace("{", "(").replace("}", ")")));
    for (String file :
        List.of("train-images-idx3", "train-labels-idx1", "t10k-images-idx3", "t10k-labels-idx1")) {
      String name = file + "-ubyte.gz";
      Files.copy(
          Submit.ROOT.resolve("core/src/main/resources/pcsweep/core/data/mnist-small/" + name),
          data.resolve(name));
    }
    String arm = "</script>" + HOSTILE;
    show(
        "dataset = %s, grid.decay = [{name = %s, lambda_m = 1}, {name = b, lambda_m = 2}], grid.tau = [1, 2]"
            .formatted(ConfigUtil.quoteString(data.toString()), ConfigUtil.quoteString(arm)),
        run -> pictured(scores(run.number("tau"), run.number("lambda_m")), arm));
    browser.pointAt("#trade-off", 2, 1).click().perform();
    assertThat(browser.text("header")).contains("on " + data, arm + ", b");
    assertThat(browser.text("#trade-off dl")).as("the tooltip").contains(arm);
    assertThat(browser.text("#chosen dl")).contains(arm);
    assertThat(saved("samples")).contains(arm);
    assertThat(saved("trade-off")).contains(arm);
    assertThat(browser.run("return document.querySelectorAll('img').length")).isEqualTo(0L);

    // A stand-in for submit.sh tells what the shell made of the command.
    Path script =
        Files.writeString(folder.resolve("submit.sh"), "#!/bin/sh\nprintf '%s\\n' \"$@\"");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    try (Submit shell =
        Submit.launch(Path.of("sh"), folder, Map.of(), "-c", browser.text("#command"))) {
      List<String> words = shell.finish().ok().out().lines().toList();
      Stream<Object> dryRun =
          Stream.of("sweep", folder.resolve(words.get(1)), "--out", out, "--dry-run");
      assertThat(Reply.of(Stream.concat(dryRun, words.stream().skip(2)).toArray()).ok().out())
          .contains("1 run: 1 done, 0 left");
    }
  }

  @Test
  void oneRunShowsItsScoresAndItsSamplesAmongTheClusters() throws IOException {
    out = folder.resolve("out");
    Reply.of("sweep", Files.writeString(folder.resolve("a.conf"), "preset = toy"), "--out", out)
        .ok();
    browser.open(out.resolve("report.html"), LAPTOP);
    assertThat(browser.text("header")).contains("1 run of 1 setting on toy", "train_accuracy 1");
    assertThat(
            browser.run("return document.querySelectorAll('#samples [stroke-dasharray]').length"))
        .as("a solution space for each class")
        .isEqualTo(2L);
    assertThat(figures()).isEqualTo("samples its-samples learning-curve");
  }

  @Test
  void aTablesSamplesAreShownUnderItsColumnNamesEachOnItsOwnScale() throws IOException {
    Files.writeString(
        folder.resolve("rows.csv"),
        "age,volume,<b>dose,ratio,label\n"
            + "60.5,3000,1.5,0.2,ill\n70.5,4000,2.5,0.1,well\n".repeat(10));
    out = folder.resolve("out");
    Path sweep = Files.writeString(folder.resolve("a.conf"), "dataset = rows.csv, hidden = [4]");
    Reply.of("sweep", sweep, "--out", out).ok();
    browser.open(out.resolve("report.html"), LAPTOP);

    assertThat(browser.text("#samples svg")).contains("age", "volume", "<b>dose", "ratio", "well");
    assertThat(
            browser.run(
                """
                const x = [...document.querySelectorAll("#samples circle")].map((ring) => ring.cx.baseVal.value);
                return Math.min(...[0, 2, 4, 6].map((i) => Math.abs(x[i] - x[i + 1]))) > 30;
                """))
        .as("the two classes' real rows lie apart in each feature")
        .isEqualTo(true);
  }

  @Test
  void oneAxisHasEffectsButNoHeatMap() {
    show(
        "dataset = toy, grid.gamma = [1, 10, 100]",
        run -> scores(0.5, Math.log10(run.number("gamma"))));
    assertThat(figures()).contains("response", "paired-effects").doesNotContain("heat-map");
    assertThat(browser.text("#paired-effects"))
        .contains("gamma 1 → 100", "An interval needs two seeds");
    assertThat(
            browser.run(
                "return echarts.getInstanceByDom(document.querySelector('#response .plot')).getOption().xAxis[0].type"))
        .isEqualTo("log");
  }

  @Test
  void aSampledSweepHasBinnedHeatMapsAndNamesItsStrongestParameter() {
    show(
        "dataset = toy, sample {count = 32, tau = {from = 0.1, to = 1}, gamma = {from = 1, to = 9}}",
        run -> scores(run.number("gamma"), run.number("tau")));
    assertThat(browser.text("header"))
        .contains("32 points over gamma, tau", "tau is the strongest");
    assertThat(browser.text("#heat-map svg")).contains("0.1 – ");
    assertThat(figures()).doesNotContain("paired-effects");
  }

  @Test
  void aSweepInWhichEverythingDivergedSaysWhyAndWhere() {
    show("dataset = mnist-small, grid {lambda_m = [0, 1], tau = [1, 2]}", run -> DIVERGED);
    assertThat(browser.text("header")).contains("Every run diverged", "the weights ran away");
    assertThat(browser.text("#heat-map svg")).contains("× 1/1");
    assertThat(browser.text("#command")).contains("./submit.sh sweep");
  }

  @Test
  void anEffectThatReversesSaysSoWhereverItIsQuoted() {
    show(MadeUp::launchReversal);
    assertThat(browser.text("#answer"))
        .contains("gen_concordance +0.05", "but it reverses with lambda_m");
    assertThat(browser.text("#paired-effects"))
        .contains("gamma 0.8 → 3.2 ‡", "The effect of gamma reverses with lambda_m")
        .doesNotContain("0.2 → 0.8 ‡");
  }

  @Test
  void warningsAreShownAndARunThatDidNotLearnLeadsNothing() {
    show(
        "dataset = toy, grid.tau = [1, 2, 3]",
        run ->
            run.number("tau") == 2
                ? MadeUp.warned(
                    MadeUp.values(Map.of("validation_accuracy", 0.8)), Warning.NOT_SETTLED)
                : MadeUp.warned(MadeUp.oldScores(0.9, 1), Warning.NOT_LEARNED));
    assertThat(browser.text("header"))
        .contains(
            "2 runs marked not_learned", "1 run marked not_settled", "gen_contrast stands in");
    assertThat(browser.text("#chosen"))
        .contains("Marked not_settled")
        .doesNotContain("not_learned");
    assertThat(browser.text("#runs tbody tr")).contains("not_settled");
  }

  private void show(String file, Function<MadeUp.Asked, Result> results) {
    show(where -> launch(where, file, results));
  }

  private void show(Consumer<Path> launch) {
    out = folder.resolve("out");
    launch.accept(out);
    Reply.of("report", out).ok();
    browser.open(out.resolve("report.html"), LAPTOP);
  }

  private static Result pictured(Result result, String label) {
    Tensor image = new Tensor(label, List.of(2L, 2L), new float[] {0, 1, 2, 3});
    return new Result(
        Status.OK,
        result.measures(),
        List.of(MadeUp.measures(Map.of("energy", 2.0)), MadeUp.measures(Map.of("energy", 1.0))),
        List.of(Sample.ofClass(image, Measures.NONE)),
        1);
  }

  private static String figures() {
    return (String)
        browser.run("return [...document.querySelectorAll('figure')].map((f) => f.id).join(' ')");
  }

  /** The text in a figure's SVG file, which must be well formed. */
  private static String saved(String figure) throws Exception {
    browser.find("#" + figure + " button[title$=SVG]").click();
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(downloaded(figure + ".svg").toFile())
        .getDocumentElement()
        .getTextContent();
  }

  private static Path downloaded(String name) throws IOException, InterruptedException {
    Path file = downloads.resolve(name);
    try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
      WatchKey key = downloads.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
      while (file.toFile().length() == 0) {
        assertThat(watcher.poll(30, TimeUnit.SECONDS)).as(name).isNotNull();
        key.pollEvents();
        key.reset();
      }
    }
    return file;
  }
}
