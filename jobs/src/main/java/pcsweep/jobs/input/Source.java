package pcsweep.jobs.input;

import java.io.File;
import java.util.List;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Words;

/**
 * Where data is and how to read it. Sources are not part of a run's identity; what they hold is.
 *
 * @param options values of {@link #PARAMETERS}, with {@link #DATASET} among them
 */
public record Source(Settings options) {
  public static final Parameter<String> DATASET =
      new Parameter<>(
          "dataset",
          new Domain.Text("a built-in name, a path or a URI"),
          "",
          "the data: " + String.join(", ", Sources.BUILT_IN) + ", a path or a URI");

  /** Each is a key of the sweep file and a column of {@code runs}. */
  public static final List<Parameter<?>> PARAMETERS = List.of(DATASET);

  public static Source of(String dataset) {
    return new Source(Settings.NONE.with(DATASET, locate(DATASET, dataset, new File(""))));
  }

  /**
   * A value as it is stored: a built-in name in lower case, and a path made absolute.
   *
   * @param base the folder that a relative path starts from
   * @throws BadInputException if the value should name data and does not
   */
  public static Object locate(Parameter<?> parameter, Object value, File base) {
    if (!parameter.equals(DATASET)) {
      return value;
    }
    String written = value.toString();
    for (String name : Sources.BUILT_IN) {
      if (Domain.Choice.fold(name).equals(Domain.Choice.fold(written))) {
        return name;
      }
    }
    String location = Locations.absolute(written, base);
    if (written.isBlank() || !(Locations.isUri(location) || new File(location).exists())) {
      throw new BadInputException(
          "%s \"%s\" is not built in, and there is nothing at %s%s"
              .formatted(
                  parameter.name(),
                  written,
                  location,
                  Words.didYouMean(written, Sources.BUILT_IN)));
    }
    return location;
  }

  public String dataset() {
    return options.get(DATASET);
  }
}
