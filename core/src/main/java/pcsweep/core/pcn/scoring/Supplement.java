package pcsweep.core.pcn.scoring;

import java.util.ArrayList;
import java.util.List;
import pcsweep.core.data.Encoding;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Warning;

/** What the first release did not measure, and its stored samples and accuracies still tell. */
public final class Supplement {
  private Supplement() {}

  /** Adds the concordance, and the warning that the network did not learn. */
  public static Result of(Result stored, List<String> labels, Encoding data) {
    Measures measures = stored.measures();
    List<Sample> samples = stored.samples();
    if (samples.size() == labels.size()) {
      samples = withConcordance(samples, data);
      measures =
          measures.with(
              Scores.CONCORDANCE,
              SampleScores.mean(
                  Scores.CONCORDANCE, samples.stream().map(Sample::measures).toList()));
    }
    double accuracy =
        measures.find(Scores.VALIDATION_ACCURACY).orElse(measures.get(Scores.TRAIN_ACCURACY));
    boolean learned = accuracy > data.judged().largestShare();
    return new Result(
        stored.status(),
        measures,
        stored.epochs(),
        samples,
        stored.trainSeconds(),
        learned ? List.of() : List.of(Warning.NOT_LEARNED),
        stored.confusion());
  }

  /** Samples are stored in the order of the classes. */
  private static List<Sample> withConcordance(List<Sample> samples, Encoding data) {
    float[][] rows =
        samples.stream().map(sample -> sample.tensor().values()).toArray(float[][]::new);
    double[] concordances =
        SampleScores.concordances(data.encoder().scale(rows), data.prototypes());
    List<Sample> scored = new ArrayList<>();
    for (Sample sample : samples) {
      scored.add(
          Sample.ofClass(
              sample.tensor(),
              sample.measures().with(Scores.CONCORDANCE, concordances[scored.size()])));
    }
    return scored;
  }
}
