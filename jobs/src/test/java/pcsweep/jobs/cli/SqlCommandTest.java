package pcsweep.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.MadeUp;
import pcsweep.jobs.Reply;
import pcsweep.jobs.Submit;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Recorder;

class SqlCommandTest {
  private static final String COUNT = "SELECT count(*) AS n FROM runs";

  @TempDir static Path folder;

  @BeforeAll
  static void sweep() {
    var sample = Sample.ofClass(new Tensor("a", List.of(1L), new float[1]), Measures.NONE);
    MadeUp.launch(
        folder,
        "dataset = toy, hidden = [3, 4], grid {lambda_m = [0, 1], seed = [1, 2]}",
        run ->
            new Result(Status.OK, MadeUp.scores(0.5, 1).measures(), List.of(), List.of(sample), 1));
  }

  @Test
  void listsMapsStructsAndTimesBecomeJson() {
    String query =
        "SELECT hidden, map('a', array(struct(seed AS s, NULL AS n))) AS m, finished_at, X'0aff' AS b FROM runs ORDER BY seed LIMIT 1";
    assertThat(sql(query, "--format", "json").ok().out())
        .isEqualTo(
            """
            [
            {"hidden":[3,4],"m":{"a":[{"s":1,"n":null}]},"finished_at":"2020-02-03T04:05:06Z","b":"0aff"}
            ]
            """);
  }

  @Test
  void textStaysTextInACsvFile() {
    assertThat(sql("SELECT '=1+1' AS a, '${x}; -- ,' AS b, -1 AS c", "--format=csv").ok().out())
        .isEqualTo("a,b,c\n'=1+1,\"${x}; -- ,\",-1\n");
  }

  @Test
  void aFormatIsChosenByTheNameThatTheHelpGives() {
    assertThat(sql("--help").ok().out().replaceAll("\\s+", " "))
        .contains("One of table, csv, json, markdown, latex. Default: table.");
    assertThat(sql(COUNT, "--format", "markdown").ok().out())
        .isEqualTo("|   n |\n| --: |\n|   4 |\n");
  }

  @Test
  void aLongTableKeepsEveryRow() {
    assertThat(sql("SELECT id, struct(id / 3 AS third) AS s FROM range(1500)").ok().out().lines())
        .hasSize(1501)
        .startsWith("id   s", "0    {third: 0}")
        .endsWith("1499  {third: 499.67}");
  }

  @Test
  void aTableCutsLongTextButNotAMap() {
    assertThat(
            sql("SELECT repeat('a', 120) AS t, map('k', repeat('b', 120), 'l', 'c') AS m")
                .ok()
                .out())
        .endsWith("a".repeat(97) + "...  {k: " + "b".repeat(120) + ", l: c}\n");
  }

  @Test
  void aQueryCanComeFromAFileOrStandardInput(@TempDir Path other) throws IOException {
    String text = "\uFEFF-- How many?\n" + COUNT + "; -- All of them.\n";
    assertThat(sql(Files.writeString(other.resolve("q.sql"), text)).ok().out()).isEqualTo("n\n4\n");
    InputStream real = System.in;
    try {
      System.setIn(new ByteArrayInputStream(text.getBytes(UTF_8)));
      assertThat(sql().ok().out()).isEqualTo("n\n4\n");
    } finally {
      System.setIn(real);
    }
  }

  @Test
  void aSweepThatIsStillRunningShowsWhatItHasCommitted() throws IOException {
    Folder running = new Folder(folder.toString());
    try (Recorder holder = new Recorder(running, running.model().orElseThrow());
        Stream<Path> files = Files.list(folder.resolve("samples"))) {
      Path unfinished =
          Files.copy(files.findFirst().orElseThrow(), folder.resolve("samples/z.parquet"));
      assertThat(sql("SELECT count(*) AS n FROM samples").ok().out())
          .isEqualTo("n\n" + holder.results().runIds().size() + "\n");
      Files.delete(unfinished);
    }
  }

  @Test
  void printingStopsWhenNobodyReads() {
    int[] writes = {0};
    OutputStream closed =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            writes[0]++;
            throw new IOException("Broken pipe");
          }
        };
    Console console = new Console(new PrintStream(closed), System.err, false);
    assertThat(Main.run(console, "sql", folder.toString(), "SELECT * FROM range(100000)")).isZero();
    assertThat(writes[0]).isBetween(1, 5000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT OVERWRITE DIRECTORY '%s/runs' USING parquet SELECT 1",
        "WITH x AS (SELECT 1) INSERT INTO runs SELECT * FROM runs",
        "FROM runs -- ;\n INSERT OVERWRITE DIRECTORY '%s/runs' USING parquet SELECT seed",
        "CREATE TABLE t USING parquet LOCATION '%s/runs' AS SELECT 1",
        "EXECUTE IMMEDIATE 'DROP VIEW runs'",
        "BEGIN DROP VIEW runs; END"
      })
  void aStatementThatWritesIsRefused(String statement) {
    assertThat(sql(statement.replace("%s", folder.toString())).refusal())
        .isEqualTo("the query: sql only reads; give it a query, DESCRIBE, SHOW or EXPLAIN\n");
  }

  @Test
  void tablesCanBeAskedAboutAndExplainingAWriteDoesNotDoIt() {
    assertThat(sql("SHOW TABLES").ok().out()).contains("effects", "weights");
    Path target = folder.resolve("explained");
    sql("EXPLAIN INSERT OVERWRITE DIRECTORY '" + target + "' USING parquet SELECT 1").ok();
    assertThat(target).doesNotExist();
  }

  @Test
  void mistakesAreExplainedWithoutAPlanOrAnyOutput() {
    assertThat(sql("SELECT lamda_m FROM runs").refusal())
        .contains("the query: ", "lamda_m", "`lambda_m`")
        .hasLineCount(1);
    assertThat(sql("SELECT * FROM run").refusal()).contains("`run`", "There are: runs, epochs");
    assertThat(sql("SELEC 1").refusal()).contains("Syntax error", "^^^");
    assertThat(sql("absent.sql").refusal()).isEqualTo("absent.sql: no such file\n");
    assertThat(sql(" ").refusal()).isEqualTo("the query is empty\n");
    Reply failed = sql("SELECT 1 / lambda_m FROM runs ORDER BY 1");
    assertThat(failed.refusal()).contains("Division by zero");
    assertThat(failed.out()).isEmpty();
  }

  @Tag("full")
  @ParameterizedTest
  @MethodSource
  void everyCommonQuestionHasAnAnswer(Path file) {
    assertThat(sql(file).ok().out().lines()).hasSizeGreaterThan(1);
  }

  static Stream<Path> everyCommonQuestionHasAnAnswer() throws IOException {
    try (Stream<Path> files = Files.list(Submit.ROOT.resolve("conf/queries"))) {
      return files.sorted().toList().stream();
    }
  }

  private static Reply sql(Object... arguments) {
    return Reply.of(Stream.concat(Stream.of("sql", folder), Stream.of(arguments)).toArray());
  }
}
