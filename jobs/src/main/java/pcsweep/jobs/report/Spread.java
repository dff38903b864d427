package pcsweep.jobs.report;

import java.util.List;
import java.util.stream.LongStream;

/** Thins out a list that is too long to show. */
public final class Spread {
  private Spread() {}

  /** At most so many items, evenly spaced, the first and the last among them. */
  public static <T> List<T> evenly(List<T> items, int most) {
    return items.size() <= most
        ? items
        : LongStream.range(0, most)
            .mapToObj(i -> items.get((int) (i * (items.size() - 1) / (most - 1))))
            .toList();
  }
}
