package pcsweep.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import pcsweep.core.BadInputException;
import pcsweep.jobs.cli.output.OutputFormat;
import pcsweep.jobs.cli.prompt.Keyboard;
import pcsweep.jobs.cli.prompt.SqlPrompt;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.run.Spark;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.StandIn;
import pcsweep.jobs.store.sql.Query;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    description = "Query a results folder with Spark SQL.",
    footer = {
      "",
      "Start from the table runs, or the views summary, effects, interactions and pareto.",
      "\"SHOW TABLES\" lists them all, and conf/queries/ holds common questions."
    })
final class SqlCommand implements Runnable {
  /** Asking whether the output still has a reader flushes it, so that is done only now and then. */
  private static final int ROWS_BETWEEN_CHECKS = 1000;

  private final Console console;

  @Parameters(index = "0", paramLabel = "DIR", description = "The results folder.")
  private String location;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "QUERY",
      description =
          "A query, a .sql file, or - for standard input. Default: a prompt on a terminal, and standard input elsewhere.")
  private @Nullable String source;

  @Option(names = "--format", paramLabel = "FORMAT", description = OutputFormat.HELP)
  private OutputFormat format = OutputFormat.TABLE;

  private long printed;

  SqlCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    Results results = Results.open(new Folder(location));
    if (source == null && console.interactive() && Keyboard.isStandardInput()) {
      prompt(results);
    } else {
      answer(read(source == null ? "-" : source), results);
    }
  }

  private void prompt(Results results) {
    StandIn.notice(results, run -> true).ifPresent(console::say);
    try (Keyboard keyboard = new Keyboard()) {
      new SqlPrompt(keyboard.terminal(), console, format).run(results, System.getenv());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void answer(Query query, Results results) {
    if (query.text().isBlank()) {
      throw new BadInputException(query.place() + " is empty");
    }
    try (Spark spark = new Spark("pcsweep sql")) {
      query.answer(
          spark.sessionFor(results.folder()),
          results,
          (columns, rows) ->
              format.print(columns, rows.takeWhile(row -> isHeard()).iterator(), console.out()));
    }
    StandIn.notice(results, run -> true).ifPresent(console::say);
  }

  private Query read(String source) {
    try {
      if (source.equals("-")) {
        if (Keyboard.isStandardInput()) {
          console.say("Type a query, and then Ctrl-D.");
        }
        return query("standard input", System.in.readAllBytes());
      }
      boolean isFile = source.endsWith(".sql") || new File(source).isFile();
      return isFile
          ? query(source, Files.readAllBytes(Path.of(source)))
          : new Query("the query", source);
    } catch (NoSuchFileException e) {
      throw new BadInputException(source + ": no such file", e);
    } catch (IOException e) {
      throw new BadInputException(source + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /** Some editors start a file with a byte order mark. */
  private static Query query(String place, byte[] text) {
    return new Query(place, new String(text, UTF_8).replaceFirst("^\uFEFF", ""));
  }

  /** False once a pipe's reader, such as head, has gone. */
  private boolean isHeard() {
    return ++printed % ROWS_BETWEEN_CHECKS != 0 || !console.out().checkError();
  }
}
