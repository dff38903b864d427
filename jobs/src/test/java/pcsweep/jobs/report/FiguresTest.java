package pcsweep.jobs.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.MadeUp.DIVERGED;
import static pcsweep.jobs.MadeUp.scores;

import com.typesafe.config.ConfigUtil;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.DuckDb;
import pcsweep.jobs.Reply;
import pcsweep.jobs.Submit;

/** What the figures show, on the page and once saved. */
class FiguresTest extends BrowserTest {
  private static final String HOSTILE =
      "<img src=x onerror=alert(1)>'\"$(exit) {a|b} {{x}} &amp;<!--";

  @Test
  void aSavedFigureHasItsKeyAndNoRing() throws Exception {
    showGrid();
    String ring = "#trade-off .plot path[fill=none][stroke=currentColor][stroke-width^='0.2']";
    assertThat(browser.texts(ring)).hasSize(1);
    byte[] svg = saved("trade-off", "svg");
    assertThat(SvgText.of(svg)).contains("weight decay λM: 0 2 8", "Pareto front");
    browser.click("#runs tbody tr:nth-child(7) button");
    assertThat(withoutIds(saved("trade-off", "svg")))
        .as("whichever run is chosen")
        .isEqualTo(withoutIds(svg));
    assertThat(SvgText.of(saved("paired-effects", "svg"))).contains("† Divergence cost 6 pairs");

    var picture = ImageIO.read(new ByteArrayInputStream(saved("samples", "png")));
    assertThat(picture.getWidth()).isGreaterThan(2000);
    assertThat(picture.getRGB(0, 0)).as("on white").isEqualTo(0xffffffff);
    assertThat(picture.getRGB(0, 300, picture.getWidth(), 1, null, 0, picture.getWidth()))
        .as("the ground of the real digits")
        .contains(0xff000000);
  }

  @Test
  void levelsRunOneWayEverywhereAndSharesGetAnAxisThatTheyCanReach() {
    show(
        "layers",
        "dataset = toy, grid {hidden = [[4,4,4,4,4,4,4,4], [4,4], [4,4,4,4]], tau = [1, 2]}",
        run -> scores(1, Math.pow(0.5, ((List<?>) run.value("hidden")).size())));
    List<String> rising = List.of("[4,4]", "4 × [4]", "8 × [4]");
    assertThat(browser.option("#response", "xAxis[0].data")).isEqualTo(rising);
    assertThat(browser.option("#heat-map", "xAxis[0].data")).isEqualTo(rising);
    assertThat(browser.option("#trade-off", "yAxis[0].type")).isEqualTo("value");
    assertThat(browser.option("#trade-off", "xAxis[0].max")).isEqualTo(1L);
  }

  @Test
  void comparedSamplesDifferInOneAxisAndShowMissesStraysAndDivergence() {
    show(
        "clusters",
        "dataset = toy, grid {lambda_m = [0, 1], lambda_x = [0, 1], seed = [1, 2, 3]}",
        run -> {
          boolean decays = run.number("lambda_m") == 1;
          if (!decays && run.number("seed") == 1) {
            return DIVERGED;
          }
          // The best λx differs between the levels of λM.
          boolean best = run.number("lambda_x") == run.number("lambda_m");
          float far = decays || !best ? 1 : 0;
          float stray = !decays && run.number("seed") == 2 ? 1000 : 0;
          Tensor sample = new Tensor("0", List.of(3L), new float[] {far + stray, stray, stray});
          return new Result(
              Status.OK,
              scores(1, (decays ? 0.8 : 0.1) + (best ? 0.1 : 0)).measures(),
              List.of(),
              List.of(Sample.ofClass(sample, Measures.NONE)),
              1);
        });
    assertThat(browser.text("#samples"))
        .contains(
            "Only weight decay λM differs. All have λx = 1.",
            "1 of 3 seeds diverged",
            "median miss",
            "off the plot");
    assertThat(
            browser.option(
                "#samples",
                "series.filter((s) => s.symbol === 'diamond' && s.xAxisIndex === 0).flatMap((s) => s.data).flat().includes(1)"))
        .as("the sample at λM = 0 and λx = 1")
        .isEqualTo(true);
    assertThat(browser.option("#samples", "xAxis[0].max < 10")).isEqualTo(true);
  }

  @Test
  void oneRunShowsItsScoresItsSamplesAmongTheClustersAndItsConfusion() {
    showSweep("one", "preset = toy");
    assertThat(browser.text("header")).contains("1 run of 1 setting on toy", "training accuracy 1");
    assertThat(browser.texts("#samples .plot [stroke-dasharray]"))
        .as("a solution space for each class")
        .hasSize(2);
    assertThat(figures()).isEqualTo("samples learning-curves its-samples confusion");
    assertThat(browser.texts("#confusion .plot text"))
        .containsAll(
            DuckDb.query(out, "SELECT count FROM {confusion} WHERE part = 'test'").stream()
                .map(String::valueOf)
                .toList());
  }

  @Test
  void onAPhoneNoNumberIsCutAndAHeatMapKeepsItsLabels() {
    show(
        "wide",
        "dataset = toy, grid {lambda_m = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05], tau = [1, 2], seed = [1, 2]}",
        run -> scores(run.number("seed") / 7000, 10 * run.number("lambda_m") + 0.123));
    browser.open(address(), 390);
    assertThat(browser.texts("#heat-map .plot text"))
        .contains("0.001", "0.002", "0.005", "0.01", "0.02", "0.05", "0.133", "0.623");
    assertThat(
            browser.run(
                """
                const panel = document.querySelector("#chosen").getBoundingClientRect();
                return [...document.querySelectorAll(".number")].map((number) => number.getClientRects())
                  .filter((lines) => lines.length > 1 || lines[0].right > panel.right).length;
                """))
        .isEqualTo(0L);
    assertThat(browser.texts(".number")).anyMatch(words -> words.contains(" to "));
  }

  @Test
  void thePageFollowsDarkModeButASavedFigureIsForPaper() throws Exception {
    showGrid();
    String ink = "return getComputedStyle(document.querySelector('#trade-off .plot text')).fill";
    assertThat(browser.run(ink)).isEqualTo("rgb(28, 36, 48)");
    assertThat(new String(saved("trade-off", "svg"), UTF_8)).doesNotContain("currentColor");
    try (Browser dark = new Browser(make, folder, true)) {
      dark.open(address(), LAPTOP);
      assertThat(dark.run(ink)).isEqualTo("rgb(228, 233, 239)");
      assertThat(dark.run("return getComputedStyle(document.documentElement).backgroundColor"))
          .isEqualTo("rgb(17, 22, 28)");
    }
  }

  @Test
  void aTablesSamplesAreShownUnderItsColumnNamesBesideClassMeans() {
    write(
        "rows.csv",
        "age,volume,<b>dose,ratio,label\n"
            + IntStream.range(0, 20)
                .mapToObj(
                    i ->
                        "60.5,%d,1.5,0.2,ill\n70.5,%d,2.5,0.1,well\n"
                            .formatted(3000 + i % 17, 4000 + i % 17))
                .collect(joining()));
    showSweep("table", "dataset = rows.csv, hidden = [4]");
    assertThat(browser.text("#samples")).contains("age", "volume", "<b>dose", "well", "class mean");
    assertThat(
            browser.run(
                """
                const x = [...document.querySelectorAll("#samples .picture circle")].map((ring) => ring.cx.baseVal.value);
                return Math.min(...[0, 2, 4, 6].map((i) => Math.abs(x[i] - x[i + 1]))) > 30;
                """))
        .as("the two classes lie apart in each feature")
        .isEqualTo(true);
  }

  @Test
  void hostileNamesStayTextInThePageItsFiguresAndTheCommand() throws Exception {
    String name = HOSTILE.replace("{", "(").replace("}", ")");
    Path data = digitsIn(folder.resolve("secret").resolve(name));
    String arm = "</script>" + HOSTILE;
    show(
        "it's $(hostile)",
        "keep_examples = true, dataset = %s, grid.decay = [{name = %s, lambda_m = 1}, {name = b, lambda_m = 2}], grid.tau = [1, 2]"
            .formatted(ConfigUtil.quoteString(data.toString()), ConfigUtil.quoteString(arm)),
        run -> pictured(scores(run.number("tau") / 4, run.number("lambda_m") / 2), arm, 0));
    browser.pointAt("#trade-off", 0.5, 0.5).perform();
    assertThat(browser.text("#trade-off .tip dl")).contains(arm);
    browser.pointAt("#trade-off", 0.5, 0.5).click().perform();
    assertThat(browser.text(".opening")).contains("on " + name, arm + ", b");
    assertThat(browser.text("#chosen dl")).contains(arm);
    assertThat(SvgText.of(saved("samples", "svg"))).contains(arm);
    assertThat(SvgText.of(saved("trade-off", "svg"))).contains(arm);
    assertThat(browser.texts("img")).isEmpty();
    assertThat(browser.text("main")).doesNotContain("secret");
    assertThat(wordsOf(browser.text("#command")))
        .containsExactly(
            "repeat", out.toString(), browser.text("#chosen h2 code"), "--out", "results/repeat");
  }

  @Test
  void withBuiltInDataTheCommandRepeatsARunWithoutItsFolder() throws Exception {
    showGrid();
    List<String> words = wordsOf(browser.text("#command"));
    Stream<Object> dryRun =
        Stream.of("sweep", folder.resolve(words.get(1)), "--out", out, "--dry-run");
    assertThat(Reply.of(Stream.concat(dryRun, words.stream().skip(2)).toArray()).ok().out())
        .contains("1 run: 1 done, 0 left");
  }

  /** ECharts numbers each chart that it draws. */
  private static String withoutIds(byte[] svg) {
    return new String(svg, UTF_8).replaceAll("zr\\d+", "");
  }

  private static Path digitsIn(Path data) throws IOException {
    if (!Files.exists(data)) {
      Files.createDirectories(data);
      for (String file :
          List.of(
              "train-images-idx3", "train-labels-idx1", "t10k-images-idx3", "t10k-labels-idx1")) {
        String name = file + "-ubyte.gz";
        Files.copy(
            Submit.ROOT.resolve("core/src/main/resources/pcsweep/core/data/mnist-small/" + name),
            data.resolve(name));
      }
    }
    return data;
  }

  /** A stand-in for submit.sh tells what the shell made of a command. */
  private static List<String> wordsOf(String command) throws IOException, InterruptedException {
    Path script = write("submit.sh", "#!/bin/sh\nprintf '%s\\n' \"$@\"");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    try (Submit shell = Submit.launch(Path.of("sh"), folder, Map.of(), "-c", command)) {
      return shell.finish().ok().out().lines().toList();
    }
  }
}
