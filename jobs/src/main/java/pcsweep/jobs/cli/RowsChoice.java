package pcsweep.jobs.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.schema.ReadSpec;
import pcsweep.jobs.run.RevivedRun;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that pick a stored run, and give it some of the user's rows. */
final class RowsChoice extends RunChoice {
  @Parameters(
      index = "2",
      paramLabel = "DATA",
      description = "A file of rows, or a data set, whose test part is taken.")
  private String data;

  @Parameters(
      index = "3..*",
      paramLabel = "key=value",
      description = "How to read DATA, as in a sweep file: label_column=last.")
  private Map<String, String> options = new LinkedHashMap<>();

  @Option(names = "--force", description = "Take rows that are far from the training rows too.")
  private boolean force;

  /** Refuses any key that is not for reading data. */
  Source source() {
    if (!otherKeys().isEmpty()) {
      throw new BadInputException(
          otherKeys().keySet().iterator().next() + " is not an option for reading data");
    }
    return sourceAmongOtherKeys();
  }

  Source sourceAmongOtherKeys() {
    Settings settings = Settings.NONE;
    for (Parameter<?> key : Source.PARAMETERS) {
      if (options.containsKey(key.name())) {
        settings = settings.with(key, options.get(key.name()));
      }
    }
    return new Source(settings.with(Source.of(data).options()));
  }

  /** Those that are not for reading data. */
  Map<String, String> otherKeys() {
    Map<String, String> others = new LinkedHashMap<>(options);
    Source.PARAMETERS.forEach(key -> others.remove(key.name()));
    return others;
  }

  /** Refuses rows that seem to be in other units than the run's training rows. */
  void requireInRange(float[][] rows, RevivedRun run) {
    ReadSpec spec = run.spec();
    Optional<String> objection =
        run.range()
            .filter(any -> !force)
            .flatMap(
                range ->
                    new RangeCheck(range, spec.featureNames(), spec.shape().size() > 1)
                        .objection(rows));
    if (objection.isPresent()) {
      throw new BadInputException(
          "%s: %s Give the values in the training data's own units, or add --force if they are."
              .formatted(data, objection.get()));
    }
  }
}
