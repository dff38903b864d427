package pcsweep.bench.data;

import java.lang.management.ManagementFactory;
import java.util.Locale;
import pcsweep.core.data.Data;
import pcsweep.core.data.Dataset;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.run.Spark;

/** Reads one data set in a new JVM, and prints the seconds, the heap that it keeps, and its id. */
final class Read {
  private Read() {}

  public static void main(String[] args) {
    Spark.quiet();
    long before = heap();
    long start = System.nanoTime();
    Data data = new Sources(Console.system(), Dataset.class).load(Source.of(args[0]));
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.printf(Locale.ROOT, "%.1f %.0f %s%n", seconds, (heap() - before) / 1e6, data.id());
  }

  private static long heap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
