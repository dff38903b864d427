package pcsweep.jobs.report.render;

import io.roastedroot.quickjs4j.core.Builtins;
import io.roastedroot.quickjs4j.core.Engine;
import io.roastedroot.quickjs4j.core.HostFunction;
import io.roastedroot.quickjs4j.core.Runner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The page's figures as SVG. The page's own scripts draw them, in QuickJS and with no browser. */
public final class FigureFiles {
  /** ECharts looks for the global object of Node.js, and asks for a timer that it never needs. */
  private static final String LOAD_ECHARTS =
      """
      Object.assign(globalThis, { global: globalThis, setTimeout() {}, clearTimeout() {} });
      (0, eval)(host.echarts());
      """;

  private FigureFiles() {}

  /** Each file's text by its name. */
  public static Map<String, String> draw(String findings) {
    return run(findings, LOAD_ECHARTS + Scripts.link("figures/files"));
  }

  /** Returns what the script passed to {@code host.write}. */
  static Map<String, String> run(String findings, String script) {
    Map<String, String> written = new LinkedHashMap<>();
    Builtins host =
        Builtins.builder("host")
            .addVoidToString("findings", () -> findings)
            .addVoidToString("echarts", Scripts::echarts)
            .add(
                new HostFunction(
                    "write",
                    List.of(String.class, String.class),
                    String.class,
                    file -> written.put((String) file.get(0), (String) file.get(1))))
            .build();
    try (Runner runner =
        Runner.builder().withEngine(Engine.builder().addBuiltins(host).build()).build()) {
      runner.compileAndExec("const readFindings = host.findings;\n" + script);
    }
    return written;
  }
}
