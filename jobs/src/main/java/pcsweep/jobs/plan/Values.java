package pcsweep.jobs.plan;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.input.Source;

/** Turns entries into settings, and remembers where each parameter was set. */
final class Values {
  private final Keys keys;
  private final Problems problems;
  private final File folder;
  private final Map<String, String> places = new HashMap<>();

  /** Takes the sweep file's folder, where its relative paths start. */
  Values(Keys keys, Problems problems, File folder) {
    this.keys = keys;
    this.problems = problems;
    this.folder = folder;
  }

  /** The parameter that an entry sets, or nothing and a problem. */
  Optional<Parameter<?>> parameter(Entry entry, List<String> otherKeys) {
    Optional<Parameter<?>> parameter = keys.find(entry.key());
    if (parameter.isEmpty()) {
      Stream<String> names = keys.all().stream().map(Parameter::name);
      problems.addUnknown(entry, Stream.concat(names, otherKeys.stream()).toList());
    }
    parameter.ifPresent(found -> places.put(found.name(), entry.place()));
    return parameter;
  }

  Optional<String> place(Parameter<?> parameter) {
    return Optional.ofNullable(places.get(parameter.name()));
  }

  /** The one value that the entry sets; nothing if it is a problem. */
  Settings read(Entry entry, Parameter<?> parameter) {
    Optional<?> value = problems.parse(entry, parameter);
    try {
      return value.isEmpty()
          ? Settings.NONE
          : Settings.NONE.with(parameter, proper(entry, parameter, value.get()));
    } catch (BadInputException e) {
      problems.add(entry, String.valueOf(e.getMessage()));
      return Settings.NONE;
    }
  }

  /** The values of a block of entries. */
  Settings readAll(List<Entry> entries, List<String> otherKeys) {
    Settings settings = Settings.NONE;
    for (Entry entry : entries) {
      Parameter<?> parameter = parameter(entry, otherKeys).orElse(null);
      if (parameter == null) {
        continue;
      }
      if (isMany(entry, parameter)) {
        problems.add(
            entry,
            "%s takes one value here; to sweep it, write grid.%1$s = %s"
                .formatted(parameter.name(), entry.written()));
      } else {
        settings = settings.with(read(entry, parameter));
      }
    }
    return settings;
  }

  private static boolean isMany(Entry entry, Parameter<?> parameter) {
    return entry.value() instanceof ConfigObject
        || (entry.value() instanceof ConfigList && !(parameter.domain() instanceof Domain.Sizes));
  }

  /** Names and paths in the form in which they are stored. */
  private Object proper(Entry entry, Parameter<?> parameter, Object value) {
    if (parameter.equals(Keys.PRESET)) {
      String choices = String.join(", ", keys.presetNames());
      return keys.preset(value.toString())
          .orElseThrow(
              () -> new BadInputException("preset must be one of " + choices + ", not " + value))
          .name();
    }
    return Source.locate(parameter, value, entry.isFromCommandLine() ? new File("") : folder);
  }
}
