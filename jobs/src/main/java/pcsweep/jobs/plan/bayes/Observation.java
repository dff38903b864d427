package pcsweep.jobs.plan.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * How a point did.
 *
 * @param values of each objective, higher being better; none if the point failed
 */
public record Observation(double[] point, double[] values) {
  public boolean failed() {
    return values.length == 0;
  }

  /** Whether some values are as good as others on every objective, and better on one. */
  public static boolean beats(double[] values, double[] others) {
    boolean better = false;
    for (int i = 0; i < values.length; i++) {
      if (values[i] < others[i]) {
        return false;
      }
      better |= values[i] > others[i];
    }
    return better;
  }

  /**
   * Those that no other beats, in falling order of the first objective. Equals keep their order.
   */
  public static <T> List<T> front(List<T> all, Function<T, double[]> values) {
    List<T> front = new ArrayList<>();
    for (T next :
        all.stream().sorted(Comparator.comparing(values, Arrays::compare).reversed()).toList()) {
      if (front.stream().noneMatch(earlier -> beats(values.apply(earlier), values.apply(next)))) {
        front.add(next);
      }
    }
    return front;
  }

  /** Of those that have not failed. */
  static List<Observation> front(List<Observation> all) {
    return front(all.stream().filter(result -> !result.failed()).toList(), Observation::values);
  }
}
