package pcsweep.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringTokenizer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class TutorialTest {
  private static final String SCRIPT = "./submit.sh ";

  @TempDir Path home;

  @Test
  void itsCommandsGiveTheTableAndTheFigureThatItShows() throws IOException {
    String page = Files.readString(Submit.ROOT.resolve("docs/tutorial.md"));
    assertThat(page).contains(Files.readString(Submit.ROOT.resolve("conf/tutorial.conf")));

    List<String> printed =
        page.lines()
            .filter(line -> line.startsWith(SCRIPT))
            .map(line -> Reply.of(arguments(line.substring(SCRIPT.length()))).ok().out())
            .toList();
    assertThat(printed).hasSize(4);
    assertThat(printed.get(0)).contains("12 runs");
    assertThat(printed.get(2)).contains("whiten").isSubstringOf(page);
    assertThat(home.resolve("figures/response.svg")).content().contains("generation concordance");
  }

  /** A test cannot change its working directory, so the paths are made absolute. */
  private Object[] arguments(String command) {
    List<String> words = new StringTokenizer(command, ' ', '"').getTokenList();
    Stream<Object> out =
        words.get(0).equals("sweep")
            ? Stream.of("--out", home.resolve("results/tutorial"))
            : Stream.empty();
    return Stream.concat(words.stream().map(this::located), out).toArray();
  }

  private Object located(String word) {
    if (word.startsWith("conf/")) {
      return Submit.ROOT.resolve(word);
    }
    return word.startsWith("results/") || word.equals("figures") ? home.resolve(word) : word;
  }
}
