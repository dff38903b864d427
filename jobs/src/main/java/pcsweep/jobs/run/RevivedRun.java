package pcsweep.jobs.run;

import static pcsweep.jobs.store.table.TableColumns.NAME;
import static pcsweep.jobs.store.table.TableColumns.TRAIN_SECONDS;
import static pcsweep.jobs.store.table.TableColumns.VERSION;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pcsweep.core.BadInputException;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Data;
import pcsweep.core.data.Dataset;
import pcsweep.core.model.Classifier;
import pcsweep.core.model.Fit;
import pcsweep.core.model.ForwardPass;
import pcsweep.core.model.Generator;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.TrainingRange;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.input.schema.ReadSpec;
import pcsweep.jobs.plan.RunIds;
import pcsweep.jobs.store.Readings;
import pcsweep.jobs.store.table.RunRows;
import pcsweep.jobs.store.table.Table;

/**
 * A stored run's trained model, in the driver. The training data is read only for what the folder
 * lacks: a run of the first release has no encoding, and one without weights must be repeated.
 */
public final class RevivedRun {

  private final StoredRun run;
  private final Model model;
  private final Supplier<Source> trainingData;
  private final Sources sources;
  private final Console console;
  private final ReadSpec spec;
  private final List<Tensor> weights;
  private @Nullable List<Tensor> encoding;
  private @Nullable Fit fit;

  /**
   * Finds out how the run's data was read, but trains nothing yet.
   *
   * @throws BadInputException if the run's model does not classify, or its training diverged
   */
  public RevivedRun(StoredRun run, Supplier<Source> trainingData, Console console) {
    this.run = run;
    this.trainingData = trainingData;
    this.console = console;
    model = run.results().model();
    sources = new Sources(console, model.reads());
    if (model.reads() != Dataset.class) {
      throw doesNotClassify();
    }
    if (RunRows.status(run.row()) instanceof Status.TrainingDiverged diverged) {
      throw new BadInputException(
          "run " + run.id() + " has no trained model: " + diverged.message());
    }
    weights =
        run.results().rows(Table.WEIGHTS, Set.of(run.id())).stream()
            .map(row -> row.tensor(NAME))
            .toList();
    spec = Readings.spec(run.results(), run.row()).orElseGet(this::readSpec);
  }

  /** How the training data was read. */
  public ReadSpec spec() {
    return spec;
  }

  /** Empty if the model cannot describe its classifier. */
  public Optional<ForwardPass> forwardPass() {
    return model.forwardPass(
        run.settings(), spec.shape(), spec.classes().size(), encoding(), matrices());
  }

  /** Where the training rows lie, if the model says. */
  public Optional<TrainingRange> range() {
    return Optional.of(encoding())
        .filter(tensors -> !tensors.isEmpty())
        .map(tensors -> TrainingRange.among(tensors, Dataset.features(spec.shape())));
  }

  /** Takes the run's settings, in which those of the evaluation may have been changed. */
  public Generator generator(Settings settings) {
    requireEngine();
    return model
        .generator(settings, spec.shape(), spec.classes(), encoding(), matrices())
        .orElseThrow(
            () ->
                new BadInputException(
                    "the model " + model.name() + " cannot draw, complete or trace"));
  }

  /** Real rows, from the training data. */
  public List<Tensor> examples() {
    return model.examples(data("the folder has no example of the class"));
  }

  /** The model's own classifier, which needs the training data. */
  public Classifier classifier() {
    if (fit() instanceof Classifier classifier) {
      return classifier;
    }
    throw doesNotClassify();
  }

  private List<Tensor> encoding() {
    if (encoding == null) {
      List<Tensor> stored = run.results().encoding(run.row());
      encoding = weights.isEmpty() || stored.isEmpty() ? fit().encoding() : stored;
    }
    return encoding;
  }

  private List<Tensor> matrices() {
    return weights.isEmpty() ? fit().weights() : weights;
  }

  private void requireEngine() {
    Optional<String> obstacle = run.settings().get(Model.ENGINE).obstacle();
    if (obstacle.isPresent()) {
      throw new BadInputException(
          "run " + run.id() + " needs the vector engine: " + obstacle.get());
    }
  }

  private Fit fit() {
    if (fit == null) {
      Data data = data();
      requireEngine();
      fit =
          weights.isEmpty()
              ? repeat(data)
              : model.restore(model.training(run.settings()), data, weights);
    }
    return fit;
  }

  private Fit repeat(Data data) {
    if (!canRetrain(data)) {
      throw new BadInputException(
          "run %s kept no weights, and only pcsweep %s can repeat it"
              .formatted(run.id(), run.row().get(VERSION)));
    }
    console.say(
        "No weights were kept, so the run is repeated: about %s."
            .formatted(Words.duration(run.row().find(TRAIN_SECONDS).orElse(0.0))));
    return model.train(model.training(run.settings()), data, Cancellation.NEVER);
  }

  private ReadSpec readSpec() {
    data();
    return sources.spec(trainingData.get()).orElseThrow();
  }

  private Data data() {
    return data("it lacks stored weights or their encoding");
  }

  /** Takes why the data is needed, to say if it is gone. */
  private Data data(String reason) {
    Source source = trainingData.get();
    Data read = load(source, reason);
    Data data = canRetrain(read) ? read : read.asFirstReleased();
    if (!RunRows.isOn(run.row(), data)) {
      throw new BadInputException(
          "%s is not the data that run %s was trained on; say where that is with --trained-on"
              .formatted(source.dataset(), run.id()));
    }
    return data;
  }

  private Data load(Source source, String reason) {
    try {
      return sources.load(source);
    } catch (BadInputException e) {
      throw new BadInputException(
          "%s\nRun %s needs its training data, since %s. If the data has moved, say where to with --trained-on."
              .formatted(e.getMessage(), run.id(), reason),
          e);
    }
  }

  private boolean canRetrain(Data data) {
    return new RunIds(model).canRetrain(run.id(), run.settings(), data);
  }

  private BadInputException doesNotClassify() {
    return new BadInputException("the model " + model.name() + " does not classify");
  }
}
