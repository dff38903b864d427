package pcsweep.jobs.report.render;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
import java.util.Map;

/** The HTML file, with its style, scripts and data inside it. */
public final class Page {
  private Page() {}

  /** The template escapes users' text; only our own resources and the JSON go in as they are. */
  public static String html(String name, String findings, String stamp) {
    StringWriter html = new StringWriter();
    new DefaultMustacheFactory(Scripts.FOLDER)
        .compile("page/page.mustache")
        .execute(
            html,
            Map.of(
                "name",
                name,
                "stamp",
                stamp,
                "style",
                Scripts.resource("page/page.css"),
                "echarts",
                Scripts.echarts(),
                "script",
                Scripts.link("page/main"),
                "findings",
                findings));
    return html.toString();
  }
}
