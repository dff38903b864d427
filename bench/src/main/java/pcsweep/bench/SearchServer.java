package pcsweep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Dataset;
import pcsweep.core.model.Model;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.SweepFile;
import pcsweep.jobs.plan.bayes.Observation;
import pcsweep.jobs.plan.bayes.Proposer;
import pcsweep.jobs.plan.bayes.Space;

/**
 * Answers search.py, a line of JSON for each line that it reads. It makes proposals, or trains and
 * scores one run, so that both sides of the benchmark face the same problems.
 */
public final class SearchServer {
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * A request has a sweep file, or all the rest. Each coordinate has so many categories, or 0 if it
   * is real.
   */
  record Request(
      @Nullable String sweep,
      int[] categories,
      long seed,
      List<Observation> results,
      List<double[]> pending) {}

  private SearchServer() {}

  public static void main(String[] args) throws IOException {
    Sources sources = new Sources(Console.system(), Dataset.class);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Request request = JSON.readValue(line, Request.class);
      System.out.println(
          JSON.writeValueAsString(
              request.sweep == null ? propose(request) : score(request.sweep, sources)));
    }
  }

  private static Map<String, Object> propose(Request request) {
    Space space =
        new Space(
            IntStream.of(request.categories)
                .mapToObj(
                    count ->
                        count == 0 ? Space.Coordinate.REAL : Space.Coordinate.categories(count))
                .toList());
    long started = System.nanoTime();
    double[] point =
        new Proposer(space, request.seed)
            .propose(
                request.results.size() + request.pending.size() + 1,
                request.results,
                request.pending)
            .findFirst()
            .orElseThrow();
    return Map.of("point", point, "seconds", (System.nanoTime() - started) / 1e9);
  }

  private static Map<String, Object> score(String text, Sources sources) {
    Plan plan = Plan.of(SweepFile.read(new File("bench.conf"), text, List.of()), sources);
    Model model = plan.sweep().model();
    Run run = plan.runs().get(0);
    return model
        .train(model.training(run.settings()), run.data(), Cancellation.NEVER)
        .evaluate(model.effective(run.settings()), Cancellation.NEVER)
        .values();
  }
}
