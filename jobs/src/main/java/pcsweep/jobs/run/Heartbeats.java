package pcsweep.jobs.run;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.util.DoubleAccumulator;
import scala.PartialFunction;
import scala.Product;

/**
 * Hears how far the running tasks are. Spark adds up an accumulator only when its task ends, but
 * each executor's heartbeat carries the value so far.
 */
final class Heartbeats extends SparkListener implements AutoCloseable {
  private final SparkContext context;

  /** By the id of each accumulator that is followed. */
  private final Map<Long, Double> values = new ConcurrentHashMap<>();

  private Heartbeats(SparkContext context) {
    this.context = context;
  }

  static Heartbeats listeningTo(SparkContext context) {
    Heartbeats heartbeats = new Heartbeats(context);
    context.addSparkListener(heartbeats);
    return heartbeats;
  }

  /** A new accumulator to follow. A task must have it in its closure. */
  DoubleAccumulator follow() {
    DoubleAccumulator gauge = context.doubleAccumulator();
    values.put(gauge.id(), 0.0);
    return gauge;
  }

  double read(DoubleAccumulator gauge) {
    return values.getOrDefault(gauge.id(), 0.0);
  }

  void forget(DoubleAccumulator gauge) {
    values.remove(gauge.id());
  }

  @Override
  public void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate event) {
    // The event's second field lists the tasks, and the fourth of each lists its accumulators.
    items(event.productElement(1))
        .flatMap(task -> items(((Product) task).productElement(3)))
        .map(AccumulableInfo.class::cast)
        .forEach(
            update ->
                values.computeIfPresent(update.id(), (id, last) -> (Double) update.update().get()));
  }

  @Override
  public void close() {
    context.removeSparkListener(this);
  }

  /**
   * Scala's sequences have another type in each of its versions, and in all are functions of the
   * index.
   */
  @SuppressWarnings("unchecked")
  private static Stream<Object> items(Object sequence) {
    PartialFunction<Object, Object> at = (PartialFunction<Object, Object>) sequence;
    return IntStream.iterate(0, at::isDefinedAt, i -> i + 1).mapToObj(at::apply);
  }
}
