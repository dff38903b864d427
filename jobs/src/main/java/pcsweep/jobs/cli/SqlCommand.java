package pcsweep.jobs.cli;

import java.util.List;
import java.util.stream.IntStream;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.run.Spark;
import pcsweep.jobs.store.Folder;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.SparkTables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Query a results folder with Spark SQL.")
final class SqlCommand implements Runnable {
  private final Console console;

  @Parameters(index = "0", paramLabel = "DIR", description = "The results folder.")
  private String location;

  @Parameters(index = "1", paramLabel = "QUERY", description = "A query.")
  private String query;

  @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
  private Format format = Format.TABLE;

  SqlCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    Results results = Results.open(new Folder(location));
    try (Spark spark = Spark.reading(results.folder())) {
      SparkTables.register(spark.session(), results);
      var answer = spark.session().sql(query);
      format.print(
          List.of(answer.columns()),
          answer.collectAsList().stream()
              .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList())
              .iterator(),
          console.out());
    }
  }
}
