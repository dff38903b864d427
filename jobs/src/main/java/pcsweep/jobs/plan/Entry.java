package pcsweep.jobs.plan;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.util.Comparator;
import java.util.List;

/** A key and its value, as written in a sweep file or on the command line. */
record Entry(String key, ConfigValue value) {
  static final String COMMAND_LINE = "command line";

  /** In the order of the file; the command line's come last. */
  static List<Entry> of(ConfigObject object) {
    return object.entrySet().stream()
        .map(entry -> new Entry(entry.getKey(), entry.getValue()))
        .sorted(
            Comparator.comparing(Entry::isFromCommandLine)
                .thenComparing(entry -> entry.value.origin().lineNumber())
                .thenComparing(Entry::key))
        .toList();
  }

  boolean is(String name) {
    return Keys.same(name, key);
  }

  boolean isFromCommandLine() {
    return value.origin().description().startsWith(COMMAND_LINE);
  }

  /** "file:line", or the argument. */
  String place() {
    return place(value.origin());
  }

  static String place(ConfigOrigin origin) {
    String source =
        origin.description().replaceFirst("^merge of ", "").replaceFirst("(?s): \\d+.*", "");
    return source.startsWith(COMMAND_LINE) ? COMMAND_LINE : source + ":" + origin.lineNumber();
  }

  /** The same key for each item of a list. A lone value is a list of one. */
  List<Entry> items() {
    return value instanceof ConfigList list
        ? list.stream().map(item -> new Entry(key, item)).toList()
        : List.of(this);
  }

  Object unwrapped() {
    return value.valueType() == ConfigValueType.NULL ? "null" : value.unwrapped();
  }

  String written() {
    return value.render(ConfigRenderOptions.concise().setJson(false));
  }
}
