package pcsweep.jobs.run;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.DoubleAccumulator;
import pcsweep.core.data.Data;
import pcsweep.core.model.Model;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.store.Missing;
import pcsweep.jobs.store.Outcome;
import pcsweep.jobs.store.Snapshots;

/**
 * Keeps the cluster's cores fed. When Spark gives up on a pack, its trainings become suspects. They
 * run last, each with the cluster to itself, so only one that is lost again counts as failed.
 */
final class Scheduler implements AutoCloseable {
  private static final long POLL_NANOS = 5_000_000;
  private static final long SURVEY_NANOS = 1_000_000_000;

  /** Told of everything on the scheduler's own thread. */
  interface Listener {
    void ended(Training training, Run run, Outcome outcome);

    void lost(int trainings, String reason);

    /** A share of a training is done. */
    void advanced(Training training, double done);
  }

  private record Flight(
      List<Training> pack,
      Future<List<Parcel<List<Task.Return>>>> job,
      DoubleAccumulator progress,
      List<Task.Pace> paces,
      boolean alone) {}

  private final JavaSparkContext context;
  private final Capacity capacity;
  private final Model model;
  private final Missing missing;
  private final Pacing pacing;
  private final Heartbeats heartbeats;
  private final Stragglers stragglers;
  private final Backlog backlog = new Backlog();
  private final Map<String, Broadcast<Parcel<Data>>> broadcasts = new HashMap<>();
  private final Set<Flight> flights = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Training> suspects = new ArrayDeque<>();
  private long lastSurvey = System.nanoTime();

  Scheduler(JavaSparkContext context, Model model, Missing missing, Snapshots snapshots) {
    this.context = context;
    capacity = new Capacity(context);
    this.model = model;
    this.missing = missing;
    heartbeats = Heartbeats.listeningTo(context.sc());
    pacing = new Pacing(context, snapshots);
    stragglers = new Stragglers(context.getConf());
  }

  int cores() {
    return capacity.slots();
  }

  void add(List<Training> longestFirst) {
    backlog.add(longestFirst);
  }

  boolean isIdle() {
    return backlog.isEmpty() && flights.isEmpty() && suspects.isEmpty();
  }

  /**
   * Starts what there is room for, and reports what has ended. If nothing has, it waits a moment.
   */
  void step(Listener listener) {
    feed();
    if (!collect(listener)) {
      LockSupport.parkNanos(POLL_NANOS);
    }
    if (System.nanoTime() - lastSurvey > SURVEY_NANOS) {
      lastSurvey = System.nanoTime();
      flights.stream()
          .filter(flight -> flight.pack.size() == 1)
          .forEach(
              flight -> listener.advanced(flight.pack.get(0), heartbeats.read(flight.progress)));
    }
  }

  /** Cancels whatever is still running. */
  @Override
  public void close() {
    if (!context.sc().isStopped()) {
      cancel(List.copyOf(flights));
      heartbeats.close();
    }
  }

  private void feed() {
    if (flights.stream().anyMatch(Flight::alone)) {
      return;
    }
    int cores = cores();
    // Submitting takes time too; the bound lets results be stored in between.
    for (int i = 0;
        i < 100 && !backlog.isEmpty() && flights.size() < capacity.tasksToSubmit(cores);
        i++) {
      submit(backlog.take(cores), false);
    }
    if (flights.isEmpty() && !suspects.isEmpty()) {
      submit(List.of(suspects.remove()), true);
    } else if (backlog.isEmpty() && flights.size() < cores) {
      stragglers.next(flights.stream().map(Flight::pack)).ifPresent(pack -> submit(pack, false));
    }
  }

  private void submit(List<Training> pack, boolean alone) {
    Data data = pack.get(0).data();
    List<Task.Job> jobs =
        pack.stream()
            .map(training -> Task.Job.of(model, training, missing, pacing.of(training)))
            .toList();
    Task task =
        new Task(
            model.name(),
            data.id(),
            broadcasts.computeIfAbsent(data.id(), id -> context.broadcast(new Parcel<>(data))),
            jobs);
    DoubleAccumulator progress = heartbeats.follow();
    var job =
        context
            .parallelize(List.of(new Parcel<>(task)), 1)
            .map(parcel -> new Parcel<>(parcel.content().run(progress)))
            .collectAsync();
    flights.add(new Flight(pack, job, progress, jobs.stream().map(Task.Job::pace).toList(), alone));
  }

  private void cancel(List<Flight> unwanted) {
    for (Flight flight : unwanted) {
      flights.remove(flight);
      flight.job.cancel(true);
      free(flight);
    }
  }

  /** Returns whether any job had ended. */
  boolean collect(Listener listener) {
    List<Flight> landed = flights.stream().filter(flight -> flight.job.isDone()).toList();
    Optional<String> fatal = Optional.empty();
    for (Flight flight : landed) {
      if (!flights.remove(flight)) {
        continue; // Its copy landed at the same time.
      }
      free(flight);
      try {
        deliver(flight.pack, flight.job.get().get(0).content(), listener);
        cancel(copiesOf(flight));
      } catch (ExecutionException | InterruptedException e) {
        String reason = reason(e);
        if (context.sc().isStopped()) {
          fatal = Optional.of(reason);
        } else if (copiesOf(flight).isEmpty()) {
          lose(flight, reason, listener);
        }
      }
    }
    if (fatal.isPresent()) {
      throw new IllegalStateException("Spark stopped: " + fatal.get());
    }
    return !landed.isEmpty();
  }

  @SuppressWarnings("ReferenceEquality") // A copy shares the very list.
  private List<Flight> copiesOf(Flight flight) {
    return flights.stream().filter(other -> other.pack == flight.pack).toList();
  }

  private void deliver(List<Training> pack, List<Task.Return> returns, Listener listener) {
    for (int i = 0; i < pack.size(); i++) {
      Training training = pack.get(i);
      Task.Return back = returns.get(i);
      for (int run = 0; run < back.outcomes().size(); run++) {
        listener.ended(training, training.runs().get(run), back.outcomes().get(run));
      }
      pacing.returned(training, back);
      if (back.outcomes().isEmpty()) {
        listener.advanced(training, back.done());
        backlog.addFirst(training);
      }
    }
  }

  /** Frees its accumulator, and the snapshots that were sent out. */
  private void free(Flight flight) {
    heartbeats.forget(flight.progress);
    if (!context.sc().isStopped()) {
      flight.paces.stream()
          .flatMap(pace -> Stream.ofNullable(pace.snapshot()))
          .forEach(Broadcast::destroy);
    }
  }

  private void lose(Flight flight, String reason, Listener listener) {
    if (flight.alone) {
      Training culprit = flight.pack.get(0);
      culprit
          .runs()
          .forEach(
              run ->
                  listener.ended(culprit, run, new Outcome.Failed(run.id(), reason, Task.stamp())));
    } else {
      suspects.addAll(flight.pack);
      listener.lost(flight.pack.size(), reason);
    }
  }

  /** The first line of the deepest cause, less Spark's account of stages and attempts. */
  private static String reason(Exception e) {
    String message = String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
    return message
        .lines()
        .findFirst()
        .orElse("")
        .replaceFirst(".*most recent failure: .*?\\): ", "");
  }
}
