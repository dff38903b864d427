package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.ACTIVATION;
import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.BIAS;
import static pcsweep.core.pcn.Parameters.BLACKOUT;
import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.CONVOLUTIONS;
import static pcsweep.core.pcn.Parameters.DEPTH;
import static pcsweep.core.pcn.Parameters.DT;
import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.FEEDBACK;
import static pcsweep.core.pcn.Parameters.GAMMA;
import static pcsweep.core.pcn.Parameters.GENERATE_TAUS;
import static pcsweep.core.pcn.Parameters.GENERATION_NOISE;
import static pcsweep.core.pcn.Parameters.HIDDEN;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.INFERENCE;
import static pcsweep.core.pcn.Parameters.INIT_SCALE;
import static pcsweep.core.pcn.Parameters.INPUT_ACTIVATION;
import static pcsweep.core.pcn.Parameters.LAMBDA_M;
import static pcsweep.core.pcn.Parameters.LAMBDA_X;
import static pcsweep.core.pcn.Parameters.LIKELIHOOD;
import static pcsweep.core.pcn.Parameters.NOISE;
import static pcsweep.core.pcn.Parameters.NOISE_IN;
import static pcsweep.core.pcn.Parameters.PLASTICITY;
import static pcsweep.core.pcn.Parameters.PREPROCESS;
import static pcsweep.core.pcn.Parameters.RESIDUAL;
import static pcsweep.core.pcn.Parameters.RULE;
import static pcsweep.core.pcn.Parameters.SAMPLES_PER_CLASS;
import static pcsweep.core.pcn.Parameters.SCALE;
import static pcsweep.core.pcn.Parameters.SCHEDULE;
import static pcsweep.core.pcn.Parameters.SHIFT;
import static pcsweep.core.pcn.Parameters.START;
import static pcsweep.core.pcn.Parameters.STATE_DECAY;
import static pcsweep.core.pcn.Parameters.STYLE;
import static pcsweep.core.pcn.Parameters.TARGET_SCALE;
import static pcsweep.core.pcn.Parameters.TAU;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;
import static pcsweep.core.pcn.Parameters.VALIDATION_FRACTION;

import java.util.List;
import pcsweep.core.data.Preprocess;
import pcsweep.core.data.Scale;
import pcsweep.core.linalg.Activation;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Feedback;
import pcsweep.core.pcn.Parameters.InferenceKind;
import pcsweep.core.pcn.Parameters.Likelihood;
import pcsweep.core.pcn.Parameters.NoiseIn;
import pcsweep.core.pcn.Parameters.Plasticity;
import pcsweep.core.pcn.Parameters.Rule;
import pcsweep.core.pcn.Parameters.Schedule;
import pcsweep.core.pcn.Parameters.Start;
import pcsweep.core.pcn.Parameters.StateDecay;

/** The starting points. */
public final class Presets {
  /** Classifies and generates with one network. */
  public static final Preset BALANCED =
      new Preset("balanced", "mnist", Settings.fallbacks(Parameters.ALL));

  /** The network of the paper's Figure 2, trained as its authors trained it. */
  public static final Preset PAPER =
      new Preset(
          "paper",
          "mnist",
          BALANCED
              .values()
              .with(LAMBDA_X, 0.01)
              .with(LAMBDA_M, 0.05)
              .with(TAU, 0.2)
              .with(GAMMA, 0.8)
              .with(ACTIVATION, Activation.TANH)
              .with(INPUT_ACTIVATION, Activation.TANH)
              .with(FEEDBACK, Feedback.LEARNED)
              .with(INIT_SCALE, 0.5)
              .with(PREPROCESS, Preprocess.NONE)
              .with(HOLD, 4)
              .with(DT, 0.05)
              .with(START, Start.CARRY)
              .with(PLASTICITY, Plasticity.CONTINUOUS)
              .with(BLACKOUT, 1)
              .with(RULE, Rule.HEBBIAN)
              .with(SCHEDULE, Schedule.CONSTANT)
              .with(BATCH, 200)
              .with(EPOCHS, 1)
              .with(GENERATE_TAUS, 300));

  /** The paper's 98%: a tanh network that does not generate. */
  public static final Preset CLASSIFIER =
      new Preset(
          "classifier",
          "mnist",
          BALANCED
              .values()
              .with(LAMBDA_M, 0)
              .with(GAMMA, 10)
              .with(ACTIVATION, Activation.TANH)
              .with(INPUT_ACTIVATION, Activation.TANH)
              .with(INIT_SCALE, 1)
              .with(PREPROCESS, Preprocess.CENTER)
              .with(TARGET_SCALE, 10)
              .with(RULE, Rule.ADAM)
              .with(EPOCHS, 10));

  /** The linear network of the paper's Figure 3. */
  public static final Preset TOY =
      new Preset(
          "toy",
          "toy",
          PAPER
              .values()
              .with(LAMBDA_X, 0.05)
              .with(TAU, 0.05)
              .with(GAMMA, 2)
              .with(STATE_DECAY, StateDecay.ALWAYS)
              .with(HIDDEN, List.of())
              .with(ACTIVATION, Activation.LINEAR)
              .with(INPUT_ACTIVATION, Activation.LINEAR)
              .with(SCALE, Scale.NONE)
              .with(HOLD, 2)
              .with(DT, 0.005)
              .with(BATCH, 10)
              .with(EPOCHS, 4)
              .with(VALIDATION_FRACTION, 0));

  /** PCX's benchmark network, trained by descending the energy's gradient. */
  public static final Preset BENCHMARK =
      new Preset(
          "benchmark",
          "mnist",
          BALANCED
              .values()
              .with(LAMBDA_M, 0.25)
              .with(TAU, 1)
              .with(GAMMA, 8)
              .with(HIDDEN, List.of(128, 128, 128))
              .with(BIAS, true)
              .with(ACTIVATION, Activation.GELU)
              .with(PREPROCESS, Preprocess.CENTER)
              .with(INFERENCE, InferenceKind.GRADIENT)
              .with(RULE, Rule.ADAM)
              .with(EPOCHS, 25));

  /** Two convolutional stages and a dense layer. */
  public static final Preset CONVOLUTIONAL =
      new Preset(
          "convolutional",
          "mnist",
          BENCHMARK
              .values()
              .with(LAMBDA_M, 0.05)
              .with(TAU, 10)
              .with(GAMMA, 6)
              .with(HIDDEN, List.of(128))
              .with(CONVOLUTIONS, List.of(16, 32))
              .with(ACTIVATION, Activation.LEAKY_RELU)
              .with(SHIFT, 1)
              .with(BATCH, 40)
              .with(EPOCHS, 10));

  /** 32 residual layers, which all hear of the class in the first step. */
  public static final Preset DEEP =
      new Preset(
          "deep",
          "mnist",
          BENCHMARK
              .values()
              .with(LAMBDA_M, 0.004)
              .with(TAU, 10)
              .with(GAMMA, 0.4)
              .with(HIDDEN, List.of(128))
              .with(DEPTH, 32)
              .with(RESIDUAL, true)
              .with(BIAS, false)
              .with(ACTIVATION, Activation.LEAKY_RELU)
              .with(SHIFT, 1)
              .with(INFERENCE, InferenceKind.ERROR_SPACE)
              .with(HOLD, 0.02)
              .with(EPOCHS, 8));

  /** The network of Oliviers, Tang and Bogacz (2025), which predicts each layer from both sides. */
  public static final Preset BIDIRECTIONAL =
      new Preset(
          "bidirectional",
          "mnist",
          BENCHMARK
              .values()
              .with(GAMMA, 20)
              .with(HIDDEN, List.of(256, 256))
              .with(TOP_DOWN, 1e-4)
              .with(ACTIVATION, Activation.LEAKY_RELU)
              .with(SHIFT, 1)
              .with(HOLD, 0.04)
              .with(EPOCHS, 12));

  /** Monte Carlo predictive coding (Oliviers, Bogacz and Meulemans 2024), given the class. */
  public static final Preset SAMPLER =
      new Preset(
          "sampler",
          "mnist",
          BENCHMARK
              .values()
              .with(LAMBDA_M, 0.15)
              .with(TAU, 0.1)
              .with(GAMMA, 7)
              .with(HIDDEN, List.of(96, 96))
              .with(BOTTOM_UP, 0)
              .with(TOP_DOWN, 1)
              .with(STYLE, 20)
              .with(LIKELIHOOD, Likelihood.BERNOULLI)
              .with(NOISE, 1)
              .with(NOISE_IN, NoiseIn.ALWAYS)
              .with(PREPROCESS, Preprocess.NONE)
              .with(TARGET_SCALE, 10)
              .with(HOLD, 0.1)
              .with(START, Start.PERSISTENT)
              .with(BATCH, 256)
              .with(EPOCHS, 20)
              .with(GENERATION_NOISE, 0.7)
              .with(SAMPLES_PER_CLASS, 100));

  /**
   * The best at classifying and generating at once: bidirectional, larger, and with top-down terms
   * too weak to disturb the states.
   */
  public static final Preset FRONTIER =
      new Preset(
          "frontier",
          "mnist",
          BIDIRECTIONAL
              .values()
              .with(LAMBDA_M, 0.08)
              .with(GAMMA, 10)
              .with(HIDDEN, List.of(512, 256))
              .with(TOP_DOWN, 1e-7)
              .with(ACTIVATION, Activation.GELU)
              .with(HOLD, 0.02)
              .with(EPOCHS, 20));

  static final List<Preset> ALL =
      List.of(
          BALANCED,
          PAPER,
          CLASSIFIER,
          TOY,
          BENCHMARK,
          CONVOLUTIONAL,
          DEEP,
          BIDIRECTIONAL,
          SAMPLER,
          FRONTIER);

  private Presets() {}
}
