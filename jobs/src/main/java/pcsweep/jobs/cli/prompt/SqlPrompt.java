package pcsweep.jobs.cli.prompt;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.jline.terminal.Terminal;
import pcsweep.core.BadInputException;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.run.Spark;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.parquet.StoreException;
import pcsweep.jobs.store.sql.Query;

/** Answers statements about a folder, one after another, until the user leaves. */
public final class SqlPrompt {
  /** Not the common pool, whose threads lack the class loader that spark-submit gave the jar. */
  private static final Executor BACKGROUND =
      work -> {
        Thread thread = new Thread(work, "sql prompt");
        thread.setDaemon(true);
        thread.start();
      };

  private final Terminal terminal;
  private final Console console;
  private final OutputFormat format;

  public SqlPrompt(Terminal terminal, Console console, OutputFormat format) {
    this.terminal = terminal;
    this.console = console;
    this.format = format;
  }

  /**
   * Returns when the user leaves.
   *
   * @param environment the variables that say where the history is kept
   */
  public void run(Results results, Map<String, String> environment) {
    Folder folder = results.folder();
    SqlCompleter completer = new SqlCompleter(results.model());
    SqlEditor editor = new SqlEditor(terminal, completer, HistoryFile.open(environment, console));
    console.say("End a statement with ; and leave with Ctrl-D. SHOW TABLES; lists the tables.");
    try (Spark spark = new Spark("pcsweep sql")) {
      var started = CompletableFuture.supplyAsync(() -> spark.sessionFor(folder), BACKGROUND);
      var session = started.thenApplyAsync(SqlPrompt::warmedUp, BACKGROUND);
      try {
        for (var entry = editor.read(); entry.isPresent(); entry = editor.read()) {
          answerAll(entry.get(), session, folder);
        }
      } finally {
        // Spark cannot be stopped while it starts.
        CompletableFuture.allOf(started).exceptionally(noSpark -> null).join();
      }
    }
  }

  /** Loading the classes that any query needs takes about as long as starting Spark. */
  private static SparkSession warmedUp(SparkSession spark) {
    spark.sql("SELECT id % 2, avg(id) FROM range(4) GROUP BY 1 ORDER BY 1").collectAsList();
    return spark;
  }

  /** A mistake or Ctrl-C also drops the statements that were entered after that one. */
  private void answerAll(
      List<String> statements, CompletableFuture<SparkSession> session, Folder folder) {
    try (CancelKey key = new CancelKey(terminal)) {
      try {
        for (String statement : statements) {
          answer(new Query("the query", statement), session.get(), Results.open(folder), key);
        }
      } catch (ExecutionException noSpark) {
        ExceptionUtils.rethrow(noSpark.getCause());
      } catch (Exception problem) { // Scala throws Spark's checked exceptions undeclared.
        console.say(key.wasPressed() ? "Cancelled." : explain(problem));
      }
    }
  }

  private void answer(Query query, SparkSession spark, Results results, CancelKey key) {
    String jobs = UUID.randomUUID().toString();
    spark.sparkContext().setJobGroup(jobs, query.text(), /* interruptOnCancel= */ true);
    try {
      query.answer(
          spark,
          results,
          (columns, rows) ->
              format.print(columns, rows.peek(row -> key.check()).iterator(), console.out()));
      console.out().println();
      console.out().flush();
    } finally {
      // An interrupt ends only the wait for a job.
      spark.sparkContext().cancelJobGroup(jobs);
    }
  }

  private static String explain(Exception problem) {
    return problem instanceof BadInputException || problem instanceof StoreException
        ? String.valueOf(problem.getMessage())
        : problem.toString();
  }
}
