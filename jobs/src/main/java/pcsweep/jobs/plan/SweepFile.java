package pcsweep.jobs.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigSyntax;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Words;

/** Reads a sweep file and finds all that is wrong with it. */
public final class SweepFile {
  /** Generous for a file that is typed, and a quick refusal of a data file given by mistake. */
  private static final long MOST_BYTES = 20_000_000;

  private static final List<String> RESERVED =
      List.of("model", "grid", "sample", SearchBlock.KEY, "halving");
  private static final Parameter<Long> FACTOR = Parameter.whole("factor", 3, 2, 100, "");

  private final File file;
  private final Problems problems = new Problems();

  private SweepFile(File file) {
    this.file = file;
  }

  /**
   * Reads a file, with {@code key=value} overrides.
   *
   * @throws BadInputException with a line for each problem
   */
  public static Sweep read(File file, List<String> overrides) {
    if (!file.isFile()) {
      throw new BadInputException(file + ": " + (file.exists() ? "not a file" : "no such file"));
    }
    if (file.length() > MOST_BYTES) {
      throw new BadInputException(file + ": a sweep file is limited to " + Words.size(MOST_BYTES));
    }
    try {
      return read(file, new String(Files.readAllBytes(file.toPath()), UTF_8), overrides);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read: " + e, e);
    }
  }

  /** As {@link #read}, for the text of a file that may be on another machine. */
  public static Sweep read(File file, String text, List<String> overrides) {
    return new SweepFile(file).check(text, overrides);
  }

  private Sweep check(String text, List<String> overrides) {
    ConfigObject root = Overrides.apply(parse(text), overrides, problems);
    if (root.isEmpty()) {
      problems.add(file.toString(), "it sets nothing; for the defaults, write preset = balanced");
    }
    List<Entry> entries = problems.entries(new Entry("the file", root));
    Model model = model(entries);
    Keys keys = new Keys(model);
    Values values = new Values(keys, problems, new File(file.getAbsoluteFile(), ".."));
    Settings fixed =
        values.readAll(
            entries.stream().filter(entry -> RESERVED.stream().noneMatch(entry::is)).toList(),
            RESERVED);
    Axes reader = new Axes(keys, values, problems);
    Optional<SearchBlock> block =
        find(entries, SearchBlock.KEY).map(entry -> new SearchBlock(entry, problems));
    Optional<Search> search = block.flatMap(found -> found.read(reader, model));
    List<Axis> axes = axes(entries, reader, search, fixed);
    Optional<Map<String, Entry>> halving =
        find(entries, "halving").map(entry -> halvingFields(entry, model, block.isPresent()));
    Optional<Entry> objective =
        block.flatMap(SearchBlock::objective).or(() -> halving.map(fields -> fields.get(Goal.KEY)));
    Sweep sweep =
        new Sweep(
            file.getName().replaceFirst("(?<=.)\\.[^.]*$", ""),
            model,
            fixed,
            axes,
            search,
            halving.map(this::halving),
            objective.map(entry -> Goal.read(entry, model, problems)),
            root.render(
                ConfigRenderOptions.defaults()
                    .setOriginComments(false)
                    .setComments(false)
                    .setJson(false)));
    checkPoints(sweep, keys, values);
    problems.throwIfAny();
    return sweep;
  }

  private ConfigObject parse(String text) {
    ConfigParseOptions options =
        ConfigParseOptions.defaults()
            .setSyntax(ConfigSyntax.CONF)
            .setIncluder(new Includer(file))
            .setOriginDescription(file.toString());
    try {
      // HOCON ends a line, and so a comment, only at a line feed.
      return ConfigFactory.parseString(text.lines().collect(joining("\n")), options)
          .resolve()
          .root();
    } catch (ConfigException e) {
      throw new BadInputException(
          String.valueOf(e.getMessage()).replaceFirst(": (\\d+): ", ":$1: "), e);
    }
  }

  /** A wrong model ends the reading, since it decides which keys exist. */
  private Model model(List<Entry> entries) {
    Optional<Entry> entry = find(entries, Keys.MODEL.name());
    String name = entry.map(found -> found.unwrapped().toString()).orElse(Keys.MODEL.fallback());
    Optional<Model> model = Model.named(name);
    if (model.isEmpty()) {

      problems.add(entry.orElseThrow(), Model.refusal(name));
      problems.throwIfAny();
    }
    return model.orElseThrow();
  }

  private List<Axis> axes(
      List<Entry> entries, Axes reader, Optional<Search> search, Settings fixed) {
    Map<Axis, Entry> axes = new LinkedHashMap<>();
    if (search.isPresent()) {
      axes.put(
          Axes.sobol(search.get().extents(), search.get().count(), Axis.Kind.SEARCH),
          find(entries, SearchBlock.KEY).orElseThrow());
      find(entries, "sample")
          .ifPresent(
              block ->
                  problems.add(block, "sample and search both choose settings; keep one of them"));
    }
    for (Entry entry : find(entries, "grid").map(problems::entries).orElse(List.of())) {
      reader.grid(entry).ifPresent(axis -> axes.put(axis, entry));
    }
    find(entries, "sample")
        .ifPresent(block -> reader.sample(block).ifPresent(axis -> axes.put(axis, block)));
    Map<String, String> owners = new HashMap<>();
    axes.forEach(
        (axis, entry) -> {
          for (Parameter<?> parameter : axis.parameters()) {
            String other = owners.put(parameter.name(), axis.name());
            if (other != null) {
              problems.add(
                  entry,
                  "%s is set by two axes, %s and %s"
                      .formatted(parameter.name(), other, axis.name()));
            } else if (axis.kind() != Axis.Kind.ARMS && fixed.has(parameter)) {
              problems.add(
                  entry, parameter.name() + " is both fixed and swept; remove one of them");
            }
          }
        });
    return List.copyOf(axes.keySet());
  }

  private Map<String, Entry> halvingFields(Entry block, Model model, boolean searches) {
    Map<String, Entry> fields = problems.fields(block, List.of(Goal.KEY, FACTOR.name()));
    Entry objective = fields.get(Goal.KEY);
    if (model.budget().isEmpty()) {
      problems.add(block, "the model " + model.name() + " has no budget for halving to divide");
    }
    if (objective == null && !searches) {
      problems.add(block, "halving needs an objective, such as \"validation_accuracy\"");
    } else if (objective != null && searches) {
      problems.add(objective, "halving ranks by the objective of search; remove this one");
    }
    return fields;
  }

  private Halving halving(Map<String, Entry> fields) {
    return new Halving(
        Optional.ofNullable(fields.get(FACTOR.name()))
            .flatMap(entry -> problems.parse(entry, FACTOR))
            .orElse(FACTOR.fallback()));
  }

  private void checkPoints(Sweep sweep, Keys keys, Values values) {
    if (sweep.size() > Sweep.MOST_POINTS) {
      problems.add(
          file.toString(),
          String.format(
              Locale.ROOT,
              "the sweep has %,.0f points; the limit is %,d",
              sweep.size(),
              Sweep.MOST_POINTS));
      return;
    }
    IntFunction<List<Model.Conflict>> conflicts =
        point -> {
          Settings given = sweep.given(point);
          return sweep.model().conflicts(keys.preset(given).values().with(given));
        };
    // A search passes over values that cannot go together.
    if (sweep.search().isPresent()
        && IntStream.range(0, (int) sweep.size())
            .anyMatch(point -> conflicts.apply(point).isEmpty())) {
      return;
    }
    for (int point = 0; point < sweep.size(); point++) {
      for (Model.Conflict conflict : conflicts.apply(point)) {
        problems.add(
            values.place(conflict.parameter()).orElse(file.toString()), conflict.message());
      }
    }
  }

  private static Optional<Entry> find(List<Entry> entries, String name) {
    return entries.stream().filter(entry -> entry.is(name)).findFirst();
  }
}
