package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.BLACKOUT;
import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.CONVOLUTIONS;
import static pcsweep.core.pcn.Parameters.DEPTH;
import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.FLIP;
import static pcsweep.core.pcn.Parameters.HIDDEN;
import static pcsweep.core.pcn.Parameters.HIDE;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.INFERENCE;
import static pcsweep.core.pcn.Parameters.KERNEL;
import static pcsweep.core.pcn.Parameters.LIKELIHOOD;
import static pcsweep.core.pcn.Parameters.NOISE_IN;
import static pcsweep.core.pcn.Parameters.PLASTICITY;
import static pcsweep.core.pcn.Parameters.POOL;
import static pcsweep.core.pcn.Parameters.PREPROCESS;
import static pcsweep.core.pcn.Parameters.RESIDUAL;
import static pcsweep.core.pcn.Parameters.SCALE;
import static pcsweep.core.pcn.Parameters.SHIFT;
import static pcsweep.core.pcn.Parameters.START;
import static pcsweep.core.pcn.Parameters.TAU;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;
import static pcsweep.core.pcn.Parameters.VALIDATION_FRACTION;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Encoding;
import pcsweep.core.data.Preprocess;
import pcsweep.core.data.Scale;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.linalg.grid.Pool;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Model.Conflict;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Hide;
import pcsweep.core.pcn.Parameters.InferenceKind;
import pcsweep.core.pcn.Parameters.Likelihood;
import pcsweep.core.pcn.Parameters.Plasticity;
import pcsweep.core.pcn.Parameters.Start;
import pcsweep.core.pcn.inference.ErrorScale;
import pcsweep.core.pcn.inference.Heat;
import pcsweep.core.pcn.network.Architecture;

/** Refuses settings that cannot learn, and fills in those that the user left out. */
final class Adaptation {

  private static final int MOST_STEPS = 1_000_000;

  /** Released sweep files may ask for this many hidden layers with any hold. */
  private static final int ALWAYS_ACCEPTED_DEPTH = 16;

  private Adaptation() {}

  static List<Conflict> conflicts(Settings settings) {
    List<Conflict> conflicts = new ArrayList<>();
    double hold = settings.get(HOLD);
    if (settings.get(PLASTICITY) == Plasticity.CONTINUOUS && settings.get(BLACKOUT) >= hold) {
      conflicts.add(
          new Conflict(
              BLACKOUT,
              "blackout (%s) must be shorter than hold (%s) under continuous plasticity, or nothing is learned"
                  .formatted(Domain.spell(settings.get(BLACKOUT)), Domain.spell(hold))));
    }
    if (hold / Math.min(settings.get(DT), settings.get(TAU)) > MOST_STEPS) {
      conflicts.add(
          new Conflict(HOLD, "hold must be at most " + MOST_STEPS + " times each of dt and tau"));
    }
    if (settings.get(INFERENCE) == InferenceKind.ERROR_SPACE
        && settings.get(START) != Start.FEEDFORWARD) {
      conflicts.add(
          new Conflict(
              START,
              "inference = error_space starts with no errors, so start must be feedforward"));
    }
    conflicts.addAll(ofLayers(settings));
    conflicts.addAll(ofEnergy(settings));
    if (conflicts.isEmpty() && losesErrors(settings)) {
      conflicts.add(
          new Conflict(
              HOLD,
              "in so brief a hold, the errors of this many layers would be lost to rounding; lengthen hold, use inference = error_space, or set start = feedforward, plasticity = once, top_down = 0, and state_decay and noise_in to generation"));
    }
    return conflicts;
  }

  private static boolean losesErrors(Settings settings) {
    int hidden = Architecture.hiddenSizes(settings).size() + settings.get(CONVOLUTIONS).size();
    return hidden > ALWAYS_ACCEPTED_DEPTH && ErrorScale.isLost(settings, hidden + 1);
  }

  private static List<Conflict> ofLayers(Settings settings) {
    List<Conflict> conflicts = new ArrayList<>();
    List<Long> hidden = settings.get(HIDDEN);
    if (settings.get(DEPTH) > 0 && hidden.size() != 1) {
      conflicts.add(
          new Conflict(
              DEPTH,
              "depth repeats one size, and hidden is "
                  + HIDDEN.spell(hidden)
                  + "; give one size, or set depth = 0"));
    }
    if (settings.get(RESIDUAL) && Set.copyOf(hidden).size() != 1) {
      conflicts.add(
          new Conflict(
              RESIDUAL,
              "residual adds each hidden layer to the next, so hidden needs layers of one size, not "
                  + HIDDEN.spell(hidden)));
    }
    boolean convolves = !settings.get(CONVOLUTIONS).isEmpty();
    if (settings.get(RESIDUAL) && convolves) {
      conflicts.add(
          new Conflict(
              RESIDUAL,
              "residual is scaled for dense layers alone, and cannot go with convolutions"));
    }
    if (convolves && settings.get(KERNEL) % 2 == 0) {
      conflicts.add(
          new Conflict(
              KERNEL, "kernel must be odd, so that it has a center, not " + settings.get(KERNEL)));
    }
    return conflicts;
  }

  private static List<Conflict> ofEnergy(Settings settings) {
    List<Conflict> conflicts = new ArrayList<>();
    boolean topDown = settings.get(TOP_DOWN) > 0;
    if (!topDown && settings.get(BOTTOM_UP) == 0) {
      conflicts.add(
          new Conflict(
              BOTTOM_UP, "bottom_up and top_down cannot both be 0, or there are no connections"));
    }
    InferenceKind kind = settings.get(INFERENCE);
    if ((kind == InferenceKind.ERROR_SPACE || kind == InferenceKind.BACKPROP)
        && (topDown || settings.get(BOTTOM_UP) != 1 || Heat.trainingTemperature(settings) > 0)) {
      conflicts.add(
          new Conflict(
              INFERENCE,
              "inference = %s needs bottom_up = 1, top_down = 0 and no noise in training; use gradient or error_nodes"
                  .formatted(INFERENCE.spell(kind))));
    }
    if (kind == InferenceKind.ERROR_NODES && Heat.trainingTemperature(settings) > 0) {
      conflicts.add(
          new Conflict(
              NOISE_IN,
              "noise in training needs inference = gradient, since states with error nodes do not sample the energy"));
    }
    if (isBernoulli(settings) && settings.get(PREPROCESS) != Preprocess.NONE) {
      conflicts.add(
          new Conflict(
              LIKELIHOOD,
              "likelihood = bernoulli needs inputs from 0 to 1, so preprocess must be none"));
    }
    return conflicts;
  }

  private static boolean isBernoulli(Settings settings) {
    return settings.get(TOP_DOWN) > 0 && settings.get(LIKELIHOOD) == Likelihood.BERNOULLI;
  }

  private static void requireUnitRange(Settings settings, Dataset data) {
    Scale scale = settings.get(SCALE).resolve(data);
    if (scale == Scale.STANDARD
        || !data.isNonNegative()
        || (scale == Scale.NONE && data.largest() > 1)) {
      throw new BadInputException(
          "likelihood = bernoulli needs inputs from 0 to 1, and this data with scale = %s has others; set likelihood = gaussian%s"
              .formatted(SCALE.spell(scale), data.isNonNegative() ? ", or scale = pixels" : ""));
    }
  }

  private static void requireSomethingToHide(Settings settings, Dataset data) {
    Hide part = settings.get(HIDE);
    if (part != Hide.RANDOM && !data.isImages()) {
      throw new BadInputException(
          "hide is %s, which needs images, and the data is a table; set hide = random"
              .formatted(HIDE.spell(part)));
    }
    if (data.kept(settings.get(VALIDATION_FRACTION)) == data.train().size()) {
      throw new BadInputException(
          "hide is scored on validation rows, and there are none; raise validation_fraction");
    }
  }

  /** Refuses what needs images, or larger ones. */
  private static void requireImages(Settings settings, Dataset data) {
    int stages = settings.get(CONVOLUTIONS).size();
    for (Parameter<?> key : List.of(CONVOLUTIONS, SHIFT, FLIP)) {
      if (!data.isImages() && !settings.get(key).equals(key.fallback())) {
        throw new BadInputException(
            "%s is %s, which needs images, and the data is a table; set %1$s = %s, or image_shape if its rows are images"
                .formatted(key.name(), key.spell(settings.get(key)), key.spell(key.fallback())));
      }
    }
    Grid image = Grid.of(data.shape());
    int side = Math.min(image.height(), image.width());

    if (settings.get(SHIFT) >= side) {
      throw new BadInputException(
          "shift must be below %d for images of %d x %d"
              .formatted(side, image.height(), image.width()));
    }
    if (stages > 0 && settings.get(SCALE).resolve(data) == Scale.STANDARD) {
      throw new BadInputException(
          "convolutions cannot take the constant input of scale = standard; set scale = pixels and bias = true");
    }
    if (stages > 0 && settings.get(POOL) != Pool.NONE && side >> stages == 0) {
      throw new BadInputException(
          "%d convolutions would pool images of %d x %d away; use fewer, or pool = none"
              .formatted(stages, image.height(), image.width()));
    }
  }

  static Settings resolve(Preset preset, Settings given, Dataset data) {
    Settings defaults = Defaults.of(preset, data);
    Settings settings = defaults.with(given);
    List<String> conflicts = conflicts(settings).stream().map(Conflict::message).toList();
    if (!conflicts.isEmpty()) {
      throw new BadInputException(conflicts);
    }
    if (settings.get(PREPROCESS) == Preprocess.WHITEN
        && data.features() > Encoding.MOST_WHITENED_FEATURES) {
      throw new BadInputException(
          "whitening is limited to %d features and the data has %d; set preprocess = center"
              .formatted(Encoding.MOST_WHITENED_FEATURES, data.features()));
    }
    requireImages(settings, data);
    if (isBernoulli(settings)) {
      requireUnitRange(settings, data);
    }
    if (settings.get(HIDE) != Hide.NONE) {
      requireSomethingToHide(settings, data);
    }
    int rows = data.kept(settings.get(VALIDATION_FRACTION));
    if (settings.get(BATCH) > Math.max(rows, defaults.get(BATCH))) {
      throw new BadInputException(
          "batch must be at most the %d training rows, not %d".formatted(rows, given.get(BATCH)));
    }
    return settings.with(SCALE, settings.get(SCALE).resolve(data));
  }

  static double updatesPerHold(Settings settings) {
    return settings.get(PLASTICITY) == Plasticity.ONCE
        ? 1
        : Math.max(1, (settings.get(HOLD) - settings.get(BLACKOUT)) / settings.get(DT));
  }
}
