package pcsweep.jobs.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * The report's JavaScript. Neither a page in one file nor QuickJS can load modules, so they are
 * joined into one script. They may import and export only in the two forms below, without cycles.
 */
final class Scripts {
  static final String FOLDER = "pcsweep/jobs/report";

  private static final String ECHARTS =
      "META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

  /** As in {@code import { a, b } from "folder/module";}. */
  private static final Pattern IMPORT =
      Pattern.compile("^import (\\{[^}]*}) from \"([^\"]+)\";", Pattern.MULTILINE);

  /** As in {@code export const a} or {@code export function b}. */
  private static final Pattern EXPORT =
      Pattern.compile("^export ((?:const|function) (\\w+))", Pattern.MULTILINE);

  private Scripts() {}

  /** A module after all that it imports, each in a function of its own. */
  static String link(String entry) {
    Map<String, String> linked = new LinkedHashMap<>();
    add(entry, linked);
    return "'use strict';\nconst modules = {};\n" + String.join("\n", linked.values());
  }

  static String echarts() {
    return read(ECHARTS);
  }

  static String resource(String name) {
    return read(FOLDER + "/" + name);
  }

  private static void add(String module, Map<String, String> linked) {
    if (linked.containsKey(module)) {
      return;
    }
    String source = resource(module + ".js");
    IMPORT.matcher(source).results().forEach(imported -> add(imported.group(2), linked));
    String exports = EXPORT.matcher(source).results().map(e -> e.group(2)).collect(joining(", "));
    String importing = IMPORT.matcher(source).replaceAll("const $1 = modules[\"$2\"];");
    linked.put(
        module,
        "modules[\"%s\"] = (() => {\n%s\nreturn { %s };\n})();"
            .formatted(module, EXPORT.matcher(importing).replaceAll("$1"), exports));
  }

  private static String read(String resource) {
    try {
      return IOUtils.resourceToString(resource, UTF_8, Scripts.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
