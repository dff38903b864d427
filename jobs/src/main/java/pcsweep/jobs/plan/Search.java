package pcsweep.jobs.plan;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.plan.bayes.Space;

/**
 * A Bayesian search: each setting is chosen from the results so far, and run at every point of the
 * grid.
 *
 * @param extents in the order of their parameters' names
 * @param count of the settings to try
 * @param time after which a launch proposes no more
 * @param parallel proposal k sees the results up to k − parallel
 */
public record Search(
    List<Extent> extents, int count, Optional<Duration> time, int parallel, long seed) {
  public List<Parameter<?>> parameters() {
    return extents.stream().<Parameter<?>>map(Extent::parameter).toList();
  }

  public Space space() {
    return new Space(extents.stream().map(Extent::coordinate).toList());
  }

  /** Where some settings lie in the space, if they do. */
  public Optional<double[]> point(Settings settings) {
    double[] point =
        extents.stream().flatMapToDouble(extent -> extent.position(settings).stream()).toArray();
    return point.length == extents.size() ? Optional.of(point) : Optional.empty();
  }

  /** The values at a point of the space. */
  public Settings at(double[] point) {
    return at(extents, point);
  }

  static Settings at(List<Extent> extents, double[] point) {
    return IntStream.range(0, point.length)
        .mapToObj(i -> extents.get(i).at(point[i]))
        .reduce(Settings.NONE, Settings::with);
  }
}
