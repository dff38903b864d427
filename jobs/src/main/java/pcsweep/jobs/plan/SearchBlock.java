package pcsweep.jobs.plan;

import com.typesafe.config.ConfigException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;

/** Reads the block {@code search}. */
final class SearchBlock {
  static final String KEY = "search";

  private static final Parameter<Long> COUNT = Parameter.whole("count", 1, 1, 100_000, "");
  private static final Parameter<Long> PARALLEL = Parameter.whole("parallel", 4, 1, 10_000, "");
  private static final Parameter<Long> SEED =
      Parameter.whole("search_seed", 0, 0, Long.MAX_VALUE, "");
  private static final String TIME = "time";
  private static final List<String> OWN_KEYS =
      List.of(Goal.KEY, COUNT.name(), TIME, PARALLEL.name(), SEED.name());

  private final Entry block;
  private final Problems problems;
  private final List<Entry> entries;

  SearchBlock(Entry block, Problems problems) {
    this.block = block;
    this.problems = problems;
    entries = problems.entries(block);
  }

  Optional<Entry> objective() {
    return find(Goal.KEY);
  }

  /** Empty if it has a problem that leaves nothing to search. */
  Optional<Search> read(Axes axes, Model model) {
    List<Entry> ranges =
        entries.stream().filter(entry -> OWN_KEYS.stream().noneMatch(entry::is)).toList();
    if (objective().isEmpty() || find(COUNT.name()).isEmpty() || ranges.isEmpty()) {
      problems.add(block, "search needs an objective, a count and at least one parameter");
    }
    List<Extent> extents = axes.extents(ranges, OWN_KEYS);
    for (Extent extent : extents) {
      Parameter<?> key = extent.parameter();
      if (key.equals(Model.SEED) || !model.parameters().contains(key)) {
        problems.add(
            block,
            "%s cannot be searched; as grid.%1$s, each setting is averaged over it"
                .formatted(key.name()));
      }
    }
    Optional<Duration> time = find(TIME).flatMap(this::duration);
    int parallel = value(PARALLEL).orElse(PARALLEL.fallback()).intValue();
    long seed = value(SEED).orElse(SEED.fallback());
    return value(COUNT)
        .filter(any -> !extents.isEmpty())
        .map(count -> new Search(extents, count.intValue(), time, parallel, seed));
  }

  /** HOCON would take a bare number for milliseconds. */
  private Optional<Duration> duration(Entry entry) {
    try {
      Duration time = entry.value().atKey(TIME).getDuration(TIME);
      if (time.compareTo(Duration.ZERO) > 0
          && !NumberUtils.isCreatable(entry.unwrapped().toString())) {
        return Optional.of(time);
      }
    } catch (ConfigException notADuration) {
      // Refused below.
    }
    problems.add(
        entry, "time must be a length of time such as 90s, 30m or 2h, not " + entry.written());
    return Optional.empty();
  }

  private Optional<Long> value(Parameter<Long> key) {
    return find(key.name()).flatMap(entry -> problems.parse(entry, key));
  }

  private Optional<Entry> find(String name) {
    return entries.stream().filter(entry -> entry.is(name)).findFirst();
  }
}
