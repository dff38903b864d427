package pcsweep.core.pcn.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Scratch;
import pcsweep.core.pcn.Parameters.Likelihood;
import pcsweep.core.pcn.inference.Layers.Term;
import pcsweep.core.pcn.network.Connection;
import pcsweep.core.pcn.network.TopDown;

/**
 * The top-down half of a network's nodes, for one batch: each layer's errors δ against the
 * prediction from above, and the style. Without top-down connections it has no nodes.
 */
final class Descent {
  private final TopDown connections;
  private final Layer[] layers;
  private final TopDownErrors[] errors;
  private final Matrix[] room;
  private final Optional<Layer> style;
  private final Scratch styleForce = new Scratch();

  /** Whether the errors have been compared with the states and weights as they are now. */
  private boolean compared;

  Descent(TopDown connections, Layer[] layers) {
    this.connections = connections;
    this.layers = layers;
    errors = new TopDownErrors[connections.connections().size()];
    room = new Matrix[connections.exists() ? layers.length : 0];
    Arrays.setAll(room, i -> layers[i].error().blank());
    Arrays.setAll(
        errors,
        i ->
            new TopDownErrors(
                room[i].blank(), i == 0 ? connections.likelihood() : Likelihood.GAUSSIAN));
    Matrix input = layers[0].error();
    style =
        connections
            .style()
            .map(
                from ->
                    new Layer(
                        input.engine().zeros(input.rows(), from.sources()),
                        Activation.LINEAR,
                        1,
                        ErrorScale.PLAIN));
  }

  /** α. */
  double weight() {
    return connections.weight();
  }

  Optional<Layer> style() {
    return style;
  }

  /** A Bernoulli input follows its probabilities, to which normal noise cannot be added. */
  boolean holdsProbabilities(Layer layer) {
    return layer == layers[0] && connections.likelihood() == Likelihood.BERNOULLI;
  }

  /** How many layers are predicted from above: L, or none. */
  int size() {
    return errors.length;
  }

  /** In the order of {@link TopDown#all}. */
  List<Term> terms() {
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < size(); i++) {
      terms.add(new Term(connections.connections().get(i), weight(), layers[i + 1], errors[i]));
    }
    style.ifPresent(
        nodes -> terms.add(new Term(styleConnection(), weight(), nodes, errors[size() - 1])));
    return terms;
  }

  /** δ = 0, and the style at zero. */
  void clear() {
    style.ifPresent(Layer::restAtZero);
    for (TopDownErrors nodes : errors) {
      nodes.error().setZero();
    }
    somethingMoved();
  }

  void somethingMoved() {
    compared = false;
  }

  /** The mean of layer i, given the layer above. It is to be read before the next call. */
  Matrix expected(int i) {
    predict(i);
    somethingMoved();
    return errors[i].expected();
  }

  /** The errors of layer i as they stand. */
  Matrix error(int i) {
    return errors[i].error();
  }

  /** The error nodes of layer i, with the prediction from above. */
  TopDownErrors compared(int i) {
    for (int each = 0; !compared && each < size(); each++) {
      predict(each);
      errors[each].compare(layers[each].states().values());
    }
    compared = true;
    return errors[i];
  }

  /**
   * adjoint(δ below) − δ: what this half asks of layer i. It is to be read before the next call.
   */
  Matrix force(int i) {
    Matrix force = room[i];
    if (i == 0) {
      force.setZero();
    } else {
      connections.connections().get(i - 1).adjoint(layers[i].states(), error(i - 1), force);
    }
    if (i < size()) {
      force.setSum(1, force, -1, error(i));
    }
    return force;
  }

  /** adjoint(δ below) − style, where the second part is the pull of its prior. */
  Matrix forceOnStyle(Layer nodes) {
    Matrix force = styleForce.shapedLike(nodes.error());
    styleConnection().adjoint(nodes.states(), error(size() - 1), force);
    force.setSum(1, force, -1, nodes.states().values());
    return force;
  }

  private void predict(int i) {
    Matrix z = errors[i].prediction();
    connections.connections().get(i).predict(layers[i + 1].states(), z);
    if (i == size() - 1 && style.isPresent()) {
      styleConnection().predict(style.get().states(), room[i]);
      z.setSum(1, z, 1, room[i]);
    }
  }

  private Connection styleConnection() {
    return connections.style().orElseThrow();
  }
}
