package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.BALANCE_CLASSES;
import static pcsweep.core.pcn.Parameters.HIDE;
import static pcsweep.core.pcn.Parameters.SAMPLES_PER_CLASS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Encoding;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Divergence;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Warning;
import pcsweep.core.pcn.Parameters.Hide;
import pcsweep.core.pcn.learning.Trainer;
import pcsweep.core.pcn.scoring.Accuracies;
import pcsweep.core.pcn.scoring.Generation;
import pcsweep.core.pcn.scoring.Occlusion;
import pcsweep.core.pcn.scoring.Readout;
import pcsweep.core.pcn.scoring.SampleScores;
import pcsweep.core.pcn.scoring.Scores;
import pcsweep.core.pcn.scoring.SolutionSpace;
import pcsweep.core.pcn.scoring.Variety;

/** Scores one run of a trained network. If a stage runs away, what the others measured stands. */
final class Evaluation {
  /** The table of samples gets a sheet of at most so many drawn ones, and so many completions. */
  private static final int MOST_DRAWN = 100;

  private static final int MOST_COMPLETIONS = 16;

  private final GeneratingNetwork generator;
  private final Settings run;
  private final Dataset data;
  private final Encoding encoding;
  private final Cancellation cancellation;
  private final List<Sample> samples = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private List<Result.Count> confusion = List.of();
  private Measures measures = Measures.NONE;
  private Status status = Status.OK;

  Evaluation(
      GeneratingNetwork generator, Dataset data, Encoding encoding, Cancellation cancellation) {
    this.generator = generator;
    this.data = data;
    this.encoding = encoding;
    this.cancellation = cancellation;
    run = generator.settings();
  }

  /** Takes what gives the accuracies, since several runs may share them. */
  Result of(Trainer.History history, Supplier<Accuracies> accuracies) {
    attempt("classification diverged: %s", () -> classify(accuracies.get()));
    attempt("generation diverged: %s; the accuracy stands", this::generate);
    if (run.get(HIDE) != Hide.NONE) {
      attempt("completion diverged: %s; the other scores stand", this::complete);
    }
    Measures all =
        measures.with(Scores.STEPS, history.steps()).with(Scores.WEIGHT_ANGLES, history.angles());
    return new Result(
        status, all, history.epochs(), samples, history.seconds(), warnings, confusion);
  }

  /** The samples of completion alone; none if it runs away. */
  List<Sample> completions() {
    attempt("completion diverged: %s", this::complete);
    return samples;
  }

  private void attempt(String complaint, Runnable stage) {
    try {
      stage.run();
    } catch (Divergence e) {
      if (status instanceof Status.Ok) {
        status = new Status.EvaluationDiverged(complaint.formatted(e.getMessage()));
      }
    }
  }

  private void classify(Accuracies accuracies) {
    measures = measures.with(accuracies.scores());
    confusion = accuracies.counts(data.labels());
    if (!accuracies.learned(encoding, run.get(BALANCE_CLASSES))) {
      warnings.add(Warning.NOT_LEARNED);
    }
  }

  private void generate() {
    Generation generation = Generation.of(generator.network(), encoding, run, cancellation);
    List<Measures> scores =
        SampleScores.ofClasses(generation.samples(), generation.residuals(), encoding.prototypes());
    int classes = scores.size();
    for (int c = 0; c < classes; c++) {
      Tensor tensor = generator.tensor(c, generation.samples()[c]);
      samples.add(Sample.ofClass(tensor, scores.get(c).with(solutionSpace(tensor.values()))));
    }
    measures = measures.with(SampleScores.mean(scores)).with(Scores.DRIFT, generation.drift());
    if (!generation.isSettled()) {
      warnings.add(Warning.NOT_SETTLED);
    }
    if (run.get(SAMPLES_PER_CLASS) > 1) {
      measures =
          measures.with(
              Variety.of(generation, encoding, generator.network().engine(), cancellation));
      int kept = Math.min(generation.drawn().length, Math.max(1, MOST_DRAWN / classes) * classes);
      samples.addAll(generator.drawn(Arrays.copyOf(generation.drawn(), kept)));
    }
  }

  private void complete() {
    Occlusion occlusion =
        Occlusion.of(generator.network(), encoding, Grid.of(data.shape()), run, cancellation);
    measures = measures.with(occlusion.scores(encoding.encoder()));
    if (data.isImages()) {
      samples.addAll(occlusion.samples(data, MOST_COMPLETIONS));
    }
  }

  private Measures solutionSpace(float[] sample) {
    if (sample.length > SolutionSpace.MOST_FEATURES
        || !generator.network().architecture().predictsUp()) {
      return Measures.NONE;
    }

    return Measures.of(
        Sample.SOLUTION_SPACE,
        SolutionSpace.around(
            sample,
            rows ->
                Readout.outputs(
                    generator.network(), run, encoding.encoder().encode(Rows.of(rows)))));
  }
}
