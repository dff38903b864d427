package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.ACTIVATION;
import static pcsweep.core.pcn.Parameters.BLACKOUT;
import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.CONVOLUTIONS;
import static pcsweep.core.pcn.Parameters.DEPTH;
import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.GENERATE_TAUS;
import static pcsweep.core.pcn.Parameters.GENERATION;
import static pcsweep.core.pcn.Parameters.GENERATION_NOISE;
import static pcsweep.core.pcn.Parameters.GENERATION_SCALE;
import static pcsweep.core.pcn.Parameters.HIDDEN;
import static pcsweep.core.pcn.Parameters.HIDE;
import static pcsweep.core.pcn.Parameters.HIDE_FRACTION;
import static pcsweep.core.pcn.Parameters.HORIZON;
import static pcsweep.core.pcn.Parameters.INFERENCE;
import static pcsweep.core.pcn.Parameters.KERNEL;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.LIKELIHOOD;
import static pcsweep.core.pcn.Parameters.NOISE;
import static pcsweep.core.pcn.Parameters.NOISE_IN;
import static pcsweep.core.pcn.Parameters.PLASTICITY;
import static pcsweep.core.pcn.Parameters.POOL;
import static pcsweep.core.pcn.Parameters.PREPROCESS;
import static pcsweep.core.pcn.Parameters.SAMPLES_PER_CLASS;
import static pcsweep.core.pcn.Parameters.SCHEDULE;
import static pcsweep.core.pcn.Parameters.SETTLE_TAUS;
import static pcsweep.core.pcn.Parameters.START;
import static pcsweep.core.pcn.Parameters.STATE_DECAY;
import static pcsweep.core.pcn.Parameters.STYLE;
import static pcsweep.core.pcn.Parameters.TAU;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;
import static pcsweep.core.pcn.Parameters.WHITEN_FLOOR;

import java.util.ArrayList;
import java.util.List;
import pcsweep.core.data.Preprocess;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.GenerationKind;
import pcsweep.core.pcn.Parameters.Hide;
import pcsweep.core.pcn.Parameters.InferenceKind;
import pcsweep.core.pcn.Parameters.Plasticity;
import pcsweep.core.pcn.Parameters.Schedule;
import pcsweep.core.pcn.inference.Dynamics;
import pcsweep.core.pcn.inference.Heat;
import pcsweep.core.pcn.learning.Trainer;
import pcsweep.core.pcn.network.Architecture;

/** Which parameters have an effect under given settings, and which of those on training. */
final class Influence {
  private static final List<Parameter<?>> OF_EVALUATION =
      List.of(
          GENERATE_TAUS,
          GENERATION_SCALE,
          GENERATION,
          GENERATION_NOISE,
          SAMPLES_PER_CLASS,
          HIDE,
          HIDE_FRACTION,
          SETTLE_TAUS);

  private Influence() {}

  static Settings effective(Settings settings) {
    List<Parameter<?>> idle = new ArrayList<>(List.of(DEPTH));
    addIdleInTraining(settings, idle);
    addIdleInEvaluation(settings, idle);
    Settings rest = settings.without(idle);
    // A list of sizes is slow to parse, and this is asked of every run of a large grid.
    return settings.find(DEPTH).orElse(0L) == 0
        ? rest
        : rest.with(HIDDEN, Architecture.hiddenSizes(settings));
  }

  static Settings training(Settings settings) {
    List<Parameter<?>> later = new ArrayList<>(OF_EVALUATION);
    if (!decaysStatesInTraining(settings)) {
      later.add(LAMBDA_X);
    }
    if (Heat.trainingTemperature(settings) == 0) {
      later.add(NOISE);
    }
    return effective(settings).without(later);
  }

  private static void addIdleInTraining(Settings settings, List<Parameter<?>> idle) {
    if (settings.get(PREPROCESS) != Preprocess.WHITEN) {
      idle.add(WHITEN_FLOOR);
    }
    if (settings.get(PLASTICITY) != Plasticity.CONTINUOUS) {
      idle.add(BLACKOUT);
    }
    if (settings.get(SCHEDULE) == Schedule.CONSTANT
        || Trainer.horizon(settings) == settings.get(EPOCHS)) {
      idle.add(HORIZON);
    }
    if (!hasHiddenLayers(settings)) {
      idle.add(ACTIVATION);
    }
    if (settings.get(CONVOLUTIONS).isEmpty()) {
      idle.addAll(List.of(KERNEL, POOL));
    }
    if (settings.get(INFERENCE) == InferenceKind.BACKPROP) {
      idle.addAll(
          settings.get(PLASTICITY) == Plasticity.ONCE
              ? List.of(TAU, START, DT)
              : List.of(TAU, START));
    }
    if (!decaysStatesInTraining(settings)) {
      idle.add(STATE_DECAY);
    }
    if (settings.get(TOP_DOWN) == 0) {
      idle.addAll(List.of(STYLE, LIKELIHOOD));
    }
    if (Heat.trainingTemperature(settings) == 0) {
      idle.add(NOISE_IN);
    }
  }

  private static void addIdleInEvaluation(Settings settings, List<Parameter<?>> idle) {
    boolean topDown = settings.get(TOP_DOWN) > 0;
    boolean hides = settings.find(HIDE).orElse(Hide.NONE) != Hide.NONE;
    if (!topDown) {
      idle.add(GENERATION);
    } else if (settings.find(GENERATION).orElse(null) == GenerationKind.PASS) {
      idle.addAll(
          decaysStatesInTraining(settings)
              ? List.of(GENERATE_TAUS)
              : List.of(GENERATE_TAUS, LAMBDA_X));
    }
    if (settings.find(NOISE).orElse(0.0) == 0) {
      idle.add(GENERATION_NOISE);
    }
    if (!hides) {
      idle.add(HIDE_FRACTION);
    }
    if (settings.get(BOTTOM_UP) > 0 && !(topDown && hides)) {
      idle.add(SETTLE_TAUS);
    }
  }

  private static boolean hasHiddenLayers(Settings settings) {
    return !settings.get(HIDDEN).isEmpty() || !settings.get(CONVOLUTIONS).isEmpty();
  }

  /**
   * Only hidden layers are free in training, and none under backpropagation. With top-down
   * connections, λx also acts on the style and in completion.
   */
  private static boolean decaysStatesInTraining(Settings settings) {
    return Dynamics.usualStateDecay(settings) > 0
        && (hasHiddenLayers(settings) || settings.get(TOP_DOWN) > 0)
        && settings.get(INFERENCE) != InferenceKind.BACKPROP;
  }
}
