package pcsweep.core.vision.raoballard;

import static pcsweep.core.model.Column.Better.HIGHER;
import static pcsweep.core.model.Parameter.real;
import static pcsweep.core.vision.PatchParameters.BATCH;
import static pcsweep.core.vision.PatchParameters.FILTER;
import static pcsweep.core.vision.PatchParameters.PATCH;
import static pcsweep.core.vision.PatchParameters.PATCHES;
import static pcsweep.core.vision.PatchParameters.PRIOR;
import static pcsweep.core.vision.PatchParameters.STEPS;
import static pcsweep.core.vision.PatchParameters.UPDATES;
import static pcsweep.core.vision.PatchScores.EXPLAINED_VARIANCE;
import static pcsweep.core.vision.PatchScores.GABOR_CORRELATION;
import static pcsweep.core.vision.PatchScores.GABOR_SHARE;
import static pcsweep.core.vision.PatchScores.GABOR_WIDTH;
import static pcsweep.core.vision.PatchScores.TRAIN_ERROR;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.util.FastMath;
import pcsweep.core.data.Data;
import pcsweep.core.data.Rows;
import pcsweep.core.data.image.Image;
import pcsweep.core.data.image.ImageFilter;
import pcsweep.core.data.image.Images;
import pcsweep.core.data.image.Patches;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Column;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Result;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Warning;
import pcsweep.core.vision.Algebra;
import pcsweep.core.vision.Assessment;
import pcsweep.core.vision.Batches;
import pcsweep.core.vision.Chunks;
import pcsweep.core.vision.ImageModel;
import pcsweep.core.vision.LearnedTensors;
import pcsweep.core.vision.PatchScores;
import pcsweep.core.vision.Prior;
import pcsweep.core.vision.RunContext;
import pcsweep.core.vision.analysis.Orientation;

/** Rao and Ballard's predictive coding: two levels of causes, joined by errors and predictions. */
public final class RaoBallard extends ImageModel {
  static final Parameter<Double> INPUT_SCALE =
      real("input_scale", 1, 1e-4, 1e4, "deviation of the filtered images");
  static final Parameter<Double> K2 = real("k2", 1, 0, 1e3, "the first learning rate k₂");
  static final Parameter<Double> K2_DIVISOR =
      real("k2_divisor", 1.015, 1, 10, "divides k₂ after every 40 strips");

  static final Column<Double> FEEDBACK_EFFECT =
      Column.score(
              "feedback_effect",
              HIGHER,
              "share of units that are end-stopped with feedback, less that without; given only if half of the variance is explained")
          .titled("end-stopping from feedback");
  static final Column<Double> END_STOPPED =
      Column.real(
              "end_stopped",
              "share of the central module's error units that answer a short bar more than a long one")
          .titled("share of end-stopped units");
  static final Column<Double> END_STOPPED_WITHOUT_FEEDBACK =
      Column.real(
              "end_stopped_without_feedback",
              "share of end-stopped units with the top-down prediction silenced")
          .titled("share end-stopped without feedback");
  static final Column<Double> PREDICTED_VARIANCE =
      Column.score(
          "predicted_variance",
          HIGHER,
          "share of the lower causes' variance that the upper level predicts");
  static final Column<Double> ORIENTED_SHARE =
      Column.real(
              "oriented_share", "share of the central module's fields that prefer an orientation")
          .titled("share of oriented fields");
  static final Column<List<Double>> TUNING =
      Column.reals("length_tuning", "a unit's error for bars of 1, 2, … pixels");
  static final Column<List<Double>> TUNING_WITHOUT_FEEDBACK =
      Column.reals("length_tuning_without_feedback", "the same without feedback");

  private static final int STRIPS_PER_DIVISION = 40;

  /**
   * Tuning is measured against each unit's own peak, so units that have decayed to almost nothing
   * can show any.
   */
  private static final double LEAST_EXPLAINED = 0.5;

  public RaoBallard() {
    super(
        "rao_ballard",
        List.of(
            INPUT_SCALE,
            PRIOR.withFallback(Prior.GAUSSIAN),
            Hierarchy.ACTIVATION,
            Hierarchy.UNITS,
            Hierarchy.TOP_UNITS,
            Hierarchy.VARIANCE,
            Hierarchy.TOP_VARIANCE,
            Hierarchy.ALPHA,
            Hierarchy.TOP_ALPHA,
            Hierarchy.LAMBDA,
            Hierarchy.K1,
            STEPS.withFallback(100L),
            K2,
            K2_DIVISOR,
            BATCH.withFallback(8L),
            UPDATES.withFallback(1500L),
            LengthTuning.BAR_WIDTH,
            Windows.OFFSET,
            Windows.WINDOW,
            FILTER.withFallback(ImageFilter.DIFFERENCE_OF_GAUSSIANS),
            PATCH.withFallback(16L),
            PATCHES.withFallback(12_000L)),
        PatchScores.outputs(
            List.of(
                FEEDBACK_EFFECT,
                EXPLAINED_VARIANCE,
                END_STOPPED,
                END_STOPPED_WITHOUT_FEEDBACK,
                PREDICTED_VARIANCE,
                ORIENTED_SHARE,
                GABOR_SHARE),
            List.of(TRAIN_ERROR),
            List.of(GABOR_CORRELATION, GABOR_WIDTH, TUNING, TUNING_WITHOUT_FEEDBACK)));
  }

  /**
   * Under a Gaussian prior any rotation of the fields is as good; a sparse one orients them.
   * End-stopping needs an upper level that predicts closely, and bars that it can tell apart.
   */
  @Override
  public List<Preset> presets() {
    Preset standard = super.presets().get(0);
    Settings sparse =
        standard
            .values()
            .with(PRIOR, Prior.CAUCHY)
            .with(Hierarchy.ALPHA, 3)
            .with(STEPS, 30)
            .with(K2, 3)
            .with(K2_DIVISOR, 1.0003)
            .with(BATCH, 40)
            .with(UPDATES, 4000);
    Settings endStopping =
        standard
            .values()
            .with(FILTER, ImageFilter.NONE)
            .with(INPUT_SCALE, 0.5)
            .with(Windows.WINDOW, 3)
            .with(Hierarchy.TOP_VARIANCE, 0.15)
            .with(Hierarchy.TOP_ALPHA, 0.001)
            .with(LengthTuning.BAR_WIDTH, 5);
    return List.of(
        standard,
        new Preset("sparse", standard.dataset(), sparse),
        new Preset("end_stopping", standard.dataset(), endStopping));
  }

  /** The first release did not warn of a network that explains little. */
  @Override
  public Result supplemented(Result stored, Settings settings, Supplier<Data> data) {
    boolean learned = stored.measures().find(EXPLAINED_VARIANCE).orElse(1.0) >= LEAST_EXPLAINED;
    return new Result(
        stored.status(),
        stored.measures(),
        stored.epochs(),
        stored.samples(),
        stored.trainSeconds(),
        learned ? List.of() : List.of(Warning.NOT_LEARNED),
        stored.confusion());
  }

  @Override
  public Settings training(Settings settings) {
    return settings.without(List.of(LengthTuning.BAR_WIDTH));
  }

  @Override
  protected int width(Settings settings) {
    return Windows.width(settings.get(PATCH), settings.get(Windows.OFFSET));
  }

  @Override
  protected LearnedTensors learn(float[][] train, RunContext run) {
    Windows windows = new Windows(run);
    int side = windows.height();
    Hierarchy network = new Hierarchy(Hierarchy.start(side * side, run), run.count(BATCH), run);
    for (Batches batches = new Batches(train, run); batches.hasNext(); ) {
      List<Matrix> input = windows.of(batches.next(run.get(INPUT_SCALE)));
      network.settle(input, Hierarchy.Feedback.ON);
      long divisions = batches.updates() * run.get(BATCH) / STRIPS_PER_DIVISION;
      network.learn(run.get(K2) / FastMath.pow(run.get(K2_DIVISOR), divisions));
      batches.finish(network.squaredImageError(), sumOfSquares(input));
    }
    return network.weights();
  }

  @Override
  protected void assess(
      LearnedTensors weights,
      Images images,
      Patches patches,
      RunContext run,
      Assessment assessment) {
    Windows windows = new Windows(run);
    double explained = scoreErrors(weights, patches.heldOut(), windows, run, assessment);

    LengthTuning with = LengthTuning.of(weights, Hierarchy.Feedback.ON, run);
    LengthTuning without = LengthTuning.of(weights, Hierarchy.Feedback.OFF, run);
    assessment.score(END_STOPPED, with.endStopped());
    assessment.score(END_STOPPED_WITHOUT_FEEDBACK, without.endStopped());
    if (explained >= LEAST_EXPLAINED) {
      assessment.score(FEEDBACK_EFFECT, with.endStopped() - without.endStopped());
    } else {
      assessment.warn(Warning.NOT_LEARNED);
    }

    RealMatrix fields = weights.matrix(Hierarchy.lowerName(Hierarchy.MODULES / 2));
    assessment.score(ORIENTED_SHARE, Orientation.share(fields));
    assessment.showFields(
        "basis",
        fields,
        unit ->
            Measures.of(TUNING, Arrays.stream(with.curve(unit)).boxed().toList())
                .with(
                    TUNING_WITHOUT_FEEDBACK, Arrays.stream(without.curve(unit)).boxed().toList()));
    float[][] topFields = Rows.of(windows.overlay(topPatches(weights, run.engine())));
    for (int unit = 0; unit < topFields.length; unit++) {
      assessment.show(
          "top basis",
          unit,
          new Image(windows.height(), windows.width(), topFields[unit]),
          Measures.NONE);
    }
  }

  @Override
  protected Work work(Settings settings, Patches.Recipe recipe) {
    long pixels = settings.get(PATCH) * settings.get(PATCH);
    long units = settings.get(Hierarchy.UNITS);
    long top = settings.get(Hierarchy.TOP_UNITS);
    long weights = Hierarchy.MODULES * units * (pixels + top);
    double strip = settings.get(ENGINE).seconds(5.0 * weights * settings.get(STEPS));
    return new Work(
        strip * settings.get(BATCH) * settings.get(UPDATES),
        0.1 + strip * recipe.heldOut() + GABOR_SECONDS * units * pixels,
        weights,
        12 * (settings.get(BATCH) + Chunks.SIZE) * (pixels + units + top)
            + 6 * pixels * recipe.pixels());
  }

  /** Returns the explained variance. */
  private static double scoreErrors(
      LearnedTensors weights,
      float[][] heldOut,
      Windows windows,
      RunContext run,
      Assessment assessment) {
    Hierarchy network = new Hierarchy(weights, Chunks.SIZE, run);
    double input = 0;
    double inputErrors = 0;
    double causes = 0;
    double causeErrors = 0;
    for (Matrix strips : Chunks.of(heldOut, new double[heldOut[0].length], run).all()) {
      strips.setScaled(run.get(INPUT_SCALE), strips);
      List<Matrix> seen = windows.of(strips);
      network.settle(seen, Hierarchy.Feedback.ON);
      input += sumOfSquares(seen);
      inputErrors += network.squaredImageError();
      for (int m = 0; m < Hierarchy.MODULES; m++) {
        causes += network.causes(m).sumOfSquares();
        causeErrors += network.errorUnits(m).sumOfSquares();
      }
    }
    double explained = 1 - inputErrors / input;
    assessment.score(EXPLAINED_VARIANCE, explained);
    assessment.score(PREDICTED_VARIANCE, 1 - causeErrors / causes);
    return explained;
  }

  /** U_h U for each module: what each upper unit predicts there while f is linear. */
  private static List<Matrix> topPatches(LearnedTensors weights, Engine engine) {
    return IntStream.range(0, Hierarchy.MODULES)
        .mapToObj(
            m ->
                Algebra.product(
                    engine.copyOf(weights.matrix(Hierarchy.upperName(m))),
                    engine.copyOf(weights.matrix(Hierarchy.lowerName(m)))))
        .toList();
  }

  private static double sumOfSquares(List<Matrix> matrices) {
    return matrices.stream().mapToDouble(Matrix::sumOfSquares).sum();
  }
}
