package pcsweep.core.pcn.network;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pcsweep.core.pcn.Parameters.Likelihood;

/**
 * The connections that predict each layer from the one above, with weights of their own.
 *
 * @param weight α, their weight in the energy; if it is 0 there are none
 * @param connections the one at index i predicts layer i from layer i + 1
 * @param style adds to the prediction that the class makes, from the free nodes beside it
 * @param likelihood of the input layer
 */
public record TopDown(
    double weight,
    List<Connection> connections,
    Optional<Connection> style,
    Likelihood likelihood) {
  public static final TopDown NONE =
      new TopDown(0, List.of(), Optional.empty(), Likelihood.GAUSSIAN);

  public boolean exists() {
    return !connections.isEmpty();
  }

  /** The style's comes last. */
  public List<Connection> all() {
    return Stream.concat(connections.stream(), style.stream()).toList();
  }
}
