package pcsweep.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Divergence;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.run.Spark;
import pcsweep.jobs.store.parquet.StoreException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The application's entry point. */
@Command(
    name = "pcsweep",
    description = "Sweeps predictive coding networks on Spark, into Parquet tables.",
    footer = {
      "",
      "./submit.sh alone runs the quick start. Options for spark-submit go before --:",
      "  ./submit.sh --properties-file conf/spark/yarn.conf -- sweep FILE"
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show Spark's logs, and stack traces.")
  private boolean verbose;

  /** Whether another program called, in which case the logs are its to set. */
  private final boolean guest;

  Main(boolean guest) {
    this.guest = guest;
  }

  public static void main(String[] args) {
    int status = run(Console.system(), args);
    // YARN takes even exit(0) from a driver in cluster mode for a failure.
    if (status == ExitCode.OK) {
      return;
    }
    if (isYarnDriver()) {
      // YARN drops an exit status, but passes this message on, and submit.sh reads it.
      throw new IllegalStateException("pcsweep ended with status " + status);
    }
    System.exit(status);
  }

  /** Runs a command, and returns its exit status. */
  public static int run(Console console, String... args) {
    return new Main(false).execute(console, args);
  }

  int execute(Console console, String... args) {
    int status =
        new CommandLine(this)
            .addSubcommand(new SweepCommand(console))
            .addSubcommand(new RepeatCommand(console))
            .addSubcommand(new SqlCommand(console))
            .addSubcommand(new ReportCommand(console))
            .addSubcommand(new ClassifyCommand(console))
            .addSubcommand(new GenerateCommand(console))
            .addSubcommand(new CompleteCommand(console))
            .addSubcommand(new TraceCommand(console))
            .addSubcommand(new ExportCommand(console))
            .addSubcommand(new StatusCommand(console))
            .addSubcommand(new MergeCommand(console))
            .addSubcommand(new ForgetCommand(console))
            .addSubcommand(new ParametersCommand(console))
            .setOut(new PrintWriter(console.out(), true, UTF_8))
            .setErr(new PrintWriter(console.err(), true, UTF_8))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setExecutionStrategy(this::dispatch)
            .setExecutionExceptionHandler((problem, command, parsed) -> explain(problem, console))
            .execute(args);
    console.out().flush();
    return status;
  }

  private int dispatch(CommandLine.ParseResult parsed) {
    Integer helped = CommandLine.executeHelpRequest(parsed);
    if (helped != null) {
      return helped;
    }
    if (!verbose && !guest) {
      Spark.quiet();
    }
    try (Spark spark = new Spark("pcsweep")) {
      if (isYarnDriver()) {
        // YARN fails a driver that has no Spark after 100 s, or that ends without having had one.
        spark.context();
      }
      return new CommandLine.RunLast().execute(parsed);
    }
  }

  private static boolean isYarnDriver() {
    return Spark.inClusterMode() && "yarn".equals(System.getProperty("spark.master"));
  }

  private int explain(Exception problem, Console console) {
    if (problem instanceof BadInputException || problem instanceof StoreException) {
      console.say(String.valueOf(problem.getMessage()));
    } else if (problem instanceof Divergence) {
      console.say("The network diverged: " + problem.getMessage());
    } else {
      console.say(problem + " (--verbose shows more)");
    }
    if (verbose) {
      problem.printStackTrace(console.err());
    }
    return problem instanceof BadInputException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }
}
