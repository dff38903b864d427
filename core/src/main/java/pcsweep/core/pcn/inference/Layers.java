package pcsweep.core.pcn.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pcsweep.core.Tape;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Trace;
import pcsweep.core.pcn.Settling;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Connection;
import pcsweep.core.pcn.network.Network;

/** The nodes of a whole network for one batch: where they start, and what they tell each other. */
public final class Layers {
  /**
   * One term of the energy, as learning sees it: a connection, and all that it may learn from.
   *
   * @param weight α or β
   */
  public record Term(Connection connection, double weight, Layer source, ErrorNodes target) {}

  private final Network network;
  private final Layer[] layers;
  private final Descent descent;

  /** Whether each layer has the prediction that the layer below makes now. */
  private final boolean[] predicted;

  public Layers(Network network, int rows) {
    this(network, rows, ErrorScale.plain(network.architecture().top()));
  }

  /**
   * For errors that weaken from layer to layer. Only a feed-forward start may then be used.
   *
   * @param scales of each layer
   */
  Layers(Network network, int rows, List<ErrorScale> scales) {
    this.network = network;
    Architecture architecture = network.architecture();
    layers = new Layer[architecture.top() + 1];
    predicted = new boolean[layers.length];
    double unit = 1;
    for (int i = top(); i >= 0; i--) {
      Matrix zeros = network.engine().zeros(rows, architecture.size(i));
      unit *= scales.get(i).ratio();
      layers[i] = new Layer(zeros, architecture.sigma(i), unit, scales.get(i));
    }
    descent = new Descent(architecture.topDown(), layers);
  }

  /** L. */
  public int top() {
    return layers.length - 1;
  }

  public Layer get(int i) {
    return layers[i];
  }

  /**
   * Every connection with the nodes at its two ends, in the order of {@link Architecture#weights}.
   */
  public List<Term> terms() {
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < predictedFromBelow(); i++) {
      terms.add(new Term(connection(i), bottomUp(), layers[i], layers[i + 1]));
    }
    terms.addAll(descent.terms());
    return terms;
  }

  /** The top-down half. */
  Descent descent() {
    return descent;
  }

  /** β. */
  double bottomUp() {
    return network.architecture().bottomUp();
  }

  /** How many layers, from layer 1 on, are predicted from below: L, or none. */
  int predictedFromBelow() {
    return network.architecture().connections().size();
  }

  /** The hidden layers, and then the style. */
  List<Layer> latent() {
    return Stream.concat(Arrays.stream(layers, 1, top()), descent.style().stream()).toList();
  }

  /** Where the caller writes the input, before it starts a batch. */
  public Matrix input() {
    return layers[0].origin();
  }

  /** x_i = up(x_{i−1}) and ε = 0. Returns x_L. */
  public Matrix startFeedforward() {
    layers[0].restAtOrigin();
    for (int i = 1; i <= top(); i++) {
      layers[i].restAtPrediction(connection(i - 1), layers[i - 1]);
    }
    Arrays.fill(predicted, false);
    descent.clear();
    return layers[top()].states().values();
  }

  /** The class at its targets, each hidden layer at its prediction from above, and no errors. */
  void startFromAbove(Matrix targets) {
    startFromZero();
    setClass(targets);
    for (int i = top() - 1; i >= 1; i--) {
      layers[i].setStates(descent.expected(i));
    }
  }

  /** x = ε = 0 above the input. */
  public void startFromZero() {
    for (int i = 1; i <= top(); i++) {
      layers[i].restAtZero();
    }
    descent.clear();
    startFromLast();
  }

  /** Keeps x and ε above the input. Not to be mixed with {@link #startFeedforward}. */
  public void startFromLast() {
    layers[0].restAtOrigin();
    weightsMoved();
  }

  /** x_L = targets. */
  public void setClass(Matrix targets) {
    layers[top()].setStates(targets);
    descent.somethingMoved();
  }

  /** x_L = targets, and ε_L = (x_L − up) / ν, just after a pass up. */
  void restClassError(Matrix targets, double nu) {
    setClass(targets);
    Equations.restError(predicted(top()), nu);
  }

  /**
   * x_i = up(x_{i−1}) + ν ε_i in the hidden layers, which keep their errors, and x_L = up(x_{L−1}).
   */
  void passUp(double nu) {
    for (int i = 1; i < top(); i++) {
      layers[i].followPrediction(connection(i - 1), layers[i - 1], nu);
    }
    layers[top()].restAtPrediction(connection(top() - 1), layers[top() - 1]);
    Arrays.fill(predicted, false);
  }

  /** From layer i to layer i + 1. */
  Connection connection(int i) {
    return network.connection(i);
  }

  /** Tells the connection from the input that its source will stay, for so many Hebbian steps. */
  public void clampInput(int steps) {
    if (predictedFromBelow() > 0) {
      connection(0).clamp(layers[0].states(), steps);
    }
  }

  public void releaseInput() {
    if (predictedFromBelow() > 0) {
      connection(0).release();
    }
  }

  public void weightsMoved() {
    for (Layer layer : layers) {
      layer.doubtStart();
    }
    Arrays.fill(predicted, false);
    descent.somethingMoved();
  }

  /** Layer i, with the prediction from below. One that still holds is not made again. */
  Layer predicted(int i) {
    if (!predicted[i]) {
      layers[i].receivePrediction(connection(i - 1), layers[i - 1]);
      predicted[i] = true;
    }
    return layers[i];
  }

  /** Layer i, with the drive from above, for the caller to move. */
  Layer driven(int i) {
    descent.somethingMoved();
    if (i < predictedFromBelow()) {
      layers[i].receiveDrive(connection(i), layers[i + 1]);
      predicted[i + 1] = false;
    }
    return layers[i];
  }

  /** What {@link #startFromLast} keeps. */
  void transfer(Tape tape) {
    latent().forEach(layer -> layer.transfer(tape));
    layers[top()].transfer(tape);
    IntStream.range(0, descent.size()).forEach(i -> descent.error(i).transfer(tape));
  }

  /** One layer's states as they stand, with each row's errors. */
  Settling settling(Layer layer) {
    return new Settling(
        layer.states().values().toRealMatrix(),
        IntStream.range(0, input().rows()).mapToDouble(this::residual).toArray());
  }

  /** Of each layer, in a batch of one row. Takes each layer's energy. */
  public List<Trace.Reading> readings(IntToDoubleFunction energy) {
    return IntStream.rangeClosed(0, top())
        .mapToObj(
            i ->
                new Trace.Reading(
                    Math.sqrt(layers[i].states().values().sumOfSquares()),
                    i >= 1 && i <= predictedFromBelow()
                        ? layers[i].errorUnit() * Math.sqrt(layers[i].error().sumOfSquares())
                        : Double.NaN,
                    i < descent.size() ? Math.sqrt(descent.error(i).sumOfSquares()) : Double.NaN,
                    energy.applyAsDouble(i)))
        .toList();
  }

  /** ‖ε‖ of one row, over all layers and both directions. */
  private double residual(int row) {
    double sum = 0;
    for (int i = 0; i <= top(); i++) {
      sum = addSquares(sum, layers[i].errorUnit(), layers[i].error(), row);
    }
    for (int i = 0; i < descent.size(); i++) {
      sum = addSquares(sum, 1, descent.error(i), row);
    }
    return Math.sqrt(sum);
  }

  private static double addSquares(double sum, double unit, Matrix errors, int row) {
    for (int node = 0; node < errors.columns(); node++) {
      double error = unit * errors.get(row, node);
      sum += error * error;
    }
    return sum;
  }
}
