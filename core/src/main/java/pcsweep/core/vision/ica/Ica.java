package pcsweep.core.vision.ica;

import static pcsweep.core.model.Parameter.choice;
import static pcsweep.core.model.Parameter.whole;
import static pcsweep.core.vision.PatchParameters.FILTER;
import static pcsweep.core.vision.PatchParameters.ITERATIONS;
import static pcsweep.core.vision.PatchParameters.PATCH;
import static pcsweep.core.vision.PatchParameters.PATCHES;
import static pcsweep.core.vision.PatchScores.GABOR_CORRELATION;
import static pcsweep.core.vision.PatchScores.GABOR_SHARE;
import static pcsweep.core.vision.PatchScores.GABOR_WIDTH;
import static pcsweep.core.vision.PatchScores.KURTOSIS;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.data.image.ImageStatistics;
import pcsweep.core.data.image.Images;
import pcsweep.core.data.image.Patches;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Column;
import pcsweep.core.model.Divergence;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.core.vision.Algebra;
import pcsweep.core.vision.Assessment;
import pcsweep.core.vision.Causes;
import pcsweep.core.vision.Gaussian;
import pcsweep.core.vision.ImageModel;
import pcsweep.core.vision.LearnedTensors;
import pcsweep.core.vision.LinearCode;
import pcsweep.core.vision.PatchScores;
import pcsweep.core.vision.RunContext;

/** Independent components analysis of patches without their means: u = h B, with no noise. */
public final class Ica extends ImageModel {
  enum Algorithm {
    FASTICA,
    INFOMAX
  }

  static final Parameter<Algorithm> ALGORITHM =
      choice("algorithm", Algorithm.FASTICA, "fixed-point iteration, or the natural gradient");
  static final Parameter<Long> MOST_COMPONENTS =
      whole("components", 1023, 1, 1023, "most sources; there are fewer than a patch has pixels");

  static final Column<Double> ZCA_KURTOSIS =
      Column.real("zca_kurtosis", "kurtosis after ZCA whitening alone").titled("kurtosis of ZCA");
  static final Column<Double> PCA_KURTOSIS =
      Column.real("pca_kurtosis", "kurtosis after PCA whitening alone").titled("kurtosis of PCA");
  static final Column<Double> TURN =
      Column.real("turn", "1 − cos of the largest angle that a filter turned");

  public Ica() {
    super(
        "ica",
        List.of(
            ALGORITHM,
            MOST_COMPONENTS,
            ITERATIONS,
            FastIca.TURN_TOLERANCE,
            FastIca.MOMENTUM,
            Infomax.RATE,
            Infomax.BATCH,
            FILTER,
            PATCH,
            PATCHES),
        PatchScores.outputs(
            List.of(KURTOSIS, GABOR_SHARE, ZCA_KURTOSIS, PCA_KURTOSIS),
            List.of(TURN),
            List.of(GABOR_CORRELATION, GABOR_WIDTH)));
  }

  @Override
  public Settings effective(Settings settings) {
    return settings
        .with(MOST_COMPONENTS, components(settings))
        .without(
            settings.get(ALGORITHM) == Algorithm.FASTICA
                ? List.of(Infomax.RATE, Infomax.BATCH)
                : List.of(FastIca.TURN_TOLERANCE, FastIca.MOMENTUM));
  }

  @Override
  protected Patches.Means means() {
    return Patches.Means.REMOVED;
  }

  @Override
  protected LearnedTensors learn(float[][] train, RunContext run) {
    LinearCode whitening = whitening(train, run);

    Matrix w =
        run.get(ALGORITHM) == Algorithm.FASTICA
            ? FastIca.unmix(whitening.encode(train, run), run)
            : Infomax.unmix(whitening.encode(train, run.count(Infomax.BATCH), run), run);
    double[] variances = Algebra.columnDots(w, w);
    RealMatrix unmixing = Algebra.scaledColumns(w, i -> 1 / Math.sqrt(variances[i])).toRealMatrix();
    DecompositionSolver solver = new LUDecomposition(unmixing).getSolver();
    if (!solver.isNonSingular()) {
      throw new Divergence("the filters became linearly dependent");
    }
    return whitening.mixed(unmixing.transpose(), solver.getInverse(), run.engine()).weights();
  }

  @Override
  protected void assess(
      LearnedTensors weights,
      Images images,
      Patches patches,
      RunContext run,
      Assessment assessment) {
    LinearCode code = LinearCode.of(weights);
    LinearCode pca = whitening(patches.train(), run);
    float[][] sources = code.encode(patches.heldOut(), run).toRows();
    assessment.score(KURTOSIS, ImageStatistics.kurtosis(sources));
    assessment.score(ZCA_KURTOSIS, pca.zeroPhase(run.engine()).kurtosis(patches.heldOut(), run));
    assessment.score(PCA_KURTOSIS, pca.kurtosis(patches.heldOut(), run));
    assessment.showFields("filter", code.filters());
    assessment.show("basis", code.bases());
    assessment.show("synthesis", code.decode(Causes.independent(sources, run.random("synthesis"))));
  }

  @Override
  protected Work work(Settings settings, Patches.Recipe recipe) {
    double sources = components(settings);
    long weights = components(settings) * recipe.pixels();
    double pass =
        settings.get(ENGINE).seconds(sources * sources * (5.0 * recipe.count() + 100 * sources));
    double axes = axesSeconds(settings, recipe);
    return new Work(
        2 * axes + pass * expectedIterations(settings),
        0.3 + 2 * axes + GABOR_SECONDS * weights,
        2 * weights,
        3L * recipe.count() * recipe.pixels());
  }

  /** 1 − cos of the largest angle between two matrices' corresponding columns. */
  static double turn(Matrix a, Matrix b) {
    double[] ab = Algebra.columnDots(a, b);
    double[] aa = Algebra.columnDots(a, a);
    double[] bb = Algebra.columnDots(b, b);
    return IntStream.range(0, ab.length)
        .mapToDouble(i -> 1 - ab[i] / Math.sqrt(aa[i] * bb[i]))
        .reduce(0, Math::max);
  }

  private long components(Settings settings) {
    return Math.min(settings.get(MOST_COMPONENTS), recipe(settings).pixels() - 1L);
  }

  private static LinearCode whitening(float[][] train, RunContext run) {
    return LinearCode.principal(Gaussian.of(train, run), run.count(MOST_COMPONENTS));
  }
}
