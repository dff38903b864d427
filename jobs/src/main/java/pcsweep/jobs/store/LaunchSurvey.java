package pcsweep.jobs.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.AXES;
import static pcsweep.jobs.store.table.TableColumns.AXIS_PARAMETERS;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.FILE;
import static pcsweep.jobs.store.table.TableColumns.POINT_LEVELS;
import static pcsweep.jobs.store.table.TableColumns.RUNGS_ABOVE;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.SEARCH_ID;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.plan.Axis;
import pcsweep.jobs.plan.Keys;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/** Finds a launch's {@link DesignBasis} from its runs, be they planned or stored. */
final class LaunchSurvey {

  private static final String SEARCH = "the search";
  private static final String NO_SEARCH = "a Sobol sample";
  private static final String REVISION = "the model's revision";
  private static final String EVALUATION = "the revision of its evaluation";

  /** A sample's levels are only numbered, so its first two points stand for its ranges. */
  private static final Set<String> TELLING_POINTS = Set.of("1", "2");

  /** An axis, its place among a point's levels, and the keys that it sets. */
  private record Mover(String name, int place, List<String> keys) {
    boolean moves(Parameter<?> key) {
      return keys.contains(key.name());
    }

    boolean hasArms() {
      return !name.equals(Axis.NUMBERED) && !keys.equals(List.of(name));
    }
  }

  private final Model model;
  private final List<Mover> axes = new ArrayList<>();
  private final DesignBasis basis;

  /**
   * The axes that choose the data, and those that choose the data or the preset, which defaults
   * follow.
   */
  private final List<Mover> ofData;

  private final List<Mover> ofDefaults;
  private final String dataName;
  private final Set<List<String>> seen = new HashSet<>();

  /** Takes a row of {@code sweeps}. */
  private LaunchSurvey(Model model, Row launch) {
    this.model = model;
    List<String> names = launch.get(AXES);
    List<List<String>> keys = launch.get(AXIS_PARAMETERS);
    names.forEach(name -> axes.add(new Mover(name, axes.size(), keys.get(axes.size()))));
    axes.sort(Comparator.comparing(Mover::name));
    basis = new DesignBasis(names);

    Map<Parameter<?>, String> fixed = new Keys(model).fixedIn(launch.get(FILE));
    Predicate<Mover> readsData = axis -> Source.PARAMETERS.stream().anyMatch(axis::moves);
    ofDefaults = axes.stream().filter(readsData.or(axis -> axis.moves(Keys.PRESET))).toList();
    ofData =
        fixed.containsKey(Source.DATASET) ? axes.stream().filter(readsData).toList() : ofDefaults;
    boolean chosen =
        owner(Source.DATASET).isPresent()
            || (!fixed.containsKey(Source.DATASET) && owner(Keys.PRESET).isPresent());
    dataName = chosen ? "the data" : DesignBasis.FIXED_DATA;
    if (!ofDefaults.isEmpty()) {
      // Launches with no such level in common have no resolved value to compare.
      for (Parameter<?> key : new Keys(model).all()) {
        if (owner(key).isEmpty() && !Keys.OF_STORAGE.contains(key)) {
          basis.put(key.name(), List.of(), fixed.getOrDefault(key, "the default"));
        }
      }
    }
  }

  static DesignBasis ofPlan(Plan plan, Row launch) {
    Model model = plan.sweep().model();
    LaunchSurvey survey = new LaunchSurvey(model, launch);
    int revision = 0;
    int evaluation = 0;
    for (Plan.Point point : plan.points()) {
      Run run = point.run();
      revision = Math.max(revision, model.revision(run.settings(), run.data()));
      evaluation = Math.max(evaluation, model.evaluationRevision(run.settings()));
      List<String> levels =
          plan.sweep().levels(point.index()).stream().map(Axis.Level::label).toList();
      if (survey.isNews(levels, 0)) {
        survey.add(levels, run.settings(), run.data().id());
      }
    }
    if (!survey.ofDefaults.isEmpty()) {
      survey.addAsWritten(plan.sweep().axes());
    }
    survey.basis.put(REVISION, List.of(), String.valueOf(revision));
    if (survey.axes.stream().anyMatch(axis -> axis.name.equals(Axis.NUMBERED))) {
      survey.basis.put(SEARCH, List.of(), launch.find(SEARCH_ID).orElse(NO_SEARCH));
    }
    if (evaluation > 0) {
      survey.basis.put(EVALUATION, List.of(), String.valueOf(evaluation));
    }
    return survey.basis;
  }

  /** Of a launch by the first release, which stored no basis. Empty if it stored no run either. */
  static Optional<DesignBasis> ofStored(Results results, Row launch, List<Row> points) {
    Model model = results.model();
    LaunchSurvey survey = new LaunchSurvey(model, launch);
    List<Row> telling = new ArrayList<>();
    for (Row point : points) {
      if (results.runIds().contains(point.get(RUN_ID))
          && survey.isNews(point.get(POINT_LEVELS), point.get(RUNGS_ABOVE))) {
        telling.add(point);
      }
    }
    Map<String, Row> runs =
        results
            .rows(Table.RUNS, telling.stream().map(point -> point.get(RUN_ID)).collect(toSet()))
            .stream()
            .collect(toMap(run -> run.get(RUN_ID), run -> run));
    for (Row point : telling) {
      Row run = requireNonNull(runs.get(point.get(RUN_ID)));
      // A run keeps the values that it was first asked for, also of keys that have no effect.
      Settings settings = model.effective(run.settings(model.parameters()));
      if (point.get(RUNGS_ABOVE) > 0) {
        settings = settings.without(List.of(model.budget().orElseThrow()));
      }
      survey.add(point.get(POINT_LEVELS), settings, run.get(DATA_ID));
    }
    survey.basis.put(REVISION, List.of(), "1");
    survey.basis.put(EVALUATION, List.of(), "0");
    survey.basis.put(SEARCH, List.of(), NO_SEARCH);
    return telling.isEmpty() ? Optional.empty() : Optional.of(survey.basis);
  }

  /**
   * What arms and sampled points set, for launches that share no data on which to compare their
   * runs.
   */
  private void addAsWritten(List<Axis> written) {
    for (Axis axis : written) {
      for (Axis.Level level : axis.levels()) {
        if (axis.kind() == Axis.Kind.ARMS
            || (axis.kind() == Axis.Kind.SAMPLE && TELLING_POINTS.contains(level.label()))) {
          basis.put(
              axis.name() + " = " + level.label(),
              List.of(),
              axis.parameters().stream()
                  .flatMap(
                      key ->
                          level
                              .settings()
                              .find(key)
                              .map(value -> key.name() + " = " + key.spell(value))
                              .stream())
                  .collect(joining(", ", "{", "}")));
        }
      }
    }
  }

  /** Whether a point can tell more than those before it. Most points of a large grid cannot. */
  private boolean isNews(List<String> levels, long rungsAbove) {
    List<String> kind = new ArrayList<>(List.of(String.valueOf(rungsAbove)));
    for (Mover axis : axes) {
      kind.add(ofDefaults.contains(axis) || tells(axis, levels) ? levels.get(axis.place) : "");
    }
    return seen.add(kind);
  }

  private void add(List<String> levels, Settings settings, String dataId) {
    basis.put(dataName, where(ofData.stream(), levels), dataId);
    for (Parameter<?> key : model.parameters()) {
      Optional<Mover> owner = owner(key);
      settings
          .find(key)
          .map(key::spell)
          .ifPresent(
              value -> {
                if (owner.isEmpty()) {
                  basis.put(key.name(), where(ofDefaults.stream(), levels), value);
                }
                // An arm's meaning includes the keys that it leaves alone, which a later one may
                // set.
                for (Mover axis :
                    owner
                        .map(List::of)
                        .orElseGet(() -> axes.stream().filter(Mover::hasArms).toList())) {
                  if (tells(axis, levels)) {
                    basis.put(
                        key.name(),
                        where(Stream.concat(ofDefaults.stream(), Stream.of(axis)), levels),
                        value);
                  }
                }
              });
    }
  }

  /** Whether the level's name could stand for other values in another launch. */
  private static boolean tells(Mover axis, List<String> levels) {
    return axis.hasArms()
        || (axis.name.equals(Axis.NUMBERED) && TELLING_POINTS.contains(levels.get(axis.place)));
  }

  private Optional<Mover> owner(Parameter<?> key) {
    return axes.stream().filter(axis -> axis.moves(key)).findFirst();
  }

  private static List<String> where(Stream<Mover> axes, List<String> levels) {
    return axes.distinct().map(axis -> axis.name + " = " + levels.get(axis.place)).toList();
  }
}
