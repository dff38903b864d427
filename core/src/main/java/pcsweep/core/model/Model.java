package pcsweep.core.model;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import pcsweep.core.Cancellation;
import pcsweep.core.Pacer;
import pcsweep.core.data.Data;
import pcsweep.core.linalg.Engine;

/**
 * A family of runs. A run is a pure function of its settings and its data. Implementations are
 * stateless services, listed in {@code META-INF/services}.
 */
public interface Model {
  Parameter<Long> SEED =
      Parameter.whole("seed", 0, 0, Long.MAX_VALUE, "fixes the initial weights and the data order");
  Parameter<Engine> ENGINE =
      Parameter.choice(
          "engine", Engine.VECTOR, "float32 on the Vector API, or float64 on Commons Math alone");

  /** Why settings cannot go together, and the parameter to point at. */
  record Conflict(Parameter<?> parameter, String message) {}

  /**
   * How far a training got before it ended or paused.
   *
   * @param fit empty if it paused
   * @param snapshot all that is needed to go on, if it paused or its end was wanted
   */
  record Leg(Optional<Fit> fit, Optional<byte[]> snapshot) {}

  /** Parameters that govern one thing, and that the manual lists together. */
  record Topic(String title, List<Parameter<?>> parameters) {
    public static Topic of(String title, Parameter<?>... parameters) {
      return new Topic(title, List.of(parameters));
    }
  }

  static List<Model> all() {
    return ServiceLoader.load(Model.class, Model.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .sorted(Comparator.comparing(Model::name))
        .toList();
  }

  /** Letter case and separators do not count. */
  static Optional<Model> named(String name) {
    String folded = Domain.Choice.fold(name);
    return all().stream()
        .filter(model -> Domain.Choice.fold(model.name()).equals(folded))
        .findFirst();
  }

  /** The complaint about a name that no model has. */
  static String refusal(String name) {
    return "model must be one of %s, not %s"
        .formatted(all().stream().map(Model::name).collect(joining(", ")), name);
  }

  String name();

  /** Part of every run id. It rises with each release that changes results beyond rounding. */
  int revision();

  /** The revision of one run, for a change to training that touches only some. */
  default int revision(Settings settings, Data data) {
    return revision();
  }

  /**
   * Rises from 0 with each release that changes how runs with these settings are evaluated, but not
   * how they are trained. It gives those runs new ids, and leaves the ids of all others.
   */
  default int evaluationRevision(Settings settings) {
    return 0;
  }

  /** All parameters, {@link #SEED} and {@link #ENGINE} among them. */
  List<Parameter<?>> parameters();

  /** The same parameters, by what they govern. */
  default List<Topic> topics() {
    return List.of(new Topic("The model", parameters()));
  }

  /** The first is the default. */
  List<Preset> presets();

  /** The kind of data that it learns from. */
  Class<? extends Data> reads();

  Outputs outputs();

  /** The parameter that successive halving rations, if there is one. */
  Optional<Parameter<Long>> budget();

  /** The settings of a run that stops after a part of its {@link #budget}. */
  default Settings cutShort(Settings settings, long budget) {
    return settings.with(budget().orElseThrow(), budget);
  }

  /**
   * Those of a run's settings that decide the course of its training, wherever that ends. A run can
   * go on from the snapshot of another that has the same course and no larger a budget. Empty if
   * the model takes no snapshots.
   */
  default Optional<Settings> course(Settings settings) {
    return Optional.empty();
  }

  /** What is wrong with a value for every parameter, whatever the data. */
  List<Conflict> conflicts(Settings settings);

  /**
   * A value for every parameter: the given one, else the preset's, adapted to the data.
   *
   * @throws pcsweep.core.BadInputException if the given settings do not suit the data
   */
  Settings resolve(Preset preset, Settings given, Data data);

  /** Resolved settings without those that have no effect. These identify a run. */
  Settings effective(Settings settings);

  /** Resolved settings without those that have no effect on training. */
  Settings training(Settings settings);

  /** A phrase that says what the data is, and how resolved settings prepare it. */
  default String describe(Settings settings, Data data) {
    return data.describe();
  }

  /** Real data to show beside the model's samples, under the same labels and in the same units. */
  default List<Tensor> examples(Data data) {
    return List.of();
  }

  /** The kinds of sample that show real data. They are stored only if the data may be shown. */
  default List<String> realKinds() {
    return Sample.OF_COMPLETION;
  }

  /**
   * A stored run's samples of the {@link #realKinds}, made again without training. Empty if that
   * takes weights, and there are none.
   *
   * @param weights to be asked only if they are needed
   */
  default Optional<List<Sample>> realSamples(
      Settings settings, Data data, Supplier<List<Tensor>> weights) {
    return Optional.of(List.of());
  }

  /** The scores that a run with these resolved settings is sure to lack. */
  default List<Column<Double>> absentScores(Settings settings, Data data) {
    return List.of();
  }

  /**
   * The result of a run that the first release stored, with whatever can be added to it without
   * training.
   *
   * @param data to be asked only if it is needed
   */
  default Result supplemented(Result stored, Settings settings, Supplier<Data> data) {
    return stored;
  }

  Cost cost(Settings settings, Data data);

  /**
   * Trains. Divergence is a result, which {@link Fit#evaluate} reports.
   *
   * @param settings as {@link #training} gives them
   */
  Fit train(Settings settings, Data data, Cancellation cancellation);

  /**
   * As {@link #train}, from a snapshot if there is one, and perhaps not to the end. Pauses change
   * no bit of the fit.
   */
  default Leg advance(Settings settings, Data data, Optional<byte[]> snapshot, Pacer pacer) {
    return new Leg(Optional.of(train(settings, data, pacer)), Optional.empty());
  }

  /** The model that had these weights after training with these settings and data. */
  Fit restore(Settings settings, Data data, List<Tensor> weights);

  /**
   * Those of the resolved settings that decide {@link Fit#encoding}. Runs that agree on them and on
   * their data share one stored encoding. Empty if the model has none.
   */
  default Optional<Settings> encoding(Settings settings) {
    return Optional.empty();
  }

  /** A rough time on one core for making that encoding, which its runs pay once between them. */
  default double encodingSeconds(Settings settings, Data data) {
    return 0;
  }

  /**
   * The classifier that a fit's encoding and weights make, without the training data. Empty if the
   * model has none.
   *
   * @throws pcsweep.core.BadInputException if a tensor is missing or has the wrong shape
   */
  default Optional<ForwardPass> forwardPass(
      Settings settings,
      List<Long> shape,
      int classes,
      List<Tensor> encoding,
      List<Tensor> weights) {
    return Optional.empty();
  }

  /**
   * The generator that a fit's encoding and weights make, without the training data. Empty if the
   * model has none.
   *
   * @param settings a run's, in which those that do not affect {@link #training} may have been
   *     changed
   */
  default Optional<Generator> generator(
      Settings settings,
      List<Long> shape,
      List<String> classes,
      List<Tensor> encoding,
      List<Tensor> weights) {
    return Optional.empty();
  }
}
