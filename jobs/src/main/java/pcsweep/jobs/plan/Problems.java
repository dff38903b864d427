package pcsweep.jobs.plan;

import com.typesafe.config.ConfigObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Parameter;
import pcsweep.jobs.console.Words;

/** Everything that is wrong with a sweep file, gathered so that the user hears it all at once. */
final class Problems {
  private static final int MOST_SHOWN = 30;

  private final Set<String> found = new LinkedHashSet<>();

  void add(String place, String problem) {
    if (found.size() < MOST_SHOWN) {
      found.add(place + ": " + problem);
    }
  }

  void add(Entry entry, String problem) {
    add(entry.place(), problem);
  }

  void addUnknown(Entry entry, Collection<String> known) {
    add(entry, "unknown key \"" + entry.key() + "\"" + Words.didYouMean(entry.key(), known));
  }

  /** The entry's value, or nothing and a problem. */
  <T> Optional<T> parse(Entry entry, Parameter<T> parameter) {
    Optional<T> value = parameter.domain().parse(entry.unwrapped());
    if (value.isEmpty()) {
      add(entry, parameter.refusal(entry.written()));
    }
    return value;
  }

  /** An object's entries by their proper names; any others are problems. */
  Map<String, Entry> fields(Entry object, List<String> names) {
    Map<String, Entry> fields = new HashMap<>();
    for (Entry entry : entries(object)) {
      names.stream()
          .filter(entry::is)
          .findFirst()
          .ifPresentOrElse(name -> fields.put(name, entry), () -> addUnknown(entry, names));
    }
    return fields;
  }

  /** An object's entries, no two of which may be spellings of one key. */
  List<Entry> entries(Entry object) {
    if (!(object.value() instanceof ConfigObject block)) {
      add(object, object.key() + " must be a block in braces, not " + object.written());
      return List.of();
    }
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (Entry entry : Entry.of(block)) {
      Entry earlier = entries.putIfAbsent(Keys.fold(entry.key()), entry);
      if (earlier != null) {
        add(entry, entry.key() + " is already set, as " + earlier.key() + " at " + earlier.place());
      }
    }
    return List.copyOf(entries.values());
  }

  void throwIfAny() {
    if (!found.isEmpty()) {
      throw new BadInputException(List.copyOf(found));
    }
  }
}
