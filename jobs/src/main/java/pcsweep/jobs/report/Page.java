package pcsweep.jobs.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;

/** The HTML file, with its style, scripts and data inside it. */
final class Page {
  private static final String FOLDER = "pcsweep/jobs/report";
  private static final String ECHARTS =
      "META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
  private static final List<String> MODULES =
      List.of(
          "chosen",
          "columns",
          "contest",
          "data",
          "dom",
          "effects",
          "figure",
          "heat",
          "main",
          "runs",
          "samples",
          "settings");

  private Page() {}

  /**
   * The template escapes users' text; only our own resources and {@link Json} go in as they are.
   */
  static String html(Findings findings, String stamp) {
    Map<String, String> imports = new TreeMap<>();
    for (String module : MODULES) {
      byte[] script = resource(FOLDER + "/" + module + ".js").getBytes(UTF_8);
      imports.put(
          module, "data:text/javascript;base64," + Base64.getEncoder().encodeToString(script));
    }
    StringWriter html = new StringWriter();
    new DefaultMustacheFactory(FOLDER)
        .compile("page.mustache")
        .execute(
            html,
            Map.of(
                "stamp", stamp,
                "findings", findings,
                "style", resource(FOLDER + "/page.css"),
                "echarts", resource(ECHARTS),
                "imports", Json.write(Map.of("imports", imports)),
                "data", Json.write(findings)));
    return html.toString();
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString(name, UTF_8, Page.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
