package pcsweep.jobs.report;

import static java.util.stream.Collectors.joining;

import com.typesafe.config.ConfigUtil;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;

/** The pieces of a shell command that repeats a run, whatever became of its sweep file. */
public final class Repeat {
  private static final Pattern PLAIN = Pattern.compile("[\\w./:=,+-]+");

  private Repeat() {}

  /** An empty file will do, since the arguments set everything. */
  static String start(Model model) {
    return "touch repeat.conf && ./submit.sh sweep repeat.conf " + quote("model=" + model.name());
  }

  /** An argument for each of the keys that has a value, each after a space. */
  public static String arguments(List<Parameter<?>> keys, Settings settings) {
    return keys.stream()
        .filter(settings::has)
        .map(key -> " " + quote(assignment(key, key.spell(settings.get(key)))))
        .collect(joining());
  }

  /** The same for values that are spelled. */
  public static String arguments(Map<Parameter<?>, String> values) {
    return values.entrySet().stream()
        .map(value -> " " + quote(assignment(value.getKey(), value.getValue())))
        .collect(joining());
  }

  /** The same for one key; nothing if its value is empty, which stands for none. */
  static String argument(Parameter<?> key, String value) {
    return value.isEmpty() ? "" : arguments(Map.of(key, value));
  }

  /** As a sweep file or the command line has it. */
  public static String assignment(Parameter<?> key, String value) {
    return key.name() + "=" + hocon(key, value);
  }

  /** A word that a POSIX shell reads as it is. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static String hocon(Parameter<?> key, String value) {
    boolean awkward = key.domain() instanceof Domain.Text && !PLAIN.matcher(value).matches();
    return awkward ? ConfigUtil.quoteString(value) : value;
  }
}
