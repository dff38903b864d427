package pcsweep.core.pcn.learning;

import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.SCHEDULE;
import static pcsweep.core.pcn.Parameters.START;
import static pcsweep.core.pcn.Parameters.TARGET_SCALE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Encoding;
import pcsweep.core.data.Examples;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Divergence;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Status;
import pcsweep.core.pcn.Parameters.Schedule;
import pcsweep.core.pcn.Parameters.Start;
import pcsweep.core.pcn.inference.Chains;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.scoring.Readout;
import pcsweep.core.pcn.scoring.Scores;

/** Epochs of shuffled batches. Rows that do not fill an epoch's last batch wait for the next. */
public final class Trainer {
  /** How training went. */
  public record History(
      List<Measures> epochs, long steps, double seconds, Status status, List<Double> angles) {
    public static final History UNKNOWN = new History(List.of(), 0, 0, Status.OK, List.of());
  }

  private final Network network;
  private final Encoding data;
  private final Learner learner;

  /** Without a feed-forward pass, validating each epoch would cost more than training it. */
  private final Optional<Readout> forward;

  private final Optional<Chains> chains;
  private final RowOrder rowOrder;
  private final Augmentation augmentation;
  private final Matrix targets;
  private final float[] target;
  private final float targetScale;
  private final boolean falling;
  private final long epochs;

  public Trainer(
      Network network, Settings settings, Encoding data, Grid shape, Cancellation cancellation) {
    this.network = network;
    this.data = data;
    // A default batch is sized for the usual split, and another split may leave fewer rows.
    long batch = Math.min(settings.get(BATCH), data.train().size());
    learner = new Learner(network, settings.with(BATCH, batch), cancellation);
    forward =
        network.architecture().predictsUp()
            ? Optional.of(new Readout(network, settings, cancellation))
            : Optional.empty();
    chains =
        settings.get(START) == Start.PERSISTENT
            ? Optional.of(new Chains(learner.layers(), data.train().size()))
            : Optional.empty();
    rowOrder = new RowOrder(data.train().examples(), settings);
    augmentation = new Augmentation(shape, settings);
    target = new float[network.architecture().classes()];
    targets = network.engine().zeros(learner.input().rows(), target.length);
    targetScale = settings.get(TARGET_SCALE).floatValue();
    falling = settings.get(SCHEDULE) == Schedule.LINEAR;
    epochs = settings.get(EPOCHS);
  }

  public History train() {
    List<Turning> turnings = network.matrices().stream().map(Turning::new).toList();
    List<Measures> rows = new ArrayList<>();
    double total = 0;
    Status status = Status.OK;
    for (long epoch = 0; epoch < epochs && status instanceof Status.Ok; epoch++) {
      long started = System.nanoTime();
      try {
        double energy = epoch(epoch);
        double seconds = (System.nanoTime() - started) / 1e9;
        rows.add(report(energy, seconds));
        total += seconds;
      } catch (Divergence e) {
        total += (System.nanoTime() - started) / 1e9;
        status =
            new Status.TrainingDiverged(
                "training diverged in epoch " + (epoch + 1) + ": " + e.getMessage());
      }
    }
    return new History(
        rows, learner.mostSteps(), total, status, turnings.stream().map(Turning::degrees).toList());
  }

  /** Returns the mean energy. */
  private double epoch(long epoch) {
    int[] order = rowOrder.next();
    int batches = order.length / targets.rows();
    double energy = 0;
    for (int batch = 0; batch < batches; batch++) {
      int from = batch * targets.rows();
      load(order, from);
      chains.ifPresent(all -> all.resume(order, from));
      double progress = (double) (epoch * batches + batch) / (epochs * batches);
      energy += learner.present(targets, falling ? 1 - progress : 1);
      chains.ifPresent(all -> all.keep(order, from));
    }
    return energy / batches;
  }

  private void load(int[] order, int from) {
    Examples train = data.train().examples();
    if (augmentation.changesNothing()) {
      data.train().load(learner.input(), order, from);
    } else {
      float[][] images = new float[targets.rows()][];
      Arrays.setAll(images, row -> augmentation.apply(train.row(order[from + row])));
      Rows.load(learner.input(), data.encoder().encode(images), 0);
    }
    for (int row = 0; row < targets.rows(); row++) {
      int example = order[from + row];

      target[train.classes()[example]] = targetScale;
      targets.setRow(row, target);
      target[train.classes()[example]] = 0;
    }
  }

  private Measures report(double energy, double seconds) {
    List<Double> norms = network.matrices().stream().map(m -> Math.sqrt(m.sumOfSquares())).toList();
    if (!norms.stream().allMatch(Double::isFinite)) {
      throw new Divergence("the weights ran away");
    }
    return Measures.of(Scores.ENERGY, energy)
        .with(
            Scores.VALIDATION_ACCURACY,
            forward.map(pass -> pass.confusion(data.validation()).accuracy()).orElse(Double.NaN))
        .with(Scores.WEIGHT_NORMS, norms)
        .with(Scores.SECONDS, seconds);
  }
}
