package pcsweep.core.vision;

import static pcsweep.core.model.Parameter.choice;
import static pcsweep.core.model.Parameter.real;
import static pcsweep.core.model.Parameter.whole;

import pcsweep.core.data.image.ImageFilter;
import pcsweep.core.model.Parameter;

/** The parameters that several models of patches have. */
public final class PatchParameters {
  public static final Parameter<ImageFilter> FILTER =
      choice(
          "filter", ImageFilter.NONE, "what is done to whole images, which then get unit variance");
  public static final Parameter<Long> PATCH =
      whole("patch", 12, 3, 32, "side of a patch, in pixels");
  public static final Parameter<Long> PATCHES =
      whole("patches", 50_000, 100, 5_000_000, "training patches; a quarter as many are held out");
  public static final Parameter<Long> COMPONENTS =
      whole("components", 32, 1, 1024, "number of hidden causes that explain a patch");
  public static final Parameter<Long> ITERATIONS =
      whole("iterations", 200, 1, 100_000, "most passes over the training patches");
  public static final Parameter<Double> TOLERANCE =
      real("tolerance", 1e-4, 0, 1e3, "EM stops at a smaller gain in log-likelihood per patch");
  public static final Parameter<Long> UPDATES =
      whole("updates", 4000, 1, 10_000_000, "batches, each followed by a change of the bases");
  public static final Parameter<Long> BATCH = whole("batch", 100, 1, 65_536, "patches in a batch");
  public static final Parameter<Long> STEPS = whole("steps", 50, 1, 100_000, "steps of inference");
  public static final Parameter<Prior> PRIOR =
      choice("prior", Prior.CAUCHY, "the distribution that each cause is expected to have");

  private PatchParameters() {}
}
