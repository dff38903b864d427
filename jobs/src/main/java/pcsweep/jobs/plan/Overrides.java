package pcsweep.jobs.plan;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pcsweep.core.model.Domain;
import pcsweep.jobs.input.Source;

/** Applies the command line's {@code key=value} arguments to a sweep file, each over the last. */
final class Overrides {
  private static final List<String> BLOCKS = List.of("grid", "sample", SearchBlock.KEY, "halving");
  private static final ConfigParseOptions OPTIONS =
      ConfigParseOptions.defaults().setOriginDescription(Entry.COMMAND_LINE);

  /** A comma that is not within the parentheses of a function. */
  private static final Pattern LIST_COMMA = Pattern.compile(",(?![^(]*\\))");

  private Overrides() {}

  static ConfigObject apply(ConfigObject file, List<String> arguments, Problems problems) {
    ConfigObject merged = file;
    for (String argument : arguments) {
      int equals = argument.indexOf('=');
      if (equals <= 0) {
        problems.add(Entry.COMMAND_LINE, "expected key=value, not " + argument);
        continue;
      }
      List<String> path = List.of(argument.substring(0, equals).strip().split("\\.", -1));
      try {
        ConfigValue value = parse(path, argument.substring(equals + 1).strip());
        merged = put(cleared(merged, path), path, value);
      } catch (ConfigException e) {
        problems.add(Entry.COMMAND_LINE, "cannot read the value in " + argument);
      }
    }
    return merged;
  }

  /** Text needs no quotes, though HOCON would read "://" as a comment and refuse "+" or "*". */
  private static ConfigValue parse(List<String> path, String text) {
    String key = path.get(path.size() - 1);
    boolean isText =
        Keys.same("objective", key)
            || Source.PARAMETERS.stream()
                .anyMatch(p -> p.domain() instanceof Domain.Text && Keys.same(p.name(), key));
    if (!isText || text.contains("\"")) {
      return ConfigFactory.parseString("value = " + text, OPTIONS).resolve().getValue("value");
    }
    Object value =
        path.size() > 1 && text.startsWith("[") && text.endsWith("]")
            ? Stream.of(LIST_COMMA.split(text.substring(1, text.length() - 1)))
                .map(String::strip)
                .toList()
            : text;
    return ConfigValueFactory.fromAnyRef(value, Entry.COMMAND_LINE);
  }

  /**
   * Takes the key out of every other place that sets it: fixed, swept, sampled, searched or in an
   * arm.
   */
  private static ConfigObject cleared(ConfigObject root, List<String> path) {
    boolean inBlock = path.size() > 1 && BLOCKS.stream().anyMatch(b -> Keys.same(b, path.get(0)));
    String key = path.get(inBlock ? 1 : 0);
    ConfigObject rest = inBlock ? without(root, key) : root;
    for (Entry block : Entry.of(root)) {
      if ((block.is("grid") || block.is("sample") || block.is(SearchBlock.KEY))
          && block.value() instanceof ConfigObject axes) {
        ConfigObject kept = block.is(path.get(0)) ? axes : without(axes, key);
        for (Entry axis : Entry.of(kept)) {
          if (axis.value() instanceof ConfigList list) {
            kept = kept.withValue(axis.key(), withoutInArms(list, key));
          }
        }
        boolean spent = block.is("sample") && kept.size() == 1 && axes.size() > 1;
        rest = spent ? rest.withoutKey(block.key()) : rest.withValue(block.key(), kept);
      }
    }
    return rest;
  }

  private static ConfigValue withoutInArms(ConfigList list, String key) {
    List<ConfigValue> arms =
        list.stream()
            .map(item -> item instanceof ConfigObject arm ? without(arm, key) : item)
            .toList();
    return ConfigValueFactory.fromIterable(arms).withOrigin(list.origin());
  }

  private static ConfigObject without(ConfigObject object, String key) {
    ConfigObject rest = object;
    for (Entry entry : Entry.of(object)) {
      rest = entry.is(key) ? rest.withoutKey(entry.key()) : rest;
    }
    return rest;
  }

  private static ConfigObject put(ConfigObject object, List<String> path, ConfigValue value) {
    String key = path.get(0);
    if (path.size() == 1) {
      return without(object, key).withValue(key, value);
    }
    ConfigObject child = ConfigFactory.empty(Entry.COMMAND_LINE).root();
    for (Entry entry : Entry.of(object)) {
      child = entry.is(key) && entry.value() instanceof ConfigObject found ? found : child;
    }
    return without(object, key).withValue(key, put(child, path.subList(1, path.size()), value));
  }
}
