package pcsweep.jobs.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Trainings that wait, handed out longest first, with tiny ones packed together. */
final class Backlog {
  /** A task costs Spark some milliseconds, which a pack of this length hides. */
  private static final double PACK_SECONDS = 1;

  /** Packs shrink toward the end, so that every core finishes at about the same time. */
  private static final int PACKS_PER_CORE = 4;

  private static final long PACK_BYTES = 50_000_000;

  /** Every core's results may reach the driver at once, each in several copies. */
  private static final long BYTES_OF_ALL_CORES = Runtime.getRuntime().maxMemory() / 64;

  private final Deque<Training> waiting = new ArrayDeque<>();
  private double seconds;

  void add(List<Training> longestFirst) {
    waiting.addAll(longestFirst);
    seconds += Training.totalSeconds(longestFirst);
  }

  /** For one that has paused, and should go on at once. */
  void addFirst(Training training) {
    waiting.addFirst(training);
    seconds += training.seconds();
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** At least one training; all are on the same data. */
  List<Training> take(int cores) {
    double room = Math.min(PACK_SECONDS, seconds / cores / PACKS_PER_CORE);
    long bytes = 0;
    List<Training> pack = new ArrayList<>();
    do {
      Training next = waiting.remove();
      pack.add(next);
      room -= next.seconds();
      seconds -= next.seconds();
      bytes += next.resultBytes();
    } while (!waiting.isEmpty()
        && waiting.element().seconds() <= room
        && bytes < Math.min(PACK_BYTES, BYTES_OF_ALL_CORES / cores)
        && waiting.element().data().id().equals(pack.get(0).data().id()));
    return pack;
  }
}
