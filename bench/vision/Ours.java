package vision;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.data.image.ImageFilter;
import pcsweep.core.data.image.Images;
import pcsweep.core.data.image.Patches;
import pcsweep.core.data.image.Patches.Means;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Fit;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;

/** Trains our side of the comparison, and leaves patches, weights and times for peer.py. */
public final class Ours {
  private static final Images PHOTOS = Images.photos();
  private static final int PATCHES = 50_000;
  private static final int SEEDS = 3;
  private static final Duration WARM_UP = Duration.ofSeconds(3);

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    var raw = new Patches.Recipe(ImageFilter.NONE, 8, 8, Means.KEPT, PATCHES);
    train(folder, "pca", raw, "components=16");
    train(folder, "ppca", raw, "components=16");
    train(folder, "factor_analysis", raw, "components=16");
    train(folder, "mixture", raw, "components=10");
    var centered = new Patches.Recipe(ImageFilter.NONE, 12, 12, Means.REMOVED, PATCHES);
    train(folder, "ica", centered, "algorithm=fastica");
    var filtered = new Patches.Recipe(ImageFilter.OLSHAUSEN_FIELD, 16, 16, Means.KEPT, PATCHES);
    String lasso = "prior=laplace norms=unit image_variance=1 noise_variance=1 sigma=1 beta=1";
    train(folder, "sparse_coding", filtered, lasso + " rate=2 updates=400 steps=30");
  }

  /** The recipe is the one that the model's own settings give. Untimed fits warm up the JVM. */
  private static void train(Path root, String name, Patches.Recipe recipe, String changes)
      throws IOException {
    Model model = Model.named(name).orElseThrow();
    Settings given = Settings.NONE;
    for (String change : (changes + " patch=" + recipe.height()).split(" ")) {
      String[] sides = change.split("=");
      Parameter<?> parameter =
          model.parameters().stream()
              .filter(p -> p.name().equals(sides[0]))
              .findAny()
              .orElseThrow();
      given = given.with(parameter, sides[1]);
    }
    Settings settings = model.training(model.resolve(model.presets().get(0), given, PHOTOS));
    long warm = System.nanoTime() + WARM_UP.toNanos();
    do {
      model.train(settings, PHOTOS, () -> {});
    } while (System.nanoTime() < warm);

    Path folder = Files.createDirectories(root.resolve(name));
    Patches patches = Patches.of(PHOTOS, recipe, () -> {});
    write(folder.resolve("train"), Rows.toRealMatrix(patches.train()));
    write(folder.resolve("held_out"), Rows.toRealMatrix(patches.heldOut()));
    for (int seed = 0; seed < SEEDS; seed++) {
      time(model, settings.with(Model.SEED, seed), folder.resolve("seed " + seed));
    }
  }

  private static void time(Model model, Settings settings, Path folder) throws IOException {
    var clock = ManagementFactory.getThreadMXBean();
    long started = clock.getCurrentThreadCpuTime();
    Fit fit = model.train(settings, PHOTOS, () -> {});
    double seconds = (clock.getCurrentThreadCpuTime() - started) / 1e9;
    Files.writeString(Files.createDirectories(folder).resolve("seconds"), Double.toString(seconds));
    for (Tensor weights : fit.weights()) {
      write(folder.resolve(weights.name()), weights.toRealMatrix());
    }
  }

  /** The number of columns, then the values, all as big-endian float32. */
  private static void write(Path file, RealMatrix matrix) throws IOException {
    try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeFloat(matrix.getColumnDimension());
      for (float value : Tensor.of("", matrix).values()) {
        out.writeFloat(value);
      }
    }
  }
}
