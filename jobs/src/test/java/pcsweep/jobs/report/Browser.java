package pcsweep.jobs.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium and its driver, both from PATH. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser(Path downloads) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption(
        "prefs",
        Map.of(
            "download.default_directory",
            downloads.toString(),
            "profile.default_content_setting_values.automatic_downloads",
            1));
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
  }

  void open(Path page, int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    driver.get("about:blank");
    requests();
    driver.get(page.toUri().toString());
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  String text(String selector) {
    return find(selector).getDomProperty("textContent");
  }

  Object run(String script) {
    return driver.executeScript(script);
  }

  /** Moves the mouse to a point of a figure, given in the figure's own units. */
  Actions pointAt(String figure, double x, double y) {
    List<?> pixel =
        (List<?>)
            driver.executeScript(
                """
                const [plot, x, y] = arguments;
                plot.scrollIntoView();
                const [left, top] = echarts.getInstanceByDom(plot).convertToPixel("grid", [x, y]);
                const box = plot.getBoundingClientRect();
                return [box.left + left, box.top + top];
                """,
                find(figure + " .plot"),
                x,
                y);
    return new Actions(driver)
        .moveToLocation(((Number) pixel.get(0)).intValue(), ((Number) pixel.get(1)).intValue());
  }

  /** Since this was last asked. */
  List<String> console() {
    return log(LogType.BROWSER).toList();
  }

  /** What the page has asked for since this was last asked, but for data that is inside it. */
  List<String> requests() {
    return log(LogType.PERFORMANCE)
        .map(Browser::parse)
        .filter(event -> event.path("method").asText().equals("Network.requestWillBeSent"))
        .map(event -> event.at("/params/request/url").asText())
        .filter(url -> !url.startsWith("data:"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private Stream<String> log(String type) {
    return driver.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage);
  }

  private static JsonNode parse(String entry) {
    try {
      return new ObjectMapper().readTree(entry).path("message");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static File onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError("the browser tests need " + names[0] + " on PATH"));
  }
}
