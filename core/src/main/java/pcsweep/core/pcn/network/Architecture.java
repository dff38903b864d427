package pcsweep.core.pcn.network;

import static pcsweep.core.pcn.Parameters.ACTIVATION;
import static pcsweep.core.pcn.Parameters.BIAS;
import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.CONVOLUTIONS;
import static pcsweep.core.pcn.Parameters.DEPTH;
import static pcsweep.core.pcn.Parameters.HIDDEN;
import static pcsweep.core.pcn.Parameters.INPUT_ACTIVATION;
import static pcsweep.core.pcn.Parameters.KERNEL;
import static pcsweep.core.pcn.Parameters.LIKELIHOOD;
import static pcsweep.core.pcn.Parameters.POOL;
import static pcsweep.core.pcn.Parameters.RESIDUAL;
import static pcsweep.core.pcn.Parameters.STYLE;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.linalg.grid.Pool;
import pcsweep.core.model.Settings;

/**
 * The layers 0 (the input) to L (the class) and the connections between them. Making one is cheap,
 * since its weights have no values yet.
 *
 * @param bottomUp β, the weight of {@code connections} in the energy; if it is 0 there are none
 * @param connections the one at index i predicts layer i + 1 from layer i
 * @param input σ of layer 0
 * @param hidden σ of the layers between
 */
public record Architecture(
    double bottomUp,
    List<Connection> connections,
    TopDown topDown,
    Activation input,
    Activation hidden) {
  public Architecture {
    Set<String> names = new HashSet<>();
    for (Weights weights : weights(connections, topDown)) {
      if (!names.add(weights.name())) {
        throw new IllegalArgumentException("two weights are named " + weights.name());
      }
    }
  }

  /** The one place where settings choose the connections. */
  public static Architecture of(Settings settings, Grid input, int classes) {
    List<Grid> layers = layers(settings, input, classes);
    double bottomUp = settings.get(BOTTOM_UP);
    List<Connection> up =
        IntStream.range(0, bottomUp > 0 ? layers.size() - 1 : 0)
            .mapToObj(i -> connectUp(settings, layers, i))
            .toList();
    TopDown down = settings.get(TOP_DOWN) > 0 ? topDown(settings, layers) : TopDown.NONE;
    // Without hidden layers, a run's settings lack their activation.
    Activation hidden = settings.find(ACTIVATION).orElse(Activation.LINEAR);
    return new Architecture(bottomUp, up, down, settings.get(INPUT_ACTIVATION), hidden);
  }

  /** The sizes of the dense hidden layers, with {@code depth} spelled out. */
  public static List<Long> hiddenSizes(Settings settings) {
    List<Long> listed = settings.get(HIDDEN);
    int depth = Math.toIntExact(settings.find(DEPTH).orElse(0L));
    return depth == 0 ? listed : Collections.nCopies(depth, listed.get(0));
  }

  private static List<Grid> layers(Settings settings, Grid input, int classes) {
    List<Grid> layers = new ArrayList<>(List.of(input));
    for (long channels : settings.get(CONVOLUTIONS)) {
      int below = layers.size() - 1;
      layers.add(
          pool(settings, below).after(layers.get(below)).withChannels(Math.toIntExact(channels)));
    }
    hiddenSizes(settings).forEach(size -> layers.add(Grid.flat(Math.toIntExact(size))));
    layers.add(Grid.flat(classes));
    return layers;
  }

  private static TopDown topDown(Settings settings, List<Grid> layers) {
    int top = layers.size() - 1;
    int style = Math.toIntExact(settings.get(STYLE));
    return new TopDown(
        settings.get(TOP_DOWN),
        IntStream.range(0, top).mapToObj(i -> connectDown(settings, layers, i)).toList(),
        style == 0
            ? Optional.empty()
            : Optional.of(new Dense(new Weights("s", style, layers.get(top - 1).size()))),
        settings.get(LIKELIHOOD));
  }

  /** The connection from layer i to the next. */
  private static Connection connectUp(Settings settings, List<Grid> layers, int i) {
    Pool pool = pool(settings, i);
    Connection connection =
        connect(settings, String.valueOf(i), i, pool.after(layers.get(i)), layers.get(i + 1));
    if (settings.get(RESIDUAL)) {
      connection = muPc(connection, i, layers.size() - 1);
    }
    return pool == Pool.NONE ? connection : new Pooled(connection, pool, layers.get(i));
  }

  /** The connection to layer i from the next: the mirror image of the one that goes up. */
  private static Connection connectDown(Settings settings, List<Grid> layers, int i) {
    Pool pool = pool(settings, i);
    int top = layers.size() - 1;
    Connection connection =
        connect(settings, i + "d", i, layers.get(i + 1), pool.after(layers.get(i)));
    if (settings.get(RESIDUAL)) {
      connection = muPc(connection, top - 1 - i, top);
    }
    return pool == Pool.NONE ? connection : new Enlarged(connection, layers.get(i));
  }

  /** What has the weights between layer i and the next, in either direction. */
  private static Connection connect(Settings settings, String id, int i, Grid from, Grid to) {
    boolean convolves = i < settings.get(CONVOLUTIONS).size();
    Connection connection;
    if (convolves) {
      connection = new Convolution(id, from, Math.toIntExact(settings.get(KERNEL)), to.channels());
    } else if (settings.get(RESIDUAL)) {
      connection = new Dense(Weights.unscaled(id, from.size(), to.size()));
    } else {
      connection = new Dense(new Weights(id, from.size(), to.size()));
    }
    return settings.get(BIAS)
        ? new Biased(connection, id, convolves ? to.channels() : to.size())
        : connection;
  }

  /** up_1 = M x / √D, up_i = x + M σ(x) / √(N L), and up_L = M σ(x) / N. */
  private static Connection muPc(Connection inner, int i, int top) {
    double width = inner.sources();
    if (i == 0) {
      return new Scaled(inner, 1 / Math.sqrt(width), /* skips= */ false);
    }
    return i < top - 1
        ? new Scaled(inner, 1 / Math.sqrt(width * top), /* skips= */ true)
        : new Scaled(inner, 1 / width, /* skips= */ false);
  }

  /** Each convolutional stage is pooled on its way up, and no other layer is. */
  private static Pool pool(Settings settings, int layer) {
    return layer >= 1 && layer <= settings.get(CONVOLUTIONS).size()
        ? settings.get(POOL)
        : Pool.NONE;
  }

  /** Whether it has a feed-forward pass. */
  public boolean predictsUp() {
    return !connections.isEmpty();
  }

  /** L. */
  public int top() {
    return Math.max(connections.size(), topDown.connections().size());
  }

  /** The nodes of a layer. */
  public int size(int layer) {
    if (predictsUp()) {
      return layer == 0 ? connections.get(0).sources() : connections.get(layer - 1).targets();
    }
    List<Connection> down = topDown.connections();
    return layer == 0 ? down.get(0).targets() : down.get(layer - 1).sources();
  }

  public int classes() {
    return size(top());
  }

  public Activation sigma(int layer) {
    return layer == 0 ? input : layer == top() ? Activation.LINEAR : hidden;
  }

  /** Of the bottom-up connections and then of the top-down ones, each lowest first. */
  public List<Weights> weights() {
    return weights(connections, topDown);
  }

  private static List<Weights> weights(List<Connection> up, TopDown down) {
    return Stream.concat(up.stream(), down.all().stream())
        .flatMap(connection -> connection.weights().stream())
        .toList();
  }
}
