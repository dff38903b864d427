package pcsweep.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.SweepFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sweep", description = "Run what a sweep file asks for and its folder lacks.")
final class SweepCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(index = "0", paramLabel = "FILE", description = "The sweep file.")
  private File file;

  @Parameters(
      index = "1..*",
      paramLabel = "key=value",
      description =
          "Overrides, such as lambda_m=2 or grid.seed=[1,2]. The command `parameters` lists the keys.")
  private List<String> overrides = new ArrayList<>();

  @Mixin private final LaunchOptions options = new LaunchOptions();

  /** How submit.sh ships the file to a driver on another machine. */
  @Option(names = "--base64", hidden = true)
  private @Nullable String shipped;

  SweepCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Sweep sweep =
        shipped == null
            ? SweepFile.read(file, overrides)
            : SweepFile.read(
                file, new String(Base64.getDecoder().decode(shipped), UTF_8), overrides);
    return options.run(sweep, "results/" + sweep.name(), console);
  }
}
