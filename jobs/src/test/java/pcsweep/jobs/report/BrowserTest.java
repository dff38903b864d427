package pcsweep.jobs.report;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.MadeUp.DIVERGED;
import static pcsweep.jobs.MadeUp.launch;
import static pcsweep.jobs.MadeUp.scores;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.MadeUp;
import pcsweep.jobs.Reply;

/**
 * The report as a reader meets it, in each browser. Every test also demands a page that fits a
 * phone, a silent console under every choice of every menu, and no requests.
 */
@Tag("full")
@ParameterizedClass
@EnumSource(Browser.Make.class)
abstract class BrowserTest {
  static final int LAPTOP = 1366;
  static final int PHONE = 375;

  /** Holds the sweeps, which both browsers read, and what they download. */
  @TempDir static Path folder;

  static Browser browser;

  @Parameter Browser.Make make;

  /** The results folder of the page that is shown. */
  Path out;

  @BeforeParameterizedClassInvocation
  static void startBrowser(Browser.Make make) {
    browser = new Browser(make, folder, false);
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void thePageFitsAPhoneAndNeededNothingButItself() {
    browser.open(address(), PHONE);
    assertThat(
            browser.run("const e = document.documentElement; return e.scrollWidth - e.clientWidth"))
        .isEqualTo(0L);
    browser.run(
        """
        for (const menu of document.querySelectorAll("select")) {
          for (let i = 0; i < menu.length; i++) {
            menu.selectedIndex = i;
            menu.dispatchEvent(new Event("change"));
          }
        }
        """);
    assertThat(browser.text("header") + browser.texts("figure"))
        .doesNotContain("undefined", "NaN", "null");
    assertThat(browser.complaints()).isEmpty();
  }

  String address() {
    return out.resolve("report.html").toUri().toString();
  }

  /** Opens the page of a folder, which is filled when its name is first asked for. */
  void show(String name, Consumer<Path> fill) {
    out = folder.resolve(name);
    if (!Files.exists(out.resolve("report.html"))) {
      fill.accept(out);
      Reply.of("report", out).ok();
    }
    browser.open(address(), LAPTOP);
  }

  void show(String name, String file, Function<MadeUp.Asked, Result> results) {
    show(name, where -> launch(where, file, results));
  }

  /** With real training. */
  void showSweep(String name, String file) {
    show(
        name,
        where ->
            Reply.of("sweep", write(name + ".conf", file), "--out", where, "--no-report").ok());
  }

  /** Decay trades accuracy for concordance, and without it the slower states diverge. */
  void showGrid() {
    show(
        "grid",
        "dataset = mnist-small, grid {lambda_m = [0, 2, 8], tau = [0.01, 1], seed = [1, 2]}",
        run -> {
          double decay = run.number("lambda_m");
          return decay == 0 && run.number("tau") == 1
              ? DIVERGED
              : pictured(scores(1 - decay / 16 - run.number("tau") / 8, decay / 10), "7", decay);
        });
  }

  /** With a sample, and an energy that falls from {@code 2 + offset} to {@code 1 + offset}. */
  static Result pictured(Result result, String label, double offset) {
    Tensor image = new Tensor(label, List.of(2L, 2L), new float[] {0, 1, 2, 3});
    return new Result(
        Status.OK,
        result.measures(),
        List.of(
            MadeUp.measures(Map.of("energy", 2 + offset)),
            MadeUp.measures(Map.of("energy", 1 + offset))),
        List.of(Sample.ofClass(image, Measures.NONE)),
        1);
  }

  static Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String figures() {
    return (String)
        browser.run("return [...document.querySelectorAll('figure')].map((f) => f.id).join(' ')");
  }

  /** Saves a figure, and returns the file's bytes. */
  static byte[] saved(String figure, String format) throws IOException, InterruptedException {
    Path file = folder.resolve(figure + "." + format);
    Files.deleteIfExists(file);
    try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
      WatchKey key =
          folder.register(
              watcher, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
      browser.click("#%s button[title$=%s i]".formatted(figure, format));
      while (file.toFile().length() == 0) {
        assertThat(watcher.poll(30, TimeUnit.SECONDS)).as(file.toString()).isNotNull();
        key.pollEvents();
        key.reset();
      }
    }
    return Files.readAllBytes(file);
  }
}
