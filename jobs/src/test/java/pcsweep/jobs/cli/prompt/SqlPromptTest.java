package pcsweep.jobs.cli.prompt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkStatusTracker;
import org.apache.spark.sql.SparkSession;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.jobs.MadeUp;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.run.Spark;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.Views;

/** The limit only keeps a prompt that never ends from hanging the build. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SqlPromptTest {
  private static final String CTRL_C = "\003";
  private static final String CTRL_D = "\004";
  private static final String CTRL_P = "\020";
  private static final Spark SPARK = Spark.local("test");

  @TempDir Path folder;
  @TempDir Path home;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Console console =
      new Console(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), false);

  @BeforeAll
  static void shareOneSpark() {
    SPARK.context();
  }

  @AfterAll
  static void stopSpark() {
    SPARK.close();
  }

  @BeforeEach
  void sweepTwoSeeds() {
    sweep("[1, 2]");
  }

  @Test
  void statementsSpanLinesAndShareThem() throws IOException {
    new Typist().leave("SELECT 'a;\\\\' != '!'\nAS x; SELECT 2 AS y;\n");
    assertThat(out).hasToString("x\ntrue\n\ny\n2\n\n");
  }

  @Test
  void aMistakeDropsTheRestOfItsEntryAndThePromptGoesOn() throws IOException {
    new Typist().leave("SELECT nope; SELECT 1 AS x;\nDROP VIEW runs;\nSELECT 2 AS y;\n");
    assertThat(err.toString(UTF_8)).contains("`nope`", "sql only reads");
    assertThat(out).hasToString("y\n2\n\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"quit\n", " EXIT;\n", CTRL_D})
  void leavingRunsNothingMore(String keys) throws IOException {
    Typist typist = new Typist();
    typist.type(keys + "SELECT 1;\n" + CTRL_D);
    typist.prompt.join();
    assertThat(out.toString(UTF_8)).isEmpty();
    assertThat(err.toString(UTF_8)).hasLineCount(1);
  }

  @Test
  void eachStatementSeesWhatHasBeenCommittedSince() throws IOException {
    Typist typist = new Typist();
    typist.type("SELECT count(*) AS runs FROM runs;\n");
    typist.await(() -> out.toString(UTF_8).endsWith("\n\n"));
    sweep("[3]");
    typist.leave("SELECT count(*) AS runs FROM runs;\n");
    assertThat(out).hasToString("runs\n2\n\nruns\n3\n\n");
  }

  @Test
  void ctrlCAbandonsAllLinesOfAStatement() throws IOException {
    Typist typist = new Typist();
    typist.type("SELECT\nnope" + CTRL_C);
    typist.leave("SELECT 1 AS x;\n");
    assertThat(out).hasToString("x\n1\n\n");
  }

  @Test
  void ctrlCStopsTheRunningJobAndThePromptGoesOn() throws IOException {
    JavaSparkStatusTracker jobs = SPARK.context().statusTracker();
    Typist typist = new Typist();
    typist.type("SELECT max(hash(id)) FROM range(0, 1000000000000000, 1, 7);\n");
    BooleanSupplier running =
        () ->
            IntStream.of(jobs.getActiveStageIds())
                .anyMatch(id -> jobs.getStageInfo(id).numTasks() == 7);
    typist.await(running);
    typist.terminal.raise(Terminal.Signal.INT);
    typist.await(() -> !running.getAsBoolean());
    typist.leave("SELECT count(*) AS n FROM runs;\n");
    assertThat(err.toString(UTF_8)).endsWith("Cancelled.\n");
    assertThat(out).hasToString("n\n2\n\n");
  }

  @Test
  void tabCompletesKeywordsColumnsAndTablesInAnyCase() throws IOException {
    new Typist().leave("sele\tcount(r.SETTING_\t) AS n FROM summa\tr;\n");
    assertThat(out).hasToString("n\n1\n\n");
  }

  @Tag("full")
  @Test
  void theColumnsThatTabOffersAreThoseThatSparkFinds() {
    Results results = Results.open(new Folder(folder.toString()));
    SparkSession spark = SPARK.session();
    new Views(spark, results).defineFor(String.join(" ", Views.NAMES));
    assertThat(Views.columnNames(results.model()))
        .hasSameElementsAs(
            Views.NAMES.stream().flatMap(name -> Stream.of(spark.table(name).columns())).toList());
  }

  @Test
  void theNextPromptRecallsAStatementFromAFileThatOnlyItsOwnerCanRead() throws IOException {
    new Typist().leave("SELECT 1\nAS x;\n");
    new Typist().leave(CTRL_P + "\n");
    assertThat(out).hasToString("x\n1\n\n".repeat(2));
    assertThat(Files.getPosixFilePermissions(home.resolve(".local/state/pcsweep/sql_history")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void onlyAnAbsoluteStateFolderMovesTheHistory() {
    assertThat(HistoryFile.open(Map.of("XDG_STATE_HOME", home.toString()), console))
        .contains(home.resolve("pcsweep/sql_history"));
    assertThat(HistoryFile.open(Map.of("XDG_STATE_HOME", ".", "HOME", home.toString()), console))
        .contains(home.resolve(".local/state/pcsweep/sql_history"));
  }

  @Test
  void aHistoryThatCannotBeWrittenIsMentionedAndThePromptWorks() throws IOException {
    Files.createFile(home.resolve(".local"));
    new Typist().leave("SELECT 1 AS x;\n");
    assertThat(err.toString(UTF_8)).containsOnlyOnce("the history will not be kept");
    assertThat(out).hasToString("x\n1\n\n");
  }

  private void sweep(String seeds) {
    MadeUp.launch(folder, "dataset = toy, grid.seed = " + seeds, run -> MadeUp.scores(0.5, 1));
  }

  /** A prompt on a terminal of its own. Keys reach it as characters, however early they come. */
  private final class Typist {
    final LineDisciplineTerminal terminal =
        new LineDisciplineTerminal("test", "xterm", OutputStream.nullOutputStream(), UTF_8);
    final CompletableFuture<Void> prompt;

    Typist() throws IOException {
      terminal.setSize(Size.of(80, 24));
      terminal.enterRawMode();
      Results results = Results.open(new Folder(folder.toString()));
      prompt =
          CompletableFuture.runAsync(
              () ->
                  new SqlPrompt(terminal, console, OutputFormat.CSV)
                      .run(results, Map.of("HOME", home.toString())));
    }

    void type(String keys) throws IOException {
      terminal.processInputBytes(keys.getBytes(UTF_8));
    }

    void leave(String lastKeys) throws IOException {
      type(lastKeys + CTRL_D);
      prompt.join();
    }

    void await(BooleanSupplier condition) {
      while (!condition.getAsBoolean()) {
        assertThat(prompt).isNotDone();
        LockSupport.parkNanos(10_000_000);
      }
    }
  }
}
