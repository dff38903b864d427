package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.FEEDBACK;
import static pcsweep.core.pcn.Parameters.GENERATE_TAUS;
import static pcsweep.core.pcn.Parameters.HIDE;
import static pcsweep.core.pcn.Parameters.INFERENCE;
import static pcsweep.core.pcn.Parameters.NOISE;
import static pcsweep.core.pcn.Parameters.PREPROCESS;
import static pcsweep.core.pcn.Parameters.RULE;
import static pcsweep.core.pcn.Parameters.SAMPLES_PER_CLASS;
import static pcsweep.core.pcn.Parameters.SETTLE_TAUS;
import static pcsweep.core.pcn.Parameters.START;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;
import static pcsweep.core.pcn.Parameters.VALIDATION_FRACTION;

import java.util.Set;
import java.util.stream.IntStream;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Preprocess;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Engine;
import pcsweep.core.model.Cost;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Feedback;
import pcsweep.core.pcn.Parameters.Hide;
import pcsweep.core.pcn.Parameters.InferenceKind;
import pcsweep.core.pcn.Parameters.Rule;
import pcsweep.core.pcn.Parameters.Start;
import pcsweep.core.pcn.inference.StepRule;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Connection;
import pcsweep.core.pcn.scoring.Drawing;
import pcsweep.core.pcn.scoring.Occlusion;

/** The cost of a run, from its count of multiply-adds. */
final class Estimate {
  /** ρ of a typical trained network, which sets the number of steps. */
  private static final double RHO = 4;

  /** The fixed cost of a step through one layer, which is all that a tiny network pays. */
  private static final double SECONDS_PER_LAYER_STEP = 1e-6;

  /** The work on single values, for one row. Beside a convolution's few weights it is much. */
  private static final double SECONDS_PER_NODE_STEP = 1e-9;

  private Estimate() {}

  static Cost of(Architecture architecture, Settings settings, Dataset data) {
    int classes = architecture.classes();
    int top = architecture.top();
    double weights =
        architecture.weights().stream().mapToDouble(w -> (double) w.rows() * w.columns()).sum();
    double pass = architecture.connections().stream().mapToDouble(Connection::cost).sum();
    double down = architecture.topDown().all().stream().mapToDouble(Connection::cost).sum();
    // What the clamped input predicts is computed once in a hold, and all else in each step.
    double free =
        pass
            + down
            - architecture.connections().stream().limit(1).mapToDouble(Connection::cost).sum();
    StepRule rule = new StepRule(settings, top);
    boolean movesStates =
        Set.of(InferenceKind.ERROR_NODES, InferenceKind.GRADIENT).contains(settings.get(INFERENCE));
    double steps =
        movesStates
            ? rule.steps(
                Math.sqrt(settings.get(BOTTOM_UP) + settings.get(TOP_DOWN)) * (1 + RHO) - 1, 0)
            : rule.fewest();
    double updates = Adaptation.updatesPerHold(settings);
    double epochs = settings.get(EPOCHS);
    double rows = data.kept(settings.get(VALIDATION_FRACTION));
    double inference =
        switch (settings.get(INFERENCE)) {
          case ERROR_NODES -> 2 * Math.max(1, steps - 2) * free;
          case GRADIENT -> 2 * Math.max(1, steps - 1) * free;
          case ERROR_SPACE -> steps * (free + pass);
          case BACKPROP -> steps * free;
        };
    double perRow = learning(architecture, settings, updates, pass + down) + inference;
    double hidden = IntStream.range(1, top).mapToDouble(architecture::size).sum();
    double layerSteps = epochs * rows / settings.get(BATCH) * steps * top;
    double samples = (double) classes * settings.get(SAMPLES_PER_CLASS);
    double generationSteps = generationSteps(settings);
    double settled =
        (settings.get(NOISE) > 0 ? samples : classes) * generationSteps
            + settlingRows(settings, data) * settings.get(SETTLE_TAUS) * (1 + RHO);

    Engine engine = settings.get(Model.ENGINE);
    double copies = settings.get(FEEDBACK) == Feedback.TIED ? 1 : 2;
    double moments = settings.get(RULE) == Rule.ADAM ? 3 : 1;
    double nodes =
        IntStream.rangeClosed(0, top).mapToDouble(architecture::size).sum()
            * (settings.get(BATCH) + (double) Rows.CHUNK + Math.min(classes, Drawing.ROWS_AT_ONCE));
    double features = data.features();
    // Whitening and the scores of generation each hold some matrices of doubles for a while.
    double doubles =
        (settings.get(PREPROCESS) == Preprocess.WHITEN ? 7 * features * features : 0)
            + 8 * samples * features;
    double chains = settings.get(START) == Start.PERSISTENT ? rows * hidden : 0;
    double bytesEach = engine == Engine.VECTOR ? Float.BYTES : 2 * Double.BYTES;
    return new Cost(
        engine.seconds(2 * (epochs * rows * perRow + rows * pass))
            + layerSteps * SECONDS_PER_LAYER_STEP
            + epochs * rows * steps * hidden * SECONDS_PER_NODE_STEP,
        engine.seconds(4 * settled * (pass + down))
            + generationSteps * top * SECONDS_PER_LAYER_STEP,
        (long)
            (bytesEach * ((2 * copies + moments + 3) * weights + 10 * nodes)
                + Double.BYTES * doubles
                + Float.BYTES * chains),
        (long) (Float.BYTES * copies * weights),
        (long)
            ((engine == Engine.VECTOR ? Float.BYTES : Double.BYTES) * (copies + moments) * weights
                + Float.BYTES * (chains + rows)));
  }

  /** The multiply-adds of a row's predictions and gradients, given those of one pass both ways. */
  private static double learning(
      Architecture architecture, Settings settings, double updates, double passes) {
    if (settings.get(RULE) != Rule.HEBBIAN || architecture.connections().isEmpty()) {
      return 2 * updates * passes;
    }
    Connection first = architecture.connections().get(0);
    return 2 * updates * (passes - first.cost())
        + first.clampedCost(Math.toIntExact(settings.get(BATCH)), updates);
  }

  private static double generationSteps(Settings settings) {
    if (Drawing.passes(settings)) {
      return 1;
    }
    return settings.get(GENERATE_TAUS) * (1 + RHO) * (settings.get(NOISE) > 0 ? RHO : 1);
  }

  /** How many rows are classified or completed by settling. */
  private static double settlingRows(Settings settings, Dataset data) {
    int validation = data.train().size() - data.kept(settings.get(VALIDATION_FRACTION));
    int classified = settings.get(BOTTOM_UP) == 0 ? validation + data.test().size() : 0;
    boolean completes = settings.get(HIDE) != Hide.NONE && settings.get(TOP_DOWN) > 0;
    return classified + (completes ? Math.min(validation, Occlusion.MOST_ROWS) : 0);
  }
}
