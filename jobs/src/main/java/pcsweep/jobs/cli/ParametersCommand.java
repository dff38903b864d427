package pcsweep.jobs.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.model.Model;
import pcsweep.core.model.Model.Topic;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.plan.Keys;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "parameters",
    description = "List a model's keys, ranges and presets, as Markdown tables.")
final class ParametersCommand implements Runnable {
  private final Console console;

  @Parameters(arity = "0..1", paramLabel = "MODEL", description = "Default: pcn.")
  private String name = Keys.MODEL.fallback();

  ParametersCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {

    Model model = Model.named(name).orElseThrow(() -> new BadInputException(Model.refusal(name)));
    Map<String, List<Parameter<?>>> byTitle = new LinkedHashMap<>();
    for (Topic topic : topics(model)) {
      byTitle.computeIfAbsent(topic.title(), first -> new ArrayList<>()).addAll(topic.parameters());
    }
    byTitle.forEach((title, keys) -> printTable(title, keys, model.presets()));
  }

  /** A model of images reads a folder of them, and needs no key that is about rows or labels. */
  private static List<Topic> topics(Model model) {
    List<Topic> topics = new ArrayList<>();
    topics.add(Topic.of("Where to start", Keys.PRESET, Source.DATASET));
    topics.addAll(model.topics());
    if (model.reads() == Dataset.class) {
      topics.add(
          new Topic(
              "Reading your own data",
              Source.PARAMETERS.stream().filter(key -> !key.equals(Source.DATASET)).toList()));
    }
    topics.add(Topic.of("What is stored", Keys.KEEP_WEIGHTS, Keys.KEEP_EXAMPLES));
    return topics;
  }

  /** Where all presets agree, one column does for them. */
  private void printTable(String title, List<Parameter<?>> keys, List<Preset> presets) {
    boolean agree =
        keys.stream()
            .allMatch(
                key -> presets.stream().map(preset -> value(key, preset)).distinct().count() == 1);
    List<Preset> shown = agree ? presets.subList(0, 1) : presets;
    console.out().println("### " + title + "\n");
    print(
        Stream.of("Key", "Meaning", "Range"),
        shown.stream().map(preset -> agree ? "Default" : "`" + preset.name() + "`"));
    print(Stream.of("---", "---", "---"), shown.stream().map(preset -> "---"));
    for (Parameter<?> key : keys) {
      print(
          Stream.of("`" + key.name() + "`", key.help(), key.domain().describe()),
          shown.stream().map(preset -> value(key, preset)));
    }
    console.out().println();
  }

  private static String value(Parameter<?> key, Preset preset) {
    Settings values =
        preset.values().with(Keys.PRESET, preset.name()).with(Source.DATASET, preset.dataset());
    return key.spell(values.has(key) ? values.get(key) : key.fallback());
  }

  private void print(Stream<String> first, Stream<String> rest) {
    console.out().println(Stream.concat(first, rest).collect(joining(" | ", "| ", " |")));
  }
}
