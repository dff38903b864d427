package pcsweep.core.pcn;

import static pcsweep.core.model.Parameter.choice;
import static pcsweep.core.model.Parameter.flag;
import static pcsweep.core.model.Parameter.real;
import static pcsweep.core.model.Parameter.whole;

import java.util.List;
import pcsweep.core.data.Preprocess;
import pcsweep.core.data.Scale;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.grid.Pool;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Generator;
import pcsweep.core.model.Model;
import pcsweep.core.model.Model.Topic;
import pcsweep.core.model.Parameter;

/** The network's parameters. Their defaults are the preset {@code balanced}. */
public final class Parameters {
  public enum StateDecay {
    ALWAYS,
    GENERATION
  }

  public enum Feedback {
    LEARNED,
    TIED
  }

  public enum Start {
    FEEDFORWARD,
    CARRY,
    ZERO,
    PERSISTENT
  }

  public enum Likelihood {
    GAUSSIAN,
    BERNOULLI
  }

  public enum NoiseIn {
    ALWAYS,
    GENERATION
  }

  public enum GenerationKind {
    PASS,
    SETTLING
  }

  public enum Hide {
    NONE,
    TOP,
    BOTTOM,
    LEFT,
    RIGHT,
    RANDOM
  }

  public enum InferenceKind {
    ERROR_NODES,
    GRADIENT,
    ERROR_SPACE,
    BACKPROP
  }

  public enum Plasticity {
    CONTINUOUS,
    ONCE
  }

  public enum Rule {
    HEBBIAN,
    NORMALIZED,
    ADAM
  }

  public enum Schedule {
    CONSTANT,
    LINEAR
  }

  private static final int MOST_DEPTH = 128;

  public static final Parameter<Double> LAMBDA_X =
      real("lambda_x", 0.001, 0, 100, "how strongly the states are pulled toward zero")
          .titled("state decay λx");
  public static final Parameter<Double> LAMBDA_M =
      real("lambda_m", 8, 0, 1e4, "how strongly the weights are pulled toward zero")
          .titled("weight decay λM");
  public static final Parameter<Double> TAU =
      real(
              "tau",
              0.1,
              1e-4,
              1e3,
              "seconds that states and errors take to respond; larger is slower")
          .titled("state time constant τ");
  public static final Parameter<Double> GAMMA =
      real(
              "gamma",
              150,
              1e-3,
              1e7,
              "seconds that the weights take to respond; 1/γ is a learning rate")
          .titled("weight time constant γ");
  public static final Parameter<Double> NU =
      real("nu", 1, 0.01, 100, "how fast the error nodes leak").titled("error leak ν");
  public static final Parameter<StateDecay> STATE_DECAY =
      choice("state_decay", StateDecay.GENERATION, "whether λx acts always, or only in generation")
          .titled("time of state decay");
  public static final Parameter<List<Long>> HIDDEN =
      new Parameter<>(
              "hidden",
              new Domain.Sizes(MOST_DEPTH, new Domain.Whole(1, 32_768)),
              List.of(600L, 600L),
              "sizes of the hidden layers")
          .titled("hidden layers");
  public static final Parameter<Long> DEPTH =
      whole(
              "depth",
              0,
              0,
              MOST_DEPTH,
              "repeats hidden's one size so many times; 0 takes hidden as it is")
          .formerly(0L);
  public static final Parameter<Boolean> RESIDUAL =
      flag("residual", "skip connections between the hidden layers, scaled as in μPC")
          .formerly(false);
  public static final Parameter<Boolean> BIAS =
      flag("bias", "each prediction adds a learned vector").formerly(false);
  public static final Parameter<List<Long>> CONVOLUTIONS =
      new Parameter<List<Long>>(
              "convolutions",
              new Domain.Sizes(16, new Domain.Whole(1, 1024)),
              List.of(),
              "channels of the convolutional stages below hidden")
          .formerly(List.of());
  public static final Parameter<Long> KERNEL =
      whole("kernel", 3, 1, 15, "side of a convolution's kernel, which is odd").formerly(3L);
  public static final Parameter<Pool> POOL =
      choice("pool", Pool.MAX, "over 2 x 2 pixels, after each convolutional stage")
          .formerly(Pool.MAX);
  public static final Parameter<Double> BOTTOM_UP =
      real("bottom_up", 1, 0, 100, "weight β of predicting each layer from the one below")
          .titled("bottom-up weight β")
          .formerly(1.0);
  public static final Parameter<Double> TOP_DOWN =
      real("top_down", 0, 0, 100, "weight α of predicting each layer from the one above")
          .titled("top-down weight α")
          .formerly(0.0);
  public static final Parameter<Long> STYLE =
      whole(
              "style",
              0,
              0,
              32_768,
              "free nodes beside the class, from which top-down predictions start too")
          .formerly(0L);
  public static final Parameter<Likelihood> LIKELIHOOD =
      choice("likelihood", Likelihood.GAUSSIAN, "of the input, given its top-down prediction")
          .formerly(Likelihood.GAUSSIAN);
  public static final Parameter<Double> NOISE =
      real("noise", 0, 0, 1e3, "temperature T of the noise in the free states")
          .titled("temperature T")
          .formerly(0.0);
  public static final Parameter<NoiseIn> NOISE_IN =
      choice("noise_in", NoiseIn.GENERATION, "when the noise acts").formerly(NoiseIn.GENERATION);
  public static final Parameter<Activation> ACTIVATION =
      choice("activation", Activation.LEAKY_RELU, "σ of the hidden layers; the leak is 0.05");
  public static final Parameter<Activation> INPUT_ACTIVATION =
      choice("input_activation", Activation.LINEAR, "σ of the input layer");
  public static final Parameter<Feedback> FEEDBACK =
      choice("feedback", Feedback.TIED, "W is learned, or tied to the transpose of M");
  public static final Parameter<Double> INIT_SCALE =
      real("init_scale", 1, 1e-3, 100, "weights start at N(0, 1) times this, over √fan-in");
  public static final Parameter<Scale> SCALE =
      choice("scale", Scale.AUTO, "pixels are divided by the largest; other features standardized");
  public static final Parameter<Preprocess> PREPROCESS =
      choice("preprocess", Preprocess.WHITEN, "done to inputs and undone on generated samples")
          .titled("preprocessing");
  public static final Parameter<Double> WHITEN_FLOOR =
      real("whiten_floor", 0.1, 1e-6, 1e6, "added to each eigenvalue in whitening");
  public static final Parameter<Double> TARGET_SCALE =
      real("target_scale", 1, 1e-3, 1e3, "height of the one-hot target");
  public static final Parameter<Long> SHIFT =
      whole("shift", 0, 0, 64, "moves each training image by up to so many pixels").formerly(0L);
  public static final Parameter<Boolean> FLIP =
      flag("flip", "mirrors half of the training images, left to right").formerly(false);
  public static final Parameter<InferenceKind> INFERENCE =
      choice("inference", InferenceKind.ERROR_NODES, "how the errors are found in training")
          .formerly(InferenceKind.ERROR_NODES);
  public static final Parameter<Double> HOLD =
      real("hold", 0.03, 1e-4, 1e3, "seconds that a batch is clamped");
  public static final Parameter<Double> DT =
      real("dt", 0.01, 1e-6, 1e3, "longest time step, in seconds").titled("time step dt");
  public static final Parameter<Start> START =
      choice("start", Start.FEEDFORWARD, "the states at a new batch");
  public static final Parameter<Plasticity> PLASTICITY =
      choice("plasticity", Plasticity.ONCE, "weights move at each step, or once per hold");
  public static final Parameter<Double> BLACKOUT =
      real("blackout", 0, 0, 1e3, "seconds of a hold before continuous learning starts");
  public static final Parameter<Rule> RULE =
      choice(
              "rule",
              Rule.NORMALIZED,
              "how the weights follow the Hebbian term: as it is, with momentum and one gain for each matrix, or by Adam")
          .titled("learning rule");
  public static final Parameter<Schedule> SCHEDULE =
      choice("schedule", Schedule.LINEAR, "1/γ is constant, or falls to zero");
  public static final Parameter<Long> BATCH =
      whole("batch", 128, 1, 65_536, "rows in a batch").titled("batch size");
  public static final Parameter<Long> EPOCHS =
      whole("epochs", 20, 1, 100_000, "passes over the training rows");
  public static final Parameter<Long> HORIZON =
      whole(
              "horizon",
              0,
              0,
              100_000,
              "the epoch at which a linear schedule reaches zero, if that is after the last")
          .formerly(0L);
  public static final Parameter<Boolean> BALANCE_CLASSES =
      flag("balance_classes", "train on every class equally often, however rare").formerly(false);
  public static final Parameter<Double> GENERATION_SCALE =
      real(
              "generation_scale",
              1,
              1e-3,
              1e3,
              "height of the class in generation, over its height in training")
          .formerly(1.0);
  public static final Parameter<Double> GENERATE_TAUS =
      real("generate_taus", 100, 1, 1e5, "length of generation, in units of τ")
          .titled("generation time");
  public static final Parameter<GenerationKind> GENERATION =
      choice(
              "generation",
              GenerationKind.PASS,
              "with top-down connections: one pass down them, or settling")
          .formerly(GenerationKind.PASS);
  public static final Parameter<Double> GENERATION_NOISE =
      real("generation_noise", 1, 0, 1e3, "multiplies the deviation of the noise in generation")
          .formerly(1.0);
  public static final Parameter<Long> SAMPLES_PER_CLASS =
      whole("samples_per_class", 1, 1, Generator.MOST_DRAWS, "above 1, their variety is scored too")
          .formerly(1L);
  public static final Parameter<Hide> HIDE =
      choice("hide", Hide.NONE, "the part of each validation row that the network must complete")
          .titled("hidden part")
          .formerly(Hide.NONE);
  public static final Parameter<Double> HIDE_FRACTION =
      real("hide_fraction", 0.5, 0, 1, "share of a row that is hidden").formerly(0.5);
  public static final Parameter<Double> SETTLE_TAUS =
      real(
              "settle_taus",
              20,
              1,
              1e5,
              "length of classification and completion by settling, in units of τ")
          .formerly(20.0);
  public static final Parameter<Double> VALIDATION_FRACTION =
      real("validation_fraction", 0.1, 0, 0.9, "share of each class held out of training");

  private static final String NETWORK = "The network";
  private static final String DYNAMICS = "Inference";
  private static final String PREPARATION = "Preparing the data";

  /** In the order of the tables' columns, so a title may come twice. */
  static final List<Topic> TOPICS =
      List.of(
          Topic.of("The five axes", LAMBDA_X, LAMBDA_M, TAU, GAMMA, Model.SEED),
          Topic.of(DYNAMICS, NU, STATE_DECAY),
          Topic.of(NETWORK, HIDDEN, DEPTH, RESIDUAL, BIAS, CONVOLUTIONS, KERNEL, POOL),
          Topic.of(
              "Top-down connections and noise",
              BOTTOM_UP,
              TOP_DOWN,
              STYLE,
              LIKELIHOOD,
              NOISE,
              NOISE_IN),
          Topic.of(NETWORK, ACTIVATION, INPUT_ACTIVATION, FEEDBACK, INIT_SCALE),
          Topic.of(PREPARATION, SCALE, PREPROCESS, WHITEN_FLOOR, TARGET_SCALE, SHIFT, FLIP),
          Topic.of(DYNAMICS, INFERENCE, HOLD, DT, START),
          Topic.of(
              "Learning",
              PLASTICITY,
              BLACKOUT,
              RULE,
              SCHEDULE,
              BATCH,
              EPOCHS,
              HORIZON,
              BALANCE_CLASSES),
          Topic.of(
              "Generation and completion",
              GENERATE_TAUS,
              GENERATION_SCALE,
              GENERATION,
              GENERATION_NOISE,
              SAMPLES_PER_CLASS,
              HIDE,
              HIDE_FRACTION,
              SETTLE_TAUS),
          Topic.of(PREPARATION, VALIDATION_FRACTION),
          Topic.of("Arithmetic", Model.ENGINE));

  static final List<Parameter<?>> ALL =
      TOPICS.stream().flatMap(topic -> topic.parameters().stream()).toList();

  private Parameters() {}
}
