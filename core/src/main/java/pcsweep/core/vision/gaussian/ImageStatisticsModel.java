package pcsweep.core.vision.gaussian;

import static pcsweep.core.model.Column.Better.HIGHER;
import static pcsweep.core.model.Parameter.choice;
import static pcsweep.core.vision.PatchParameters.FILTER;
import static pcsweep.core.vision.PatchParameters.PATCH;
import static pcsweep.core.vision.PatchParameters.PATCHES;
import static pcsweep.core.vision.PatchScores.KURTOSIS;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.random.RandomGenerator;
import pcsweep.core.data.image.Image;
import pcsweep.core.data.image.ImageStatistics;
import pcsweep.core.data.image.Images;
import pcsweep.core.data.image.Patches;
import pcsweep.core.model.Column;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.core.vision.Assessment;
import pcsweep.core.vision.Gaussian;
import pcsweep.core.vision.ImageModel;
import pcsweep.core.vision.LearnedTensors;
import pcsweep.core.vision.LinearCode;
import pcsweep.core.vision.PatchScores;
import pcsweep.core.vision.RunContext;

/** The statistics of images, and what filtering and whitening leave of them. */
public final class ImageStatisticsModel extends ImageModel {
  enum Whitening {
    NONE,
    PCA,
    ZCA
  }

  static final Parameter<Whitening> WHITENING =
      choice("whitening", Whitening.ZCA, "how the patches are decorrelated");

  static final Column<Double> DECORRELATION =
      Column.score(
          "decorrelation",
          HIGHER,
          "1 less the mean absolute correlation of two held-out responses");
  static final Column<Double> SLOPE =
      Column.real("spectrum_slope", "slope of log power against log frequency, after the filter");
  static final Column<Double> ENTROPY =
      Column.real("entropy", "entropy of the gray levels in 64 bins after the filter, in bits");
  static final Column<String> SOURCE = Column.text("source", "the name of the image");

  private static final int MOST_SHOWN = 6;
  private static final int SHOWN_SIDE = 128;

  public ImageStatisticsModel() {
    super(
        "image_statistics",
        List.of(FILTER, WHITENING, PATCH, PATCHES),
        PatchScores.outputs(
            List.of(KURTOSIS, DECORRELATION, SLOPE, ENTROPY),
            List.of(),
            List.of(SOURCE, SLOPE, ENTROPY)));
  }

  @Override
  protected LearnedTensors learn(float[][] train, RunContext run) {
    Gaussian moments = Gaussian.of(train, run);
    int pixels = moments.mean().length;
    RealMatrix identity = MatrixUtils.createRealIdentityMatrix(pixels);
    LinearCode code =
        switch (run.get(WHITENING)) {
          case NONE -> new LinearCode(moments.mean(), identity, identity);
          case PCA -> LinearCode.principal(moments, pixels);
          case ZCA -> LinearCode.principal(moments, pixels).zeroPhase(run.engine());
        };
    return code.weights();
  }

  @Override
  protected void assess(
      LearnedTensors weights,
      Images images,
      Patches patches,
      RunContext run,
      Assessment assessment) {
    LinearCode code = LinearCode.of(weights);
    float[][] responses = code.encode(patches.heldOut(), run).toRows();
    assessment.score(KURTOSIS, ImageStatistics.kurtosis(responses));
    assessment.score(DECORRELATION, 1 - correlation(Gaussian.of(responses, run).covariance()));
    assessment.show("filter", code.filters());

    Images filtered = images.filtered(run.get(FILTER), run.cancellation());
    assessment.score(SLOPE, mean(filtered, ImageStatistics::spectrumSlope, run));
    assessment.score(ENTROPY, mean(filtered, ImageStatistics::entropy, run));
    showImages(filtered, run.random("synthesis"), assessment);
  }

  @Override
  protected Work work(Settings settings, Patches.Recipe recipe) {
    double axes = axesSeconds(settings, recipe);
    long pixels = recipe.pixels();
    return new Work(axes, axes + 0.2, 2 * pixels * pixels, pixels * recipe.count());
  }

  /** An image can be seen in its phases, and recovered from its amplitudes. */
  @Override
  public List<String> realKinds() {
    return List.of("image", "first order", "second order", "swapped phases");
  }

  @Override
  protected void showData(Images images, RunContext run, Assessment assessment) {
    Images filtered = images.filtered(run.get(FILTER), run.cancellation());
    showImages(filtered, run.random("synthesis"), assessment);
  }

  /** The first images, each also with only its histogram, its spectrum, or its amplitudes left. */
  private static void showImages(Images images, RandomGenerator random, Assessment assessment) {
    List<Image> shown = images.all().stream().limit(MOST_SHOWN).toList();
    int side =
        shown.stream().mapToInt(i -> i.centralSquare(SHOWN_SIDE).width()).min().orElseThrow();
    for (int i = 0; i < shown.size(); i++) {
      Image whole = shown.get(i);
      Image square = whole.centralSquare(side);
      Image next = shown.get((i + 1) % shown.size()).centralSquare(side);
      Measures source = Measures.of(SOURCE, images.names().get(i));
      Measures measures =
          source
              .with(SLOPE, ImageStatistics.spectrumSlope(whole))
              .with(ENTROPY, ImageStatistics.entropy(whole));
      assessment.show("image", i, square, measures);
      assessment.show("first order", i, ImageStatistics.firstOrder(square, random), source);
      assessment.show("second order", i, ImageStatistics.secondOrder(square, random), source);
      assessment.show("swapped phases", i, ImageStatistics.withPhases(square, next), source);
    }
  }

  private static double mean(Images images, ToDoubleFunction<Image> measure, RunContext run) {
    double sum = 0;
    for (Image image : images.all()) {
      run.cancellation().check();
      sum += measure.applyAsDouble(image);
    }
    return sum / images.all().size();
  }

  /** The mean absolute correlation of two different variables. */
  private static double correlation(RealMatrix covariance) {
    int size = covariance.getRowDimension();
    double sum = 0;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        double scale = Math.sqrt(covariance.getEntry(i, i) * covariance.getEntry(j, j));
        sum += Math.abs(covariance.getEntry(i, j)) / scale;
      }
    }
    return sum / (size * (size - 1) / 2.0);
  }
}
