package pcsweep.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import pcsweep.core.model.Model;
import pcsweep.jobs.rigged.RiggedModel;

/**
 * Stored runs are reused by their ids, so a change that moves a score must raise the model's
 * revision.
 */
class PinnedScoresTest {
  private static final String PATCHES = "patch = 4, patches = 500, ";

  @TempDir Path home;

  private record Pin(
      String model, String preset, int revision, String small, String score, double value) {}

  static Stream<Pin> pins() {
    String network = "dataset = toy, hidden = [4], epochs = 1";
    String digits =
        "dataset = mnist-small, train_rows = 100, hidden = [4], epochs = 1, generate_taus = 2, ";
    String hierarchy = PATCHES + "units = 6, top_units = 9, updates = 10, steps = 10, offset = 2";
    return Stream.of(
        new Pin("pcn", "balanced", 1, network, "gen_distance", 6.66777),
        new Pin("pcn", "paper", 1, network, "gen_distance", 2.71689),
        new Pin("pcn", "classifier", 1, network, "gen_distance", 5.83564),
        new Pin("pcn", "toy", 1, network, "gen_distance", 1.34899),
        new Pin("pcn", "benchmark", 1, network, "gen_distance", 7.79768),
        new Pin(
            "pcn",
            "convolutional",
            1,
            digits + "convolutions = [2, 2]",
            "gen_contrast",
            0.00142394),
        new Pin("pcn", "deep", 1, digits + "depth = 3", "gen_contrast", 0.0108536),
        new Pin("pcn", "bidirectional", 1, digits + "batch = 30", "gen_contrast", -0.0173211),
        new Pin(
            "pcn",
            "sampler",
            1,
            digits + "samples_per_class = 2, settle_taus = 1",
            "gen_spread",
            0.202291),
        new Pin(
            "pcn",
            "frontier",
            1,
            digits + "hide = top, settle_taus = 1",
            "completion_error",
            0.0585955),
        new Pin("rao_ballard", "end_stopping", 1, hierarchy, "explained_variance", 0.693047),
        new Pin(
            "image_statistics", "standard", 1, PATCHES + "whitening = zca", "kurtosis", 2.80606),
        new Pin("pca", "standard", 1, PATCHES + "components = 5", "explained_variance", 0.908678),
        new Pin(
            "ppca",
            "standard",
            1,
            PATCHES + "components = 5, iterations = 5",
            "log_likelihood",
            -14.3071),
        new Pin(
            "factor_analysis",
            "standard",
            1,
            PATCHES + "components = 5, iterations = 5",
            "log_likelihood",
            -14.2304),
        new Pin(
            "mixture",
            "standard",
            1,
            PATCHES + "components = 3, iterations = 5",
            "log_likelihood",
            -9.20144),
        new Pin("ica", "standard", 1, PATCHES + "iterations = 3", "kurtosis", 3.05439),
        new Pin(
            "sparse_coding",
            "standard",
            1,
            PATCHES + "bases = 20, updates = 10, steps = 10",
            "kurtosis",
            4.31410),
        new Pin("rao_ballard", "standard", 1, hierarchy, "explained_variance", 0.896518),
        new Pin("rao_ballard", "sparse", 1, hierarchy, "explained_variance", 0.913006));
  }

  @ParameterizedTest
  @MethodSource("pins")
  void aPresetScoresAsItDidAtThisRevision(Pin pin) throws IOException {
    Path out = home.resolve("out");
    String text =
        "model = %s, preset = %s, engine = commons-math, %s"
            .formatted(pin.model, pin.preset, pin.small);
    Reply.of("sweep", "--no-report", Files.writeString(home.resolve("a.conf"), text), "--out", out)
        .ok();

    assertThat(Double.valueOf(DuckDb.query(out, "SELECT " + pin.score + " FROM {runs}").get(0)))
        .as("%s %s", pin.model, pin.preset)
        .isCloseTo(pin.value, withinPercentage(0.01));
  }

  @Test
  void everyPresetIsPinnedAtItsModelsRevision() {
    assertThat(pins().map(pin -> List.of(pin.model, pin.preset, pin.revision)))
        .containsExactlyInAnyOrderElementsOf(
            Model.all().stream()
                .filter(model -> !(model instanceof RiggedModel))
                .flatMap(
                    model ->
                        model.presets().stream()
                            .map(preset -> List.of(model.name(), preset.name(), model.revision())))
                .toList());
  }
}
