package pcsweep.jobs.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.cli.output.OutputFormat.LATEX;
import static pcsweep.jobs.cli.output.OutputFormat.MARKDOWN;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PaperTableTest {
  private static final List<String> COLUMNS = List.of("arm", "mean");
  private static final List<List<?>> ROWS =
      List.of(List.of("plain", -1.0 / 3), List.of("tiny", 1.5e-7), Arrays.asList("lost", null));

  @Test
  void markdownRoundsNumbersAndAlignsThemRight() {
    assertThat(print(MARKDOWN, COLUMNS, ROWS))
        .isEqualTo(
            """
            | arm   |     mean |
            | ----- | -------: |
            | plain | -0.33333 |
            | tiny  |   1.5E-7 |
            | lost  |        – |
            """);
  }

  @Test
  void latexIsABooktabsTabularWithNumbersAsMathematics() {
    assertThat(print(LATEX, COLUMNS, ROWS))
        .isEqualTo(
            """
            \\begin{tabular}{lr}
            \\toprule
            arm   &                 mean \\\\
            \\midrule
            plain &           $-0.33333$ \\\\
            tiny  & $1.5 \\times 10^{-7}$ \\\\
            lost  &                   -- \\\\
            \\bottomrule
            \\end{tabular}
            """);
    assertThat(print(LATEX, COLUMNS, List.of(List.of(Double.NaN, Double.NEGATIVE_INFINITY))))
        .contains("NaN & $-\\infty$");
  }

  @Test
  void markupStaysTextInMarkdownNamesAndCells() {
    Map.of(
            "a|b\\|c", "a\\|b\\\\\\|c",
            "two\nlines", "two lines",
            "<b>&amp;", "\\<b\\>\\&amp;",
            "![a](b)", "!\\[a\\](b)",
            "*a* _b_ `c` ~d~ $e$", "\\*a\\* \\_b\\_ \\`c\\` \\~d\\~ \\$e\\$",
            "lambda_m", "lambda_m",
            "http://a.org www.a.org", "http\\://a.org www\\.a.org",
            "me@a.org", "me<!---->\\@a.org",
            "--a \"b\"", "-\\-a \\\"b\\\"")
        .forEach(
            (text, source) ->
                assertThat(print(MARKDOWN, List.of(text), List.of(List.of(text))).lines())
                    .filteredOn(("| " + source + " |")::equals)
                    .as(text)
                    .hasSize(2));
  }

  @Test
  void markupStaysTextInLatexNamesAndCells() {
    Map.of(
            "#$%&_{}", "\\#\\$\\%\\&\\_\\{\\}",
            "\\a^~", "\\textbackslash{}a\\textasciicircum{}\\textasciitilde{}",
            "<|>", "\\textless{}\\textbar{}\\textgreater{}",
            "[3, 4]", "{[}3, 4]",
            " *a", " {*}a",
            "two\n\nparagraphs", "two  paragraphs",
            "a---b", "a-\\/-\\/-b",
            "!`\"", "!\\textasciigrave{}\\texttt{\\char34}")
        .forEach(
            (text, source) ->
                assertThat(print(LATEX, List.of(text), List.of(List.of(text))).lines())
                    .filteredOn((source + " \\\\")::equals)
                    .as(text)
                    .hasSize(2));
  }

  @ParameterizedTest
  @EnumSource(names = {"MARKDOWN", "LATEX"})
  void longTextsListsAndTablesAreWhole(OutputFormat format) {
    String text = "a".repeat(300);
    List<?> row = List.of(text, Map.of("k", Collections.nCopies(300, 7)));
    assertThat(print(format, COLUMNS, List.of(row))).contains(text, "7, ".repeat(299) + "7");
    List<List<Integer>> rows = IntStream.range(0, 1500).mapToObj(i -> List.of(i, i)).toList();
    assertThat(print(format, COLUMNS, rows).lines().filter(line -> line.matches(".*\\d.*")))
        .hasSize(1500);
  }

  private static String print(
      OutputFormat format, List<String> columns, List<? extends List<?>> rows) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.print(columns, rows.iterator(), new PrintStream(out, true, UTF_8));
    return out.toString(UTF_8);
  }
}
