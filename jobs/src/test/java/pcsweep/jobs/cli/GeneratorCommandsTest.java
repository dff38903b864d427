package pcsweep.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import pcsweep.jobs.DuckDb;
import pcsweep.jobs.Reply;

/** The commands generate, complete and trace, on runs whose training data is gone or built in. */
class GeneratorCommandsTest {
  @TempDir static Path home;
  private static Path fruit;
  private static Path digits;

  /** Figs are short, wide and green, and plums are long, narrow and blue. */
  @BeforeAll
  static void train() throws IOException {
    Path rows =
        Files.writeString(
            home.resolve("fruit.csv"),
            IntStream.range(0, 30)
                .mapToObj(
                    i ->
                        "1.%d,<fig>,90%d,green\n5.%d,plum,10%d,blue\n"
                            .formatted(i, i % 7, i, i % 7))
                .collect(joining("", "length,kind,width,skin\n", "")));
    fruit =
        sweep(
            "fruit",
            "dataset = fruit.csv, label_column = kind, hidden = [8], keep_weights = true, hide = random");
    Files.delete(rows);
    digits =
        sweep(
            "digits",
            "preset = sampler, dataset = mnist-small, train_rows = 300, hidden = [8], epochs = 2, settle_taus = 1, samples_per_class = 2, hide = top, keep_weights = true");
  }

  @Test
  void aTablesEmptyCellsAreFilledAndTheOthersKept() throws IOException {
    Path gaps =
        Files.writeString(
            home.resolve("gaps.csv"), "width,length,skin\n103,,blue\nNA,1.25,\n900,1.5,green\n");
    Reply reply = Reply.of("complete", fruit, "", gaps, "--png", home.resolve("a.png")).ok();
    List<String[]> lines = reply.out().lines().map(line -> line.split(",", -1)).toList();

    assertThat(lines.get(0)).containsExactly("row", "predicted", "length", "width", "skin");
    assertThat(lines.get(1)).startsWith("1", "plum").endsWith("103.0", "blue");
    assertThat(Double.parseDouble(lines.get(1)[2])).isBetween(4.8, 5.7);
    assertThat(lines.get(2)).startsWith("2", "<fig>", "1.25").endsWith("green");
    assertThat(Double.parseDouble(lines.get(2)[3])).isBetween(800.0, 1000.0);
    assertThat(lines.get(3)).containsExactly("3", "<fig>", "1.5", "900.0", "green");
    assertThat(reply.err()).contains("Filled the gaps in 2 of 3 rows.");
  }

  @Test
  void rowsWithoutGapsOrInOtherUnitsAreRefused() throws IOException {
    assertThat(complete("length,width,skin\n5,100,blue\n").refusal())
        .contains("has no gaps", "--mask");
    assertThat(complete("length,width,skin\n" + ",0.1,blue\n".repeat(6)).refusal())
        .contains("width is typically 0.1", "--force");
  }

  @Test
  void aBernoulliImageThatSettlesGetsNoNoiseOfItsOwn() {
    Stream<String> rows =
        generate(digits, "generation=settling", "generate_taus=5").ok().out().lines().skip(1);

    assertThat(rows.flatMap(row -> Stream.of(row.split(",", -1)).skip(1)).map(Double::valueOf))
        .allMatch(pixel -> pixel >= 0 && pixel <= 255);
  }

  @Test
  void aMaskMarksTheGapsOfImagesWhichArePicturedInBlue() throws IOException {
    Path image = png("image.png", 200, 28);
    Path picture = home.resolve("b.png");
    String[] row =
        Reply.of(
                "complete", digits, "", image, "--mask", png("mask.png", 255, 14), "--png", picture)
            .ok()
            .out()
            .lines()
            .toList()
            .get(1)
            .split(",", -1);
    List<String> pixels = Arrays.asList(row).subList(row.length - 784, row.length);

    assertThat(pixels.subList(0, 392)).doesNotContain("200.0");
    assertThat(pixels.subList(392, 784)).containsOnly("200.0");
    assertThat(ImageIO.read(picture.toFile()).getRaster().getPixel(10, 10, new int[3]))
        .containsExactly(70, 130, 200);
  }

  @Test
  void countDrawsASheetThatASeedRepeatsAndThatBeginsWithTheStoredSamples() throws IOException {
    List<String> drawn = generate(digits, "--count", 3).ok().out().lines().toList();
    BufferedImage sheet = ImageIO.read(home.resolve("c.png").toFile());
    List<String> stored =
        generate(digits)
            .ok()
            .out()
            .lines()
            .filter(line -> line.contains(",drawn,"))
            .map(line -> line.replace(",drawn,", ","))
            .toList();

    assertThat(drawn).hasSize(31).doesNotHaveDuplicates().containsSequence(stored);
    assertThat(stored).hasSize(20);
    assertThat(List.of(sheet.getWidth() / 116, sheet.getHeight() / 116)).containsExactly(10, 3);
    assertThat(generate(digits, "--count", 3, "--seed", 0).out().lines()).isEqualTo(drawn);
    assertThat(generate(digits, "--count", 3, "--seed", 1).out().lines().skip(1))
        .doesNotContainAnyElementsOf(drawn);
  }

  @Test
  void onlyKeysOfTheEvaluationCanBeChanged() {
    assertThat(generate(fruit, "--count", 2).ok().err()).contains("all alike", "noise=");
    assertThat(generate(fruit, "--count", 2, "noise=0.01").ok().out().lines())
        .hasSize(5)
        .doesNotHaveDuplicates();
    assertThat(generate(fruit, "gamma=3").refusal()).contains("gamma governs the training");
    assertThat(generate(fruit, "nois=3").refusal()).contains("did you mean noise?");
    assertThat(generate(fruit, "--count", 0).refusal()).contains("--count must be from 1 to 10000");
  }

  @Test
  void aTraceHasEachLayerAtEachStepAndAFigureInWhichLabelsStayText() throws Exception {
    Path figure = home.resolve("d.svg");
    List<String> lines =
        Reply.of("trace", fruit, "", "--class", "<fig>", "--svg", figure)
            .ok()
            .out()
            .lines()
            .toList();
    Document svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(figure.toFile());

    assertThat(lines.get(0)).isEqualTo("mode,step,time,layer,state,error,top_down_error,energy");
    assertThat(lines).filteredOn(line -> line.startsWith("training,")).hasSize(4 * 3);
    assertThat(lines).anyMatch(line -> line.startsWith("generation,0,0.0,1,0.0,0.0,,"));
    assertThat(svg.getDocumentElement().getTextContent())
        .contains("class <fig>", "classification: energy");
    assertThat(svg.getElementsByTagName("image").getLength()).isGreaterThan(8);
    assertThat(Reply.of("trace", fruit, "", "--class", "pear").refusal())
        .contains("one of <fig>, plum");
  }

  @Test
  void aNetworkWithoutAFeedForwardPassClassifiesButCannotBeExported() throws IOException {
    assertThat(Reply.of("classify", digits, "", png("one.png", 200, 9)).ok().out()).hasLineCount(2);
    assertThat(Reply.of("export", digits, "", home.resolve("a.onnx")).refusal())
        .contains("has no feed-forward pass");
  }

  @Test
  void theTablesHoldTheNewScoresAndSheets() {
    assertThat(
            DuckDb.query(digits, "SELECT kind, count(*) FROM {samples} GROUP BY ALL ORDER BY ALL"))
        .containsExactly("class|10", "completed|10", "drawn|20", "original|10", "with gaps|10");
    assertThat(
            DuckDb.query(
                digits,
                "SELECT gen_spread > 0 AND completion_error > 0 AND train_accuracy IS NULL FROM {runs}"))
        .containsExactly("true");
    assertThat(
            DuckDb.query(
                fruit, "SELECT occluded_accuracy > 0.8 AND gen_spread IS NULL FROM {runs}"))
        .containsExactly("true");
  }

  private static Path sweep(String name, String text) throws IOException {
    Path out = home.resolve(name);
    Reply.of(
            "sweep",
            Files.writeString(home.resolve(name + ".conf"), text),
            "--no-report",
            "--out",
            out)
        .ok();
    return out;
  }

  private static Reply complete(String rows) throws IOException {
    return Reply.of(
        "complete",
        fruit,
        "",
        Files.writeString(home.resolve("rows.csv"), rows),
        "--png",
        home.resolve("a.png"));
  }

  private static Reply generate(Path folder, Object... options) {
    return Reply.of(
        Stream.concat(
                Stream.of("generate", folder, "", "--png", home.resolve("c.png")),
                Stream.of(options))
            .toArray());
  }

  /** An image of 28 x 28 whose first lines have one shade, and the rest none. */
  private static Path png(String name, int shade, int lines) throws IOException {
    BufferedImage image = new BufferedImage(28, 28, BufferedImage.TYPE_BYTE_GRAY);
    IntStream.range(0, 28 * lines)
        .forEach(i -> image.getRaster().setSample(i % 28, i / 28, 0, shade));
    ImageIO.write(image, "png", home.resolve(name).toFile());
    return home.resolve(name);
  }
}
