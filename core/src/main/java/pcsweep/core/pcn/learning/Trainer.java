package pcsweep.core.pcn.learning;

import static pcsweep.core.pcn.Parameters.BATCH;
import static pcsweep.core.pcn.Parameters.EPOCHS;
import static pcsweep.core.pcn.Parameters.HORIZON;
import static pcsweep.core.pcn.Parameters.SCHEDULE;
import static pcsweep.core.pcn.Parameters.START;
import static pcsweep.core.pcn.Parameters.TARGET_SCALE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import pcsweep.core.Pacer;
import pcsweep.core.Tape;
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
  private final long horizon;
  private final Pacer pacer;
  private final List<Turning> turnings;

  /** A row for each epoch that has ended. */
  private List<Measures> finished = new ArrayList<>();

  /** Of the epoch under way: its batches so far, their summed energy, and their time. */
  private int batch;

  private double energy;
  private double seconds;

  public Trainer(Network network, Settings settings, Encoding data, Grid shape, Pacer pacer) {
    this.pacer = pacer;
    this.network = network;
    this.data = data;
    // A default batch is sized for the usual split, and another split may leave fewer rows.
    long rows = Math.min(settings.get(BATCH), data.train().size());
    learner = new Learner(network, settings.with(BATCH, rows), pacer);
    forward =
        network.architecture().predictsUp()
            ? Optional.of(new Readout(network, settings, pacer))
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
    horizon = horizon(settings);
    turnings = network.matrices().stream().map(Turning::new).toList();
  }

  /** The epoch at which a linear schedule reaches zero. */
  public static long horizon(Settings settings) {
    return Math.max(settings.get(EPOCHS), settings.find(HORIZON).orElse(0L));
  }

  /** Goes on from where it stands. Empty if the pacer pauses it. */
  public Optional<History> train() {
    Status status = Status.OK;
    try {
      while (finished.size() < epochs) {
        if (!endEpoch()) {
          return Optional.empty();
        }
      }
    } catch (Divergence e) {
      status =
          new Status.TrainingDiverged(
              "training diverged in epoch " + (finished.size() + 1) + ": " + e.getMessage());
    }
    double total =
        seconds + finished.stream().mapToDouble(epoch -> epoch.get(Scores.SECONDS)).sum();
    return Optional.of(
        new History(
            finished,
            learner.mostSteps(),
            total,
            status,
            turnings.stream().map(Turning::degrees).toList()));
  }

  /** The whole state of the training, between two batches. */
  public void transfer(Tape tape) {
    learner.transfer(tape);
    rowOrder.transfer(tape);
    augmentation.transfer(tape);
    chains.ifPresent(all -> all.transfer(tape));
    finished = tape.pass(finished);
    batch = tape.pass(batch);
    energy = tape.pass(energy);
    seconds = tape.pass(seconds);
  }

  /** Returns false if it was paused first. */
  private boolean endEpoch() {
    int batches = data.train().size() / targets.rows();
    long started = System.nanoTime();
    try {
      while (batch < batches) {
        long done = (long) finished.size() * batches + batch;
        present(falling ? 1 - (double) done / (horizon * batches) : 1);
        if (done + 1 < epochs * batches && pacer.pausesAt((done + 1.0) / (epochs * batches))) {
          return false;
        }
      }
    } finally {
      seconds += (System.nanoTime() - started) / 1e9;
    }
    finished.add(report(energy / batches, seconds));
    batch = 0;
    energy = 0;
    seconds = 0;
    return true;
  }

  /** Holds the next batch. The gain scales 1/γ. */
  private void present(double gain) {
    if (batch == 0) {
      rowOrder.shuffle();
    }
    int[] order = rowOrder.rows();
    int from = batch * targets.rows();
    load(order, from);
    chains.ifPresent(all -> all.resume(order, from));
    energy += learner.present(targets, gain);
    chains.ifPresent(all -> all.keep(order, from));
    batch++;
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
