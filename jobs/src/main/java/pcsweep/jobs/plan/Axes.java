package pcsweep.jobs.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.math3.random.SobolSequenceGenerator;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.plan.Axis.Level;

/** Reads the blocks {@code grid} and {@code sample}. */
final class Axes {
  private static final String ARM_NAME = "name";
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z][A-Za-z0-9_]*");

  private final Keys keys;
  private final Values values;
  private final Problems problems;

  Axes(Keys keys, Values values, Problems problems) {
    this.keys = keys;
    this.values = values;
    this.problems = problems;
  }

  /** The axis that an entry of {@code grid} describes, unless it has no usable level. */
  Optional<Axis> grid(Entry entry) {
    if (entry.items().isEmpty()) {
      problems.add(entry, "the axis " + entry.key() + " has no values");
      return Optional.empty();
    }
    boolean arms =
        keys.find(entry.key()).isEmpty()
            && entry.value() instanceof ConfigList list
            && list.stream().anyMatch(ConfigObject.class::isInstance);
    Optional<Axis> axis =
        arms
            ? Optional.of(arms(entry))
            : values.parameter(entry, List.of()).map(parameter -> values(entry, parameter));
    return axis.filter(found -> !found.levels().isEmpty());
  }

  Optional<Axis> sample(Entry block) {
    Map<Boolean, List<Entry>> entries =
        problems.entries(block).stream().collect(partitioningBy(entry -> entry.is("count")));
    List<Entry> counts = requireNonNull(entries.get(true));
    List<Entry> ranges = requireNonNull(entries.get(false));
    Optional<Long> count =
        counts.stream().findFirst().flatMap(entry -> problems.parse(entry, Range.COUNT));
    List<Extent> extents = extents(ranges, List.of("count"));
    if (counts.isEmpty() || ranges.isEmpty()) {
      problems.add(block, "sample needs a count and at least one parameter");
    }
    return count
        .filter(any -> !extents.isEmpty())
        .map(size -> sobol(extents, size, Axis.Kind.SAMPLE));
  }

  static Axis sobol(List<Extent> extents, long count, Axis.Kind kind) {
    SobolSequenceGenerator sobol = new SobolSequenceGenerator(extents.size());
    List<Level> levels = new ArrayList<>();
    while (levels.size() < count) {
      levels.add(
          new Level(String.valueOf(levels.size() + 1), Search.at(extents, sobol.nextVector())));
    }
    return new Axis(
        Axis.NUMBERED,
        kind,
        extents.stream().<Parameter<?>>map(Extent::parameter).toList(),
        levels);
  }

  /** Ranges and lists. They go by parameter name, so the order of the lines does not matter. */
  List<Extent> extents(List<Entry> entries, List<String> otherKeys) {
    return entries.stream()
        .flatMap(
            entry -> values.parameter(entry, otherKeys).flatMap(key -> extent(entry, key)).stream())
        .sorted(Comparator.comparing(extent -> extent.parameter().name()))
        .toList();
  }

  private Optional<Extent> extent(Entry entry, Parameter<?> parameter) {
    if (entry.value() instanceof ConfigObject) {
      Optional<Range> range = Range.read(entry, parameter, problems);
      if (range.flatMap(Range::count).isPresent()) {
        problems.add(
            entry, "a sampled range takes no count; the block's own count says how many points");
      }
      return range.map(Extent.class::cast);
    }
    return grid(entry)
        .map(
            axis ->
                new Extent.Listed(parameter, axis.levels().stream().map(Level::settings).toList()));
  }

  private Axis values(Entry entry, Parameter<?> parameter) {
    Stream<Settings> settings =
        entry.value() instanceof ConfigObject
            ? Range.read(entry, parameter, problems).stream()
                .flatMap(range -> range.values(entry, problems).stream())
                .map(value -> Settings.NONE.with(parameter, value))
            : entry.items().stream().map(item -> values.read(item, parameter));
    List<Level> levels =
        settings
            .filter(level -> level.has(parameter))
            .distinct()
            .map(level -> new Level(parameter.spell(level.get(parameter)), level))
            .toList();
    return new Axis(parameter.name(), Axis.Kind.VALUES, List.of(parameter), levels);
  }

  private Axis arms(Entry axis) {
    if (!IDENTIFIER.matcher(axis.key()).matches()) {
      problems.add(
          axis, "an axis of arms needs a name of letters, digits and _, not " + axis.key());
    }
    Map<String, Level> levels = new LinkedHashMap<>();
    for (Entry arm : axis.items()) {
      List<Entry> entries = problems.entries(arm);
      Settings settings =
          values.readAll(entries.stream().filter(e -> !e.is(ARM_NAME)).toList(), List.of(ARM_NAME));
      Optional<String> name =
          entries.stream()
              .filter(e -> e.is(ARM_NAME))
              .map(e -> e.unwrapped().toString())
              .findFirst();
      if (name.isEmpty()) {
        problems.add(arm, "each arm of " + axis.key() + " needs a name");
      } else if (levels.putIfAbsent(name.get(), new Level(name.get(), settings)) != null) {
        problems.add(arm, axis.key() + " has two arms named " + name.get());
      }
    }
    List<Parameter<?>> moved =
        keys.all().stream()
            .filter(key -> levels.values().stream().anyMatch(level -> level.settings().has(key)))
            .toList();
    return new Axis(axis.key(), Axis.Kind.ARMS, moved, List.copyOf(levels.values()));
  }
}
