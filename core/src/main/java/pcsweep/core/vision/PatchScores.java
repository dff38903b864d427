package pcsweep.core.vision;

import static pcsweep.core.model.Column.Better.HIGHER;
import static pcsweep.core.model.Column.Better.LOWER;

import java.util.List;
import java.util.stream.Stream;
import pcsweep.core.model.Column;
import pcsweep.core.model.Headlines;
import pcsweep.core.model.Outputs;

/** The scores that several models of patches have. */
public final class PatchScores {
  public static final Column<Double> LOG_LIKELIHOOD =
      Column.score("log_likelihood", HIGHER, "mean log density of held-out patches, in nats")
          .titled("log-likelihood");
  public static final Column<Double> TRAIN_LOG_LIKELIHOOD =
      Column.score("train_log_likelihood", HIGHER, "mean log density of training patches, in nats")
          .titled("training log-likelihood");
  public static final Column<Double> EXPLAINED_VARIANCE =
      Column.score(
          "explained_variance",
          HIGHER,
          "share of held-out patches' variance that is reconstructed");
  public static final Column<Double> TRAIN_ERROR =
      Column.score(
              "train_error", LOWER, "share of training patches' variance that is not reconstructed")
          .titled("training error");
  public static final Column<Double> KURTOSIS =
      Column.score(
          "kurtosis",
          HIGHER,
          "how sparse the units' responses to held-out patches are; their mean excess kurtosis, which is 0 for a Gaussian");
  public static final Column<Double> GABOR_SHARE =
      Column.score("gabor_share", HIGHER, "share of the fields that are localized Gabor functions")
          .titled("share of Gabor fields");
  public static final Column<Double> GABOR_CORRELATION =
      Column.real("gabor_correlation", "of a field with the Gabor function that fits it best");
  public static final Column<Double> GABOR_WIDTH =
      Column.real("gabor_width", "the larger deviation of that function's envelope, in pixels");

  private PatchScores() {}

  /** Outputs whose first two scores are the headlines. */
  public static Outputs outputs(
      List<Column<Double>> scores, List<Column<?>> epochs, List<Column<?>> samples) {
    return new Outputs(
        scores,
        List.of(),
        Stream.concat(epochs.stream(), Stream.of(RunContext.SECONDS)).toList(),
        samples,
        Headlines.of(scores.get(0), scores.get(1)));
  }
}
