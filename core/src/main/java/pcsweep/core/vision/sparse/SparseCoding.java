package pcsweep.core.vision.sparse;

import static pcsweep.core.model.Column.Better.LOWER;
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
import static pcsweep.core.vision.PatchScores.KURTOSIS;
import static pcsweep.core.vision.PatchScores.TRAIN_ERROR;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.data.image.ImageFilter;
import pcsweep.core.data.image.ImageStatistics;
import pcsweep.core.data.image.Images;
import pcsweep.core.data.image.Patches;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Column;
import pcsweep.core.model.Settings;
import pcsweep.core.vision.Assessment;
import pcsweep.core.vision.Causes;
import pcsweep.core.vision.Chunks;
import pcsweep.core.vision.ImageModel;
import pcsweep.core.vision.LearnedTensors;
import pcsweep.core.vision.PatchScores;
import pcsweep.core.vision.RunContext;

/** Olshausen and Field's sparse coding: many independent, rarely active causes, and noise. */
public final class SparseCoding extends ImageModel {
  static final Column<Double> ENERGY =
      Column.score("energy", LOWER, "mean cost of a held-out patch, prior included");
  static final Column<Double> RANDOM_KURTOSIS =
      Column.real("random_kurtosis", "kurtosis with random bases of the same norms")
          .titled("kurtosis of random bases");
  static final Column<Double> RANDOM_EXPLAINED_VARIANCE =
      Column.real(
              "random_explained_variance", "explained variance with random bases of the same norms")
          .titled("variance explained by random bases");

  /** How some bases encode a table of patches. */
  private record Encoded(float[][] codes, double explainedVariance, double energy) {}

  public SparseCoding() {
    super(
        "sparse_coding",
        List.of(
            Dictionary.BASES,
            PRIOR,
            SparseNetwork.BETA,
            SparseNetwork.SIGMA,
            SparseNetwork.NOISE_VARIANCE,
            Dictionary.IMAGE_VARIANCE,
            SparseNetwork.INFERENCE,
            STEPS,
            Dictionary.NORMS,
            Dictionary.LEAST_NORM,
            Dictionary.RATE,
            BATCH,
            UPDATES,
            FILTER.withFallback(ImageFilter.OLSHAUSEN_FIELD),
            PATCH.withFallback(16L),
            PATCHES),
        PatchScores.outputs(
            List.of(
                KURTOSIS,
                GABOR_SHARE,
                EXPLAINED_VARIANCE,
                ENERGY,
                RANDOM_KURTOSIS,
                RANDOM_EXPLAINED_VARIANCE),
            List.of(TRAIN_ERROR),
            List.of(GABOR_CORRELATION, GABOR_WIDTH)));
  }

  @Override
  public Settings effective(Settings settings) {
    return settings.get(Dictionary.NORMS) == Dictionary.Norms.ADAPTED
        ? settings
        : settings.without(List.of(Dictionary.LEAST_NORM));
  }

  @Override
  protected LearnedTensors learn(float[][] train, RunContext run) {
    return LearnedTensors.NONE.with("bases", Dictionary.learn(train, run).toRealMatrix());
  }

  @Override
  protected void assess(
      LearnedTensors weights,
      Images images,
      Patches patches,
      RunContext run,
      Assessment assessment) {
    RealMatrix stored = weights.matrix("bases");
    Matrix bases = run.engine().copyOf(stored);
    Encoded learned = encode(patches.heldOut(), bases, run);
    Encoded random =
        encode(
            patches.heldOut(),
            Dictionary.random(Dictionary.norms(bases), bases.columns(), run),
            run);
    assessment.score(KURTOSIS, ImageStatistics.kurtosis(learned.codes));
    assessment.score(EXPLAINED_VARIANCE, learned.explainedVariance);
    assessment.score(ENERGY, learned.energy);
    assessment.score(RANDOM_KURTOSIS, ImageStatistics.kurtosis(random.codes));
    assessment.score(RANDOM_EXPLAINED_VARIANCE, random.explainedVariance);
    assessment.showFields("basis", stored);
    assessment.show(
        "synthesis", Causes.independent(learned.codes, run.random("synthesis")).multiply(stored));
  }

  @Override
  protected Work work(Settings settings, Patches.Recipe recipe) {
    long bases = settings.get(Dictionary.BASES);
    long batch = settings.get(BATCH);
    long weights = bases * recipe.pixels();
    Engine engine = settings.get(ENGINE);
    double patch = engine.seconds(2.0 * bases * bases * settings.get(STEPS) + 6.0 * weights);
    return new Work(
        settings.get(UPDATES) * (batch * patch + engine.seconds(2.0 * bases * weights)),
        2 * recipe.heldOut() * (patch + 1e-7 * bases) + GABOR_SECONDS * weights,
        weights,
        bases * (2 * bases + 6 * batch + 3L * recipe.heldOut()));
  }

  private static Encoded encode(float[][] rows, Matrix bases, RunContext run) {
    Chunks patches = Chunks.of(rows, new double[bases.columns()], run);
    SparseNetwork network = new SparseNetwork(bases, Chunks.SIZE, run);
    List<Matrix> codes = new ArrayList<>();
    double errors = 0;
    double energy = 0;
    for (Matrix u : patches.all()) {
      u.setScaled(Math.sqrt(run.get(Dictionary.IMAGE_VARIANCE)), u);
      codes.add(network.settle(u).copy());
      errors += network.error().sumOfSquares();
      energy += network.energy();
    }
    return new Encoded(
        new Chunks(codes, rows.length).toRows(),
        1 - errors / patches.sumOfSquares(),
        energy / rows.length);
  }
}
