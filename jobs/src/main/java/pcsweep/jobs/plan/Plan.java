package pcsweep.jobs.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Data;
import pcsweep.core.model.Cost;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.Sources;

/** The run at each point of a sweep. Points that differ in nothing that matters share a run. */
public record Plan(Sweep sweep, List<Point> points) {
  /** The most memory for one run's weights and states: some 300 million weights. */
  public static final long MOST_RUN_BYTES = 8_000_000_000L;

  /** A point of the grid, numbered as in {@link Sweep#levels}. */
  public record Point(int index, Run run) {}

  /**
   * Reads the data and resolves each point against it.
   *
   * @throws BadInputException if data cannot be read, or settings do not suit it
   */
  public static Plan of(Sweep sweep, Sources sources) {
    return sweep.search().isPresent()
        ? ofStandIns(sweep, sources)
        : of(sweep, IntStream.range(0, (int) sweep.size()), Settings.NONE, sources);
  }

  /**
   * A search passes over values that cannot run, so it is refused only if none of its stand-ins
   * can.
   */
  private static Plan ofStandIns(Sweep sweep, Sources sources) {
    List<Plan> usable = new ArrayList<>();
    for (int number = 1; number <= sweep.search().orElseThrow().count(); number++) {
      ifItCanRun(sweep, number, Settings.NONE, sources).ifPresent(usable::add);
    }
    return usable.isEmpty() ? ofProposal(sweep, 1, Settings.NONE, sources) : joined(usable);
  }

  /**
   * The points of a search's proposal, which counts from 1; empty if its values cannot go together,
   * or do not suit the data.
   */
  public static Optional<Plan> ifItCanRun(
      Sweep sweep, int number, Settings values, Sources sources) {
    // Data that cannot be read is no fault of the values.
    Keys keys = new Keys(sweep.model());
    sweep
        .pointsOf(number)
        .mapToObj(sweep::given)
        .forEach(
            given -> sources.load(origin(given, keys.preset(given), Optional.empty()).source()));
    try {
      return Optional.of(ofProposal(sweep, number, values, sources));
    } catch (BadInputException cannotRun) {
      return Optional.empty();
    }
  }

  private static Plan ofProposal(Sweep sweep, int number, Settings values, Sources sources) {
    return of(sweep, sweep.pointsOf(number), values, sources);
  }

  private static Plan of(Sweep sweep, IntStream indices, Settings proposed, Sources sources) {
    Model model = sweep.model();
    Keys keys = new Keys(model);
    RunIds ids = new RunIds(model);
    Problems problems = new Problems();
    Map<Run.Origin, Run.Origin> origins = new HashMap<>();
    List<Point> points = new ArrayList<>();
    for (int index : indices.toArray()) {
      Settings given = sweep.given(index).with(proposed);
      Preset preset = keys.preset(given);
      Run.Origin origin =
          origins.computeIfAbsent(origin(given, preset, sweep.arm(index)), same -> same);
      Data data = sources.load(origin.source());
      try {
        Settings settings = model.resolve(preset, given.only(model.parameters()), data);
        requireFits(model.cost(settings, data));
        points.add(new Point(index, ids.identify(settings, data, origin)));
      } catch (BadInputException e) {
        problems.add(
            sweep.name() + " on " + origin.source().dataset(), String.valueOf(e.getMessage()));
      }
    }
    problems.throwIfAny();
    return new Plan(sweep, points);
  }

  /** The points of all of them, in the order of the grid. */
  public static Plan joined(List<Plan> plans) {
    return new Plan(
        plans.get(0).sweep,
        plans.stream()
            .flatMap(plan -> plan.points.stream())
            .sorted(Comparator.comparingInt(Point::index))
            .toList());
  }

  /** Its runs as they are on a rung of halving, which has so many rungs above it. */
  public Plan onRung(int rungsAbove) {
    if (rungsAbove == 0) {
      return this;
    }
    Model model = sweep.model();
    Parameter<Long> budget = model.budget().orElseThrow();
    return changed(
        settings ->
            model.cutShort(
                settings, sweep.halving().orElseThrow().budget(settings.get(budget), rungsAbove)));
  }

  /** How many rungs of halving are above the first. */
  public int rungsAbove() {
    if (sweep.halving().isEmpty()) {
      return 0;
    }
    Parameter<Long> budget = sweep.model().budget().orElseThrow();
    long settings =
        sweep
            .search()
            .map(search -> (long) search.count())
            .orElseGet(
                () -> points.stream().map(point -> point.run.settingId()).distinct().count());
    long smallest =
        points.stream().mapToLong(point -> point.run.settings().get(budget)).min().orElseThrow();
    return sweep.halving().get().rungs((int) settings, smallest) - 1;
  }

  /** Each run once, keeping its weights if any of its points asks. */
  public List<Run> runs() {
    Map<String, Run> runs = new LinkedHashMap<>();
    for (Point point : points) {
      runs.merge(
          point.run.id(),
          point.run,
          (first, next) ->
              !first.origin().keepWeights() && next.origin().keepWeights() ? next : first);
    }
    return List.copyOf(runs.values());
  }

  public List<String> presets() {
    return points.stream().map(point -> point.run.origin().preset()).distinct().toList();
  }

  /** The values at a point that are neither the user's nor the preset's, but follow the data. */
  public Settings adapted(Point point) {
    Settings given = sweep.given(point.index);
    Settings asked = new Keys(sweep.model()).preset(given).values().with(given);
    Settings resolved = point.run.settings();
    return resolved.only(
        sweep.model().parameters().stream()
            .filter(key -> !resolved.find(key).equals(asked.find(key)))
            .toList());
  }

  /** The same points with each run's settings changed. */
  private Plan changed(UnaryOperator<Settings> change) {
    RunIds ids = new RunIds(sweep.model());
    return new Plan(
        sweep,
        points.stream()
            .map(
                p ->
                    new Point(
                        p.index,
                        ids.identify(change.apply(p.run.settings()), p.run.data(), p.run.origin())))
            .toList());
  }

  private static Run.Origin origin(Settings given, Preset preset, Optional<String> arm) {
    Settings options = given.only(Source.PARAMETERS);
    return new Run.Origin(
        preset.name(),
        new Source(
            options.has(Source.DATASET) ? options : options.with(Source.DATASET, preset.dataset())),
        arm,
        given.find(Keys.KEEP_WEIGHTS).orElse(false),
        given.find(Keys.KEEP_EXAMPLES));
  }

  private static void requireFits(Cost cost) {
    if (cost.bytes() > MOST_RUN_BYTES) {
      throw new BadInputException(
          "a run would need %s of memory; the limit is %s"
              .formatted(Words.size((double) cost.bytes()), Words.size((double) MOST_RUN_BYTES)));
    }
  }
}
