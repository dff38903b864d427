package pcsweep.core.pcn.network;

import static java.util.Objects.requireNonNull;
import static pcsweep.core.pcn.Parameters.FEEDBACK;
import static pcsweep.core.pcn.Parameters.INIT_SCALE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import pcsweep.core.Seeds;
import pcsweep.core.Tape;
import pcsweep.core.linalg.Engine;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.SpectralNorm;
import pcsweep.core.linalg.TransposedFactor;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.core.pcn.Parameters.Feedback;

/**
 * A matrix M that a connection learns, with the feedback weights W that carry errors back. It has a
 * shape from the start, which is all that planning needs, and values once it is in a {@link
 * Network}.
 */
public final class Weights {
  /** Finds a stored matrix by its name, and checks its shape. */
  public interface Store {
    RealMatrix get(String name, int rows, int columns);
  }

  private record Values(Matrix forward, Matrix mirror, TransposedFactor feedback) {}

  private final String id;
  private final int rows;
  private final int columns;

  /** What the first values are divided by; infinite for a bias, which starts at zero. */
  private final double rootOfFanIn;

  private @Nullable Values values;

  /** Takes the changes while they are put off. */
  private @Nullable Deferral deferral;

  /** Each goes on from its last answer, which is part of a training's state. */
  private final List<SpectralNorm> gauges = new ArrayList<>();

  /**
   * M starts at N(0, 1) times {@code init_scale} over √rows.
   *
   * @param id unique in the network: the matrices are stored as M and W with this after the letter
   */
  public Weights(String id, int rows, int columns) {
    this(id, rows, columns, Math.sqrt(rows));
  }

  private Weights(String id, int rows, int columns, double rootOfFanIn) {
    this.id = id;
    this.rows = rows;
    this.columns = columns;
    this.rootOfFanIn = rootOfFanIn;
  }

  /**
   * For a connection that scales its own prediction: M starts at N(0, 1) times {@code init_scale}.
   */
  static Weights unscaled(String id, int rows, int columns) {
    return new Weights(id, rows, columns, 1);
  }

  /** One row, stored as b, which starts at zero, does not decay and carries no error back. */
  static Weights bias(String id, int size) {
    return new Weights(id, 1, size, Double.POSITIVE_INFINITY);
  }

  public boolean isBias() {
    return Double.isInfinite(rootOfFanIn);
  }

  /** Of M as it is stored. */
  public String name() {
    return (isBias() ? "b" : "M") + id;
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** M. */
  public Matrix forward() {
    return current().forward;
  }

  /** Wᵀ, which has the shape of M and, under tied feedback, is M. */
  public Matrix mirror() {
    return current().mirror;
  }

  public boolean isTied() {
    return requireNonNull(values).forward == values.mirror;
  }

  /** W, to be read before it next changes. */
  public Matrix feedback() {
    return current().feedback.transpose();
  }

  /** out = error · W. */
  public void feedBack(Matrix error, Matrix out) {
    current().feedback.multiply(out, error);
  }

  /** M ← keepForward · M + gain · change, and Wᵀ ← keepMirror · Wᵀ + gain · change. */
  public void blend(double keepForward, double keepMirror, double gain, Matrix change) {
    if (deferral != null) {
      deferral.blend(keepForward, keepMirror, gain, change);
      return;
    }
    forward().setSum(keepForward, forward(), gain, change);
    if (!isTied()) {
      mirror().setSum(keepMirror, mirror(), gain, change);
    }
  }

  /** A new gauge of the larger spectral norm of M and W. */
  public DoubleSupplier spectralNorm() {
    SpectralNorm ofW = new SpectralNorm(requireNonNull(values).feedback);
    gauges.add(ofW);
    if (isTied()) {
      return ofW::estimate;
    }
    SpectralNorm ofM = new SpectralNorm(forward());
    gauges.add(ofM);
    return () -> Math.max(ofM.estimate(), ofW.estimate());
  }

  public void transfer(Tape tape) {
    forward().transfer(tape);
    if (!isTied()) {
      mirror().transfer(tape);
    }
    gauges.forEach(gauge -> gauge.transfer(tape));
  }

  /** Until {@link #catchUp}, the values cannot be read, and {@link #blend} goes to the deferral. */
  void deferTo(Deferral taker) {
    deferral = taker;
  }

  boolean isDeferred() {
    return deferral != null;
  }

  void catchUp() {
    Deferral pending = deferral;
    deferral = null;
    if (pending != null) {
      pending.end();
    }
  }

  private Values current() {
    if (deferral != null) {
      throw new IllegalStateException(name() + " was read while its changes were put off");
    }
    return requireNonNull(values);
  }

  /** Each matrix has its own random stream, so runs with one seed share all that they can. */
  void draw(Settings settings) {
    fill(settings, random(name(), settings), () -> random(feedbackName(), settings));
  }

  void restore(Settings settings, Store store) {
    fill(
        settings,
        store.get(name(), rows, columns),
        () -> store.get(feedbackName(), columns, rows).transpose());
  }

  List<Tensor> tensors() {
    Tensor m = Tensor.of(name(), forward().toRealMatrix());
    return isTied()
        ? List.of(m)
        : List.of(m, Tensor.of(feedbackName(), mirror().transposed().toRealMatrix()));
  }

  private String feedbackName() {
    return "W" + id;
  }

  private void fill(Settings settings, RealMatrix m, Supplier<RealMatrix> learnedMirror) {
    Engine engine = settings.get(Model.ENGINE);
    Matrix forward = engine.copyOf(m);
    Matrix mirror =
        isBias() || settings.get(FEEDBACK) == Feedback.TIED
            ? forward
            : engine.copyOf(learnedMirror.get());
    values = new Values(forward, mirror, new TransposedFactor(mirror));
  }

  private RealMatrix random(String stream, Settings settings) {
    RandomGenerator random = Seeds.stream(settings.get(Model.SEED), stream);
    double spread = settings.get(INIT_SCALE) / rootOfFanIn;
    double[][] entries = new double[rows][columns];
    for (double[] row : entries) {
      Arrays.setAll(row, column -> spread * random.nextGaussian());
    }
    return new Array2DRowRealMatrix(entries, false);
  }
}
