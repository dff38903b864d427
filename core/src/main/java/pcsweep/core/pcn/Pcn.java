package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.HIDE;
import static pcsweep.core.pcn.Parameters.HORIZON;
import static pcsweep.core.pcn.Parameters.PREPROCESS;
import static pcsweep.core.pcn.Parameters.SCALE;
import static pcsweep.core.pcn.Parameters.SCHEDULE;
import static pcsweep.core.pcn.Parameters.VALIDATION_FRACTION;
import static pcsweep.core.pcn.Parameters.WHITEN_FLOOR;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import pcsweep.core.BadInputException;
import pcsweep.core.Cancellation;
import pcsweep.core.Pacer;
import pcsweep.core.Tape;
import pcsweep.core.data.Data;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Encoding;
import pcsweep.core.data.Preprocess;
import pcsweep.core.data.Scale;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Column;
import pcsweep.core.model.Cost;
import pcsweep.core.model.ForwardPass;
import pcsweep.core.model.Generator;
import pcsweep.core.model.Model;
import pcsweep.core.model.Model.Conflict;
import pcsweep.core.model.Outputs;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.core.pcn.Parameters.Hide;
import pcsweep.core.pcn.Parameters.Schedule;
import pcsweep.core.pcn.learning.Trainer;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.scoring.Scores;
import pcsweep.core.pcn.scoring.SolutionSpace;
import pcsweep.core.pcn.scoring.Supplement;

/** The predictive coding network as a {@link Model}. */
public final class Pcn implements Model {
  /** Trains a network from a preset, with some of its values changed. */
  public static TrainedNetwork train(Preset preset, Settings changes, Dataset data) {
    Pcn model = new Pcn();
    return model.train(model.resolve(preset, changes, data), data, Cancellation.NEVER);
  }

  @Override
  public TrainedNetwork train(Settings settings, Data data, Cancellation cancellation) {
    return (TrainedNetwork)
        advance(settings, data, Optional.empty(), Pacer.of(cancellation)).fit().orElseThrow();
  }

  @Override
  public Leg advance(Settings settings, Data data, Optional<byte[]> snapshot, Pacer pacer) {
    Dataset set = labelled(data);
    Encoding encoding = encode(settings, set, pacer);
    Network network = Network.random(architecture(settings, set), settings);
    Trainer trainer =
        new Trainer(network, completed(training(settings)), encoding, Grid.of(set.shape()), pacer);
    snapshot.ifPresent(saved -> Tape.restore(saved, trainer::transfer));
    Optional<Trainer.History> history = trainer.train();
    boolean saves =
        history.map(ended -> ended.status() instanceof Status.Ok && pacer.wantsEnd()).orElse(true);
    return new Leg(
        history.map(ended -> new TrainedNetwork(network, settings, set, encoding, ended)),
        saves ? Optional.of(Tape.save(trainer::transfer)) : Optional.empty());
  }

  /** The schedule stays that of the full run, so that this one is its beginning. */
  @Override
  public Settings cutShort(Settings settings, long budget) {
    return settings.with(HORIZON, Trainer.horizon(settings)).with(EPOCHS, budget);
  }

  @Override
  public Optional<Settings> course(Settings settings) {
    long horizon = settings.get(SCHEDULE) == Schedule.LINEAR ? Trainer.horizon(settings) : 0;
    return Optional.of(training(settings).without(List.of(EPOCHS)).with(HORIZON, horizon));
  }

  @Override
  public TrainedNetwork restore(Settings settings, Data data, List<Tensor> weights) {
    Dataset set = labelled(data);
    Network network = StoredNetwork.network(architecture(settings, set), settings, weights);
    Encoding encoding = encode(settings, set, Cancellation.NEVER);
    return new TrainedNetwork(network, settings, set, encoding, Trainer.History.UNKNOWN);
  }

  @Override
  public Optional<Settings> encoding(Settings settings) {
    return Optional.of(
        effective(settings)
            .only(List.of(VALIDATION_FRACTION, SCALE, PREPROCESS, WHITEN_FLOOR, ENGINE)));
  }

  @Override
  public double encodingSeconds(Settings settings, Data data) {
    return Encoding.seconds(labelled(data), recipe(settings));
  }

  @Override
  public Optional<ForwardPass> forwardPass(
      Settings settings,
      List<Long> shape,
      int classes,
      List<Tensor> encoding,
      List<Tensor> weights) {
    return StoredNetwork.forwardPass(settings, shape, classes, encoding, weights);
  }

  @Override
  public Optional<Generator> generator(
      Settings settings,
      List<Long> shape,
      List<String> classes,
      List<Tensor> encoding,
      List<Tensor> weights) {
    Settings all = completed(settings);
    Architecture architecture =
        Architecture.of(all, StoredNetwork.input(all, shape), classes.size());
    return Optional.of(
        new GeneratingNetwork(
            StoredNetwork.network(architecture, all, weights),
            StoredNetwork.encoder(all, Dataset.features(shape), encoding),
            all,
            shape,
            classes));
  }

  @Override
  public String name() {
    return "pcn";
  }

  @Override
  public int revision() {
    return 1;
  }

  /** The first release could validate on copies of training rows. */
  @Override
  public int revision(Settings settings, Data data) {
    return labelled(data).movesCopies(settings.get(VALIDATION_FRACTION)) ? 2 : revision();
  }

  /** The first release left the constant input free in generation. */
  @Override
  public int evaluationRevision(Settings settings) {
    return settings.get(SCALE) == Scale.STANDARD ? 1 : 0;
  }

  @Override
  public List<Parameter<?>> parameters() {
    return Parameters.ALL;
  }

  @Override
  public List<Topic> topics() {
    return Parameters.TOPICS;
  }

  @Override
  public List<Preset> presets() {
    return Presets.ALL;
  }

  @Override
  public Class<Dataset> reads() {
    return Dataset.class;
  }

  @Override
  public Outputs outputs() {
    return Scores.OUTPUTS;
  }

  @Override
  public Optional<Parameter<Long>> budget() {
    return Optional.of(EPOCHS);
  }

  @Override
  public List<Conflict> conflicts(Settings settings) {
    return Adaptation.conflicts(settings);
  }

  @Override
  public Settings resolve(Preset preset, Settings given, Data data) {
    return Adaptation.resolve(preset, given, labelled(data));
  }

  @Override
  public Settings effective(Settings settings) {
    return Influence.effective(settings);
  }

  @Override
  public Settings training(Settings settings) {
    return Influence.training(settings);
  }

  @Override
  public String describe(Settings settings, Data data) {
    Dataset set = labelled(data);
    return String.format(
        Locale.ROOT,
        "%s; scale %s; %,d training rows held out for validation",
        set.describe(),
        SCALE.spell(settings.get(SCALE)),
        set.train().size() - set.kept(settings.get(VALIDATION_FRACTION)));
  }

  /** One training row of each class or, if the data can be plotted, enough to show its clusters. */
  @Override
  public List<Tensor> examples(Data data) {
    Dataset set = labelled(data);
    int each = set.features() <= SolutionSpace.MOST_FEATURES ? 150 : 1;
    List<Tensor> examples = new ArrayList<>();
    int[][] classes = set.train().byClass();
    for (int c = 0; c < classes.length; c++) {
      int[] members = classes[c];
      int count = Math.min(each, members.length);
      for (long i = 0; i < count; i++) {
        float[] row = set.train().row(members[(int) ((2 * i + 1) * members.length / (2L * count))]);
        examples.add(new Tensor(set.labels().get(c), set.shape(), row));
      }
    }
    return examples;
  }

  @Override
  public Optional<List<Sample>> realSamples(
      Settings settings, Data data, Supplier<List<Tensor>> weights) {
    if (completed(settings).get(HIDE) == Hide.NONE || !labelled(data).isImages()) {
      return Optional.of(List.of());
    }
    return Optional.of(weights.get())
        .filter(matrices -> !matrices.isEmpty())
        .map(matrices -> restore(training(settings), data, matrices).completions(settings));
  }

  @Override
  public List<Column<Double>> absentScores(Settings settings, Data data) {
    Dataset set = labelled(data);
    boolean heldOut = set.kept(settings.get(VALIDATION_FRACTION)) < set.train().size();
    return Scores.absent(completed(settings), heldOut, set.features());
  }

  @Override
  public Result supplemented(Result stored, Settings settings, Supplier<Data> data) {
    if (stored.status() instanceof Status.TrainingDiverged) {
      return stored;
    }
    Dataset set = labelled(data.get());
    // The scores need the split and the scaling, but neither whitening nor an engine.
    Encoding scaled = encode(settings.with(PREPROCESS, Preprocess.NONE), set, Cancellation.NEVER);
    return Supplement.of(stored, set.labels(), scaled);
  }

  @Override
  public Cost cost(Settings settings, Data data) {
    Dataset set = labelled(data);
    return Estimate.of(architecture(settings, set), completed(settings), set);
  }

  private static Architecture architecture(Settings settings, Dataset data) {
    return Architecture.of(
        settings, StoredNetwork.input(settings, data.shape()), data.labels().size());
  }

  /**
   * Parameters without effect get their defaults, so that no reader has to know which those are.
   */
  static Settings completed(Settings effective) {
    return Presets.BALANCED.values().with(effective);
  }

  private static Encoding encode(Settings settings, Dataset data, Cancellation cancellation) {
    return Encoding.of(data, recipe(settings), cancellation);
  }

  private static Encoding.Recipe recipe(Settings settings) {
    Preprocess preprocess = settings.get(PREPROCESS);
    return new Encoding.Recipe(
        settings.get(VALIDATION_FRACTION),
        settings.get(SCALE),
        preprocess,
        preprocess == Preprocess.WHITEN ? settings.get(WHITEN_FLOOR) : 0,
        settings.get(ENGINE));
  }

  private static Dataset labelled(Data data) {
    if (data instanceof Dataset set) {
      return set;
    }
    throw new BadInputException("the model pcn needs labelled data, not " + data.describe());
  }
}
