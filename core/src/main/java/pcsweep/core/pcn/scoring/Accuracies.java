package pcsweep.core.pcn.scoring;

import java.util.List;
import java.util.stream.Stream;
import pcsweep.core.data.Encoding;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;

/** How a network classifies each part of its data. */
public record Accuracies(Confusion train, Confusion validation, Confusion test) {
  /**
   * A network that must settle to classify is spared the training rows, if there are validation
   * rows.
   */
  public static Accuracies of(Readout forward, Encoding data) {
    boolean spared = forward.settles() && data.validation().size() > 0;
    return new Accuracies(
        spared ? new Confusion(new int[0], new int[0], 0) : forward.confusion(data.train()),
        forward.confusion(data.validation()),
        forward.confusion(data.test()));
  }

  public Measures scores() {
    return Measures.of(Scores.TRAIN_ACCURACY, train.accuracy())
        .with(Scores.VALIDATION_ACCURACY, validation.accuracy())
        .with(Scores.TEST_ACCURACY, test.accuracy())
        .with(Scores.VALIDATION_BALANCED_ACCURACY, validation.balancedAccuracy())
        .with(Scores.TEST_BALANCED_ACCURACY, test.balancedAccuracy());
  }

  public List<Result.Count> counts(List<String> labels) {
    return Stream.of(
            train.counts("train", labels),
            validation.counts("validation", labels),
            test.counts("test", labels))
        .flatMap(part -> part)
        .toList();
  }

  /**
   * Whether it beats always naming the largest class, on the validation rows or, without any, on
   * the training rows.
   *
   * @param balanced whether it was trained, and so is judged, with the classes weighted equally
   */
  public boolean learned(Encoding data, boolean balanced) {
    Confusion judged = data.validation().size() > 0 ? validation : train;
    return balanced
        ? judged.balancedAccuracy() > 1.0 / judged.classesPresent()
        : judged.accuracy() > data.judged().largestShare();
  }
}
