package pcsweep.jobs.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.Sources;

/** Keeps the paths of a user's data out of the page, which gets only their last names. */
final class PathNames {
  /** The longest path comes first, since another may be the start of it. */
  private final Map<String, String> names = new LinkedHashMap<>();

  /** Takes the levels of each axis. */
  PathNames(List<Ranking> settings, Map<String, List<String>> levels) {
    Source.LOCATIONS.stream()
        .flatMap(
            key ->
                Stream.concat(
                    settings.stream().map(setting -> setting.spell(key.name())),
                    levels.getOrDefault(key.name(), List.of()).stream()))
        .filter(value -> !value.isEmpty() && !Sources.BUILT_IN.contains(value))
        .distinct()
        .sorted(Comparator.comparing(String::length).reversed().thenComparing(path -> path))
        .forEach(path -> names.put(path, unusedName(path)));
  }

  boolean isEmpty() {
    return names.isEmpty();
  }

  String hide(String text) {
    for (Map.Entry<String, String> path : names.entrySet()) {
      text = text.replace(path.getKey(), path.getValue());
    }
    return text;
  }

  /** A URI's query may hold a password. */
  private String unusedName(String path) {
    String last =
        FilenameUtils.getName(StringUtils.stripEnd(StringUtils.substringBefore(path, "?"), "/"));
    String name = last;
    for (int i = 2; names.containsValue(name); i++) {
      name = last + " (" + i + ")";
    }
    return name;
  }
}
