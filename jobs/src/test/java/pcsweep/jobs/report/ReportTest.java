package pcsweep.jobs.report;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.MadeUp.DIVERGED;
import static pcsweep.jobs.MadeUp.launch;
import static pcsweep.jobs.MadeUp.scores;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.DuckDb;
import pcsweep.jobs.MadeUp;
import pcsweep.jobs.Reply;
import pcsweep.jobs.input.discover.Locations;
import pcsweep.jobs.rigged.RiggedFileSystem;

public class ReportTest {
  @TempDir Path folder;

  @Test
  void aSweepEndsWithItsReportAndRebuildsItOnlyWhenThereIsNews() throws IOException {
    Path file = Files.writeString(folder.resolve("a.conf"), "preset = toy, hold = 1.1, epochs = 1");
    Path out = folder.resolve("out");
    Path page = out.resolve("report.html");
    Reply.of("sweep", file, "--out", out, "grid.seed=[1]", "--no-report").ok();
    assertThat(page).doesNotExist();
    assertThat(out.resolve("views.sql")).content().contains("VIEW effects");

    Reply.of("sweep", file, "--out", out, "grid.seed=[1]").ok();
    assertThat(page).exists();

    Files.writeString(page, "kept", StandardOpenOption.APPEND);
    assertThat(Reply.of("sweep", file, "--out", out, "grid.seed=[1]").ok().out())
        .contains("Report: " + page);
    assertThat(Files.readString(page).endsWith("kept")).isTrue();

    Reply.of("sweep", file, "--out", out, "grid.seed=[2]").ok();
    assertThat(findings(out).at("/catalog/runs")).hasSize(2);
  }

  @Test
  void aReportThatCannotBeWrittenNeitherHidesTheResultsNorFailsTheSweep() throws IOException {
    String text = "dataset = toy";
    Path out = folder.resolve("full-at-out/out");
    launch(out, text, run -> scores(0.5, 0.5));
    Locations.configuration().set(RiggedFileSystem.SETTING, RiggedFileSystem.class.getName());
    Reply reply =
        Reply.of(
                "sweep",
                Files.writeString(folder.resolve("a.conf"), text),
                "--out",
                "rigged:" + out)
            .ok();
    assertThat(reply.out()).contains("Best by", "Tables: ").doesNotContain("Report: ");
    assertThat(reply.err()).contains("The results are safe", "No space left");
  }

  @Test
  void aReportIsOfOneDesignWithLeadersOfItsOwn() throws IOException {
    launch(
        folder,
        "dataset = toy, grid.lambda_m = [1, 2]",
        run -> scores(0.1, run.number("lambda_m")));
    launch(folder, "dataset = toy, grid.tau = [1, 2, 3]", run -> scores(0.9, 9));
    List<String> designs = DuckDb.query(folder, "SELECT design_id FROM {sweeps} ORDER BY sweep_id");
    assertThat(Reply.of("report", folder, "--design", "z").refusal())
        .contains(
            "--design z must be the start of exactly one", designs.get(0) + "  made-up: lambda_m");

    Reply.of("report", folder, "--design", designs.get(0).substring(0, 8)).ok();
    JsonNode findings = findings(folder);
    assertThat(findings.at("/settings/settings")).hasSize(2);
    assertThat(findings.at("/settings/leaders")).hasToString("[[0],[0]]");
    assertThat(findings.at("/header/others/0/id").asText()).isEqualTo(designs.get(1));
  }

  @Test
  void figuresAreWrittenWithoutABrowser() throws Exception {
    Path out = folder.resolve("out");
    launch(
        out,
        "dataset = toy, grid {kind = [{name = \"<a&b>\", lambda_m = 1}, {name = c}], tau = [1, 2]}",
        run -> scores(run.number("tau") / 2, run.number("lambda_m") / 10));
    Path figures = folder.resolve("new/figures");
    assertThat(Reply.of("report", out, "--figures", figures).ok().out())
        .contains("Figure: " + figures.resolve("trade-off.svg"));
    assertThat(figures.toFile().list())
        .containsExactlyInAnyOrder(
            "trade-off.svg",
            "response.svg",
            "paired-effects.svg",
            "paired-effects-second-score.svg",
            "interaction.svg",
            "heat-map.svg",
            "variance-explained.svg");
    assertThat(SvgText.of(Files.readAllBytes(figures.resolve("heat-map.svg"))))
        .contains("<a&b>", "state time constant τ", "0.2");
    assertThat(Reply.of("report", out, "--figures", out.resolve("report.html")).refusal())
        .contains("cannot make the folder");
  }

  @Test
  void thePageNamesNoPathAndTellsNamesakesApart() throws IOException {
    for (String place : List.of("first", "second")) {
      Files.writeString(
          Files.createDirectory(folder.resolve(place)).resolve("rows.csv"),
          "x,y,label\n" + "%d.5,1.5,a\n2.5,0.5,b\n".formatted(place.length()).repeat(20));
    }
    Path file =
        Files.writeString(
            folder.resolve("a.conf"),
            "hidden = [4], epochs = 1, grid.dataset = [\"first/rows.csv\", \"second/rows.csv\"]");
    Path out = folder.resolve("out");
    Reply.of("sweep", file, "--out", out).ok();
    assertThat(findings(out).toString())
        .contains("rows.csv (2)")
        .doesNotContain("first/", "second/");
    assertThat(
            Files.readString(out.resolve("report.html")).contains(folder.getFileName().toString()))
        .isFalse();
  }

  @Test
  void aLongSearchKeepsEachRecordOfItsFirstRung() {
    List<Contest.Entrant> trials =
        IntStream.range(0, 5000)
            .mapToObj(
                i ->
                    new Contest.Entrant(
                        i,
                        i == 4999 ? 0 : 1,
                        List.of(),
                        new double[] {i == 1 ? 1 : 0, i == 3 ? 1 : 0},
                        true,
                        "",
                        1))
            .toList();
    assertThat(Contest.shown(trials, 2))
        .hasSizeLessThan(2010)
        .contains(trials.get(1), trials.get(3));
  }

  @Test
  void theTerminalNamesEachAxisWhoseEffectReverses() {
    MadeUp.launchReversal(folder);
    assertThat(Reply.of("report", folder).ok().out().lines())
        .containsExactly(
            "The effect of gamma reverses with lambda_m (on gen_concordance, gen_contrast); see the view simple_effects.",
            "The effect of lambda_m reverses with gamma (on gen_concordance, gen_contrast); see the view simple_effects.",
            "Report: " + folder.resolve("report.html"));
  }

  @Test
  void onlyADesignThatPredatesTheConcordanceIsRankedByTheContrastAndSaysSo() throws IOException {
    launch(folder, "dataset = toy, grid.tau = [1, 2]", run -> MadeUp.oldScores(0.5, 0.5));
    assertThat(Reply.of("report", folder).ok().out()).contains("2 runs without gen_concordance");
    assertThat(findings(folder).at("/scores/headlines/1").asText()).isEqualTo("gen_contrast");

    launch(folder, "dataset = toy, grid.gamma = [11, 12]", run -> DIVERGED);
    assertThat(Reply.of("report", folder).ok().out()).doesNotContain("gen_concordance");
  }

  @Test
  void aFaintSampleIsDarkUnlessStretchedAndASweepRedrawsAStretchedPage() throws IOException {
    String text = "dataset = mnist-small";
    Path out = folder.resolve("out");
    var faint =
        Sample.ofClass(new Tensor("7", List.of(1L, 2L), new float[] {0, 0.1f}), Measures.NONE);
    launch(
        out,
        text,
        run -> new Result(Status.OK, scores(0.5, 0.5).measures(), List.of(), List.of(faint), 1));
    assertThat(Reply.of("report", out, "--stretch").ok().out()).contains("⣿");
    String stretched = findings(out).findValue("byRun").findValue("png").asText();

    Path file = Files.writeString(folder.resolve("made-up.conf"), text);
    assertThat(Reply.of("sweep", file, "--out", out).ok().out())
        .contains("Too faint")
        .doesNotContain("⣿");
    assertThat(findings(out).findValue("byRun").findValue("png").asText()).isNotEqualTo(stretched);
  }

  @Test
  void aFolderWithoutResultsIsRefused() {
    assertThat(Reply.of("report", folder).refusal()).isEqualTo(folder + " holds no results\n");
  }

  /** Noise is the worst case for the pictures, since it does not compress. */
  @Tag("full")
  @Test
  void aHundredThousandRunsMakeAPageUnderTenMegabytesThatHoldsThemAll() throws IOException {
    Random random = new Random(1);
    launch(
        folder,
        """
        dataset = toy
        grid.lambda_m = {from = 0, to = 19, count = 20}
        grid.tau = {from = 0.01, to = 1, count = 25, scale = log}
        grid.gamma = {from = 1, to = 40, count = 40}
        grid.seed = {from = 1, to = 5}
        """,
        run -> {
          if (run.number("gamma") == 1) {
            return DIVERGED;
          }
          boolean best = run.number("lambda_m") == 19 && run.number("seed") == 1;
          return new Result(
              Status.OK,
              scores(
                      random.nextDouble() + (best ? 9 : 0),
                      run.number("lambda_m") + random.nextDouble())
                  .measures(),
              List.of(),
              best ? IntStream.range(0, 10).mapToObj(i -> noise(i, random)).toList() : List.of(),
              1);
        });
    Reply.of("report", folder).ok();
    assertThat(Files.size(folder.resolve("report.html"))).isBetween(4_000_000L, 10_000_000L);
    JsonNode findings = findings(folder);
    assertThat(findings.at("/catalog/runs")).hasSize(100_000);
    assertThat(findings.at("/catalog/runs"))
        .filteredOn(run -> findings.at("/catalog/endings/" + run.get(3) + "/diverged").asBoolean())
        .hasSize(2500);
  }

  private static Sample noise(int label, Random random) {
    float[] values = new float[28 * 28];
    IntStream.range(0, values.length).forEach(i -> values[i] = random.nextFloat());
    return Sample.ofClass(
        new Tensor(String.valueOf(label), List.of(28L, 28L), values), Measures.NONE);
  }

  public static JsonNode findings(Path out) throws IOException {
    String page = Files.readString(out.resolve("report.html"));
    return new ObjectMapper()
        .readTree(StringUtils.substringBetween(page, "id=\"findings\">", "</script>"));
  }
}
