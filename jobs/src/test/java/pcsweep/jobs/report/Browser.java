package pcsweep.jobs.report;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.bidi.module.LogInspector;
import org.openqa.selenium.bidi.module.Network;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser and its driver, both from PATH. */
final class Browser implements AutoCloseable {
  enum Make {
    CHROMIUM,
    FIREFOX
  }

  static final int HEIGHT = 800;

  private final RemoteWebDriver driver;
  private final List<String> complaints = new CopyOnWriteArrayList<>();

  Browser(Make make, Path downloads, boolean dark) {
    driver = make == Make.CHROMIUM ? chromium(downloads, dark) : firefox(downloads, dark);
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
    LogInspector logs = new LogInspector(driver);
    logs.onConsoleEntry(entry -> complaints.add(entry.getText()));
    logs.onJavaScriptException(entry -> complaints.add(entry.getText()));
    new Network(driver)
        .onBeforeRequestSent(
            sent -> {
              String url = sent.getRequest().getUrl();
              if (!url.matches("(?s)data:.*|file:.*/report\\.html(#.*)?")) {
                complaints.add("asked for " + url);
              }
            });
  }

  private static RemoteWebDriver chromium(Path downloads, boolean dark) {
    ChromeOptions options =
        new ChromeOptions()
            .enableBiDi()
            .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--blink-settings=preferredColorScheme=" + (dark ? 0 : 1));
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
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
        options);
  }

  private static RemoteWebDriver firefox(Path downloads, boolean dark) {
    return new FirefoxDriver(
        new GeckoDriverService.Builder().usingDriverExecutable(onPath("geckodriver")).build(),
        new FirefoxOptions()
            .enableBiDi()
            .setBinary(onPath("firefox-esr", "firefox").toPath())
            .addArguments("-headless")
            .addPreference("browser.download.folderList", 2)
            .addPreference("browser.download.dir", downloads.toString())
            .addPreference("browser.download.alwaysOpenPanel", false)
            .addPreference("browser.download.viewableInternally.enabledTypes", "")
            .addPreference("layout.css.prefers-color-scheme.content-override", dark ? 0 : 1));
  }

  void open(String address, int width) {
    driver.get("about:blank");
    new BrowsingContext(driver, driver.getWindowHandle()).setViewport(width, HEIGHT);
    driver.get(address);
  }

  String address() {
    return (String) run("return location.href");
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  String text(String selector) {
    return find(selector).getDomProperty("textContent");
  }

  /** Of every element that matches now. */
  List<String> texts(String selector) {
    return ((List<?>)
            run(
                "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)",
                selector))
        .stream().map(String::valueOf).toList();
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** A part of what a figure gave ECharts, such as {@code xAxis[0].type}. */
  Object option(String figure, String path) {
    return run(
        "return echarts.getInstanceByDom(arguments[0]).getOption()." + path,
        find(figure + " .plot"));
  }

  void click(String selector) {
    WebElement element = find(selector);
    run("arguments[0].scrollIntoView({block: 'center'})", element);
    element.click();
  }

  /** Takes the value of one of a figure's menus. */
  void pick(String figure, String menu, String value) {
    click("%s select[name='%s'] option[value='%s']".formatted(figure, menu, value));
  }

  /** Types wherever the focus is. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  WebElement focused() {
    return driver.switchTo().activeElement();
  }

  /** Moves the mouse to a point of a figure, given in the figure's own units. */
  Actions pointAt(String figure, double x, double y) {
    List<?> pixel =
        (List<?>)
            run(
                """
                const [plot, x, y] = arguments;
                plot.scrollIntoView({block: "center"});
                const [left, top] = echarts.getInstanceByDom(plot).convertToPixel("grid", [x, y]);
                const box = plot.getBoundingClientRect();
                return [Math.round(box.left + left), Math.round(box.top + top)];
                """,
                find(figure + " .plot"),
                x,
                y);
    return new Actions(driver)
        .moveToLocation(((Number) pixel.get(0)).intValue(), ((Number) pixel.get(1)).intValue());
  }

  boolean isInSight(String selector) {
    return (Boolean)
        run(
            "const box = arguments[0].getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight",
            find(selector));
  }

  /** Since this was last asked: the console's lines, and requests for anything but the page. */
  List<String> complaints() {
    List<String> since = List.copyOf(complaints);
    complaints.clear();
    return since;
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static File onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError("the browser tests need " + names[0] + " on PATH"));
  }
}
