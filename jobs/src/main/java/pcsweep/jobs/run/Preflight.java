package pcsweep.jobs.run;

import java.util.List;
import pcsweep.core.BadInputException;
import pcsweep.core.linalg.Engine;
import pcsweep.core.model.Model;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.store.Recorder;

/** Refuses work that the cluster or the folder cannot take, before any of it starts. */
final class Preflight {
  private final Model model;
  private final Spark spark;
  private final Recorder recorder;
  private boolean vectorEngineRuns;

  Preflight(Model model, Spark spark, Recorder recorder) {
    this.model = model;
    this.spark = spark;
    this.recorder = recorder;
  }

  void requireRoom(List<Training> trainings) {
    if (!trainings.isEmpty()) {
      MemoryCheck.require(model, trainings, spark);
      recorder.requireSpace(trainings.stream().mapToDouble(Training::resultBytes).sum());
    }
  }

  /** The engine is part of a run's identity, so no other may stand in for it. */
  void requireEngine(List<Run> runs) {
    if (vectorEngineRuns
        || runs.stream()
            .noneMatch(
                run ->
                    run.settings().get(Model.ENGINE) == Engine.VECTOR
                        && recorder.missing().anything(run))) {
      return;
    }
    String obstacle = vectorObstacle();
    if (!obstacle.isEmpty()) {
      throw new BadInputException(
          "The vector engine cannot run. To fix it, %s (spark-submit's %s). Or set engine = commons-math, which makes other runs and is some thirty times slower."
              .formatted(
                  obstacle,
                  spark.isLocal() ? "--driver-java-options" : "spark.executor.extraJavaOptions"));
    }
    vectorEngineRuns = true;
  }

  private String vectorObstacle() {
    return spark.isLocal()
        ? Engine.VECTOR.obstacle().orElse("")
        : spark
            .context()
            .parallelize(List.of(Engine.VECTOR), 1)
            .map(engine -> engine.obstacle().orElse(""))
            .first();
  }
}
