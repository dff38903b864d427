package pcsweep.core.vision;

import static pcsweep.core.vision.PatchParameters.COMPONENTS;
import static pcsweep.core.vision.PatchParameters.FILTER;
import static pcsweep.core.vision.PatchParameters.ITERATIONS;
import static pcsweep.core.vision.PatchParameters.PATCH;
import static pcsweep.core.vision.PatchParameters.PATCHES;
import static pcsweep.core.vision.PatchParameters.TOLERANCE;
import static pcsweep.core.vision.PatchParameters.UPDATES;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import pcsweep.core.BadInputException;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Data;
import pcsweep.core.data.PrincipalAxes;
import pcsweep.core.data.image.Images;
import pcsweep.core.data.image.Patches;
import pcsweep.core.linalg.Engine;
import pcsweep.core.model.Cost;
import pcsweep.core.model.Divergence;
import pcsweep.core.model.Fit;
import pcsweep.core.model.Model;
import pcsweep.core.model.Model.Conflict;
import pcsweep.core.model.Outputs;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;

/** What the models of patches have in common: all of {@link Model} but learning and assessing. */
public abstract class ImageModel implements Model {
  /** Seconds for a Gabor fit, for each pixel of the field. */
  protected static final double GABOR_SECONDS = 1e-5;

  private static final long USUAL_ITERATIONS = 50;

  /** The needs of a run besides its patches, which this class adds. */
  public record Work(double trainSeconds, double evaluateSeconds, long weights, long scratch) {}

  private final String name;
  private final List<Parameter<?>> parameters;
  private final Outputs outputs;

  protected ImageModel(String name, List<Parameter<?>> own, Outputs outputs) {
    this.name = name;
    this.parameters = Stream.concat(own.stream(), Stream.of(SEED, ENGINE)).toList();
    this.outputs = outputs;
  }

  /**
   * Fits the model to training patches.
   *
   * @throws Divergence if the fit breaks down
   */
  protected abstract LearnedTensors learn(float[][] train, RunContext run);

  protected abstract void assess(
      LearnedTensors weights,
      Images images,
      Patches patches,
      RunContext run,
      Assessment assessment);

  /** Shows again those of the samples of {@link #assess} that are of the {@link #realKinds}. */
  protected void showData(Images images, RunContext run, Assessment assessment) {}

  protected abstract Work work(Settings settings, Patches.Recipe recipe);

  protected Patches.Recipe recipe(Settings settings) {
    int side = Math.toIntExact(settings.get(PATCH));
    return new Patches.Recipe(
        settings.get(FILTER),
        side,
        width(settings),
        means(),
        Math.toIntExact(settings.get(PATCHES)));
  }

  /** Of a patch, in pixels. */
  protected int width(Settings settings) {
    return Math.toIntExact(settings.get(PATCH));
  }

  protected Patches.Means means() {
    return Patches.Means.KEPT;
  }

  /** The conflict, if any, of more components than a patch has room for. */
  protected static List<Conflict> atMost(long components, Settings settings) {
    long side = settings.get(PATCH);
    return settings.get(COMPONENTS) <= components
        ? List.of()
        : List.of(
            new Conflict(
                COMPONENTS,
                "components must be at most %d for patches of %d x %d, not %d"
                    .formatted(components, side, side, settings.get(COMPONENTS))));
  }

  /** How many iterations to plan for: a tolerance usually ends a run well before its limit. */
  protected final long expectedIterations(Settings settings) {
    Settings effective = effective(settings);
    long most = effective.find(ITERATIONS).orElse(0L);
    return effective.find(TOLERANCE).orElse(0.0) > 0 ? Math.min(most, USUAL_ITERATIONS) : most;
  }

  /** A rough time for the covariance of all patches and its eigendecomposition. */
  protected static double axesSeconds(Settings settings, Patches.Recipe recipe) {
    double pixels = recipe.pixels();
    return settings.get(ENGINE).seconds(2 * pixels * pixels * recipe.count())
        + PrincipalAxes.seconds(recipe.pixels());
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public final List<Parameter<?>> parameters() {
    return parameters;
  }

  @Override
  public List<Preset> presets() {
    return List.of(new Preset("standard", Images.PHOTOS, Settings.fallbacks(parameters)));
  }

  @Override
  public final Class<Images> reads() {
    return Images.class;
  }

  @Override
  public final Outputs outputs() {
    return outputs;
  }

  @Override
  public final Optional<Parameter<Long>> budget() {
    return Stream.of(ITERATIONS, UPDATES)
        .flatMap(
            budget ->
                parameters.stream()
                    .filter(own -> own.name().equals(budget.name()))
                    .map(own -> budget.withFallback((Long) own.fallback())))
        .findFirst();
  }

  @Override
  public List<Conflict> conflicts(Settings settings) {
    return List.of();
  }

  @Override
  public final Settings resolve(Preset preset, Settings given, Data data) {
    Settings settings = preset.values().with(given);
    List<Conflict> conflicts = conflicts(settings);
    if (!conflicts.isEmpty()) {
      throw new BadInputException(conflicts.stream().map(Conflict::message).toList());
    }
    Patches.requireRoom(images(data), recipe(settings));
    return settings;
  }

  @Override
  public Settings effective(Settings settings) {
    return settings;
  }

  @Override
  public Settings training(Settings settings) {
    return effective(settings);
  }

  @Override
  public final Cost cost(Settings settings, Data data) {
    Patches.Recipe recipe = recipe(settings);
    Work work = work(settings, recipe);
    long patches = (long) (recipe.count() + recipe.heldOut()) * recipe.pixels();
    long values = patches + images(data).pixels() + work.scratch + 8 * work.weights;
    int valueBytes = settings.get(ENGINE) == Engine.VECTOR ? Float.BYTES : Double.BYTES;
    return new Cost(
        work.trainSeconds, work.evaluateSeconds, values * valueBytes, work.weights * Float.BYTES);
  }

  @Override
  public final Fit train(Settings settings, Data data, Cancellation cancellation) {
    float[][] train = Patches.of(images(data), recipe(settings), cancellation).train();
    RunContext run = new RunContext(settings, cancellation);
    long started = System.nanoTime();
    LearnedTensors weights = LearnedTensors.NONE;
    Status status = Status.OK;
    try {
      weights = learn(train, run);
    } catch (Divergence e) {
      status = new Status.TrainingDiverged("training diverged: " + e.getMessage());
    }
    double seconds = (System.nanoTime() - started) / 1e9;
    return new ImageFit(this, images(data), weights, status, run.epochs(), seconds);
  }

  @Override
  public final Fit restore(Settings settings, Data data, List<Tensor> weights) {
    return new ImageFit(this, images(data), new LearnedTensors(weights), Status.OK, List.of(), 0);
  }

  @Override
  public final Optional<List<Sample>> realSamples(
      Settings settings, Data data, Supplier<List<Tensor>> weights) {
    Assessment assessment = new Assessment(Cancellation.NEVER);
    showData(images(data), new RunContext(settings, Cancellation.NEVER), assessment);
    return Optional.of(assessment.result(List.of(), 0).samples());
  }

  private Images images(Data data) {
    if (data instanceof Images images) {
      return images;
    }
    throw new BadInputException("the model " + name + " needs images, not " + data.describe());
  }
}
