package pcsweep.jobs.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.OptionalDouble;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.plan.bayes.Space;

/** The values that a sample or a search may give one parameter, laid out along [0, 1]. */
public sealed interface Extent permits Range, Extent.Listed {
  Parameter<?> parameter();

  /** The value at a number in [0, 1]. */
  Settings at(double position);

  /** Where the value that some settings have lies; empty if it is not in the extent. */
  OptionalDouble position(Settings settings);

  /** The value that has this spelling. */
  default Settings spelled(String text) {
    return Settings.NONE.with(parameter(), text);
  }

  Space.Coordinate coordinate();

  /** "2 to 200, log", or the list. */
  String describe();

  /** Values in no order, each with an equal share. */
  record Listed(Parameter<?> parameter, List<Settings> values) implements Extent {
    @Override
    public Settings at(double position) {
      return values.get(Math.min(values.size() - 1, (int) (position * values.size())));
    }

    @Override
    public OptionalDouble position(Settings settings) {
      int index = values.indexOf(settings.only(List.of(parameter)));
      return index < 0 ? OptionalDouble.empty() : OptionalDouble.of((index + 0.5) / values.size());
    }

    @Override
    public Settings spelled(String text) {
      return values.stream()
          .filter(value -> parameter.spell(value.get(parameter)).equals(text))
          .findFirst()
          .orElseThrow();
    }

    @Override
    public Space.Coordinate coordinate() {
      return Space.Coordinate.categories(values.size());
    }

    @Override
    public String describe() {
      return values.stream()
          .map(value -> parameter.spell(value.get(parameter)))
          .collect(joining(", "));
    }
  }
}
