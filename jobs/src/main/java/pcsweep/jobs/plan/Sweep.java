package pcsweep.jobs.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;

/**
 * A sweep file that has passed every check that needs no data.
 *
 * @param axes that of a search comes first
 * @param goal present if there is a search or halving
 * @param text the file with the command line's changes, as HOCON
 */
public record Sweep(
    String name,
    Model model,
    Settings fixed,
    List<Axis> axes,
    Optional<Search> search,
    Optional<Halving> halving,
    Optional<Goal> goal,
    String text) {

  /** The most points in one sweep, all of which the driver holds in memory. */
  public static final int MOST_POINTS = 1_000_000;

  /** The number of points in the grid, which may be far past the limit. */
  public double size() {
    return axes.stream().mapToDouble(axis -> axis.levels().size()).reduce(1, (a, b) -> a * b);
  }

  /** Each axis's level at a point. The last axis changes fastest. */
  public List<Axis.Level> levels(int point) {
    Axis.Level[] levels = new Axis.Level[axes.size()];
    int rest = point;
    for (int i = levels.length - 1; i >= 0; i--) {
      List<Axis.Level> all = axes.get(i).levels();
      levels[i] = all.get(rest % all.size());
      rest /= all.size();
    }
    return List.of(levels);
  }

  /** The points at which a search's proposal runs. Proposals count from 1. */
  public IntStream pointsOf(int proposal) {
    int each = (int) size() / search.orElseThrow().count();
    return IntStream.range((proposal - 1) * each, proposal * each);
  }

  /** What the user set at a point. */
  Settings given(int point) {
    return levels(point).stream().map(Axis.Level::settings).reduce(fixed, Settings::with);
  }

  /** The names of a point's arms, if any axis has arms. */
  Optional<String> arm(int point) {
    List<Axis.Level> levels = levels(point);
    return IntStream.range(0, axes.size())
        .filter(i -> axes.get(i).kind() == Axis.Kind.ARMS)
        .mapToObj(i -> levels.get(i).label())
        .reduce((a, b) -> a + "/" + b);
  }
}
