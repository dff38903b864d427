package pcsweep.core.pcn.scoring;

import static pcsweep.core.model.Column.Better.HIGHER;
import static pcsweep.core.model.Column.Better.LOWER;
import static pcsweep.core.pcn.Parameters.BOTTOM_UP;
import static pcsweep.core.pcn.Parameters.HIDE;
import static pcsweep.core.pcn.Parameters.SAMPLES_PER_CLASS;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import pcsweep.core.model.Column;
import pcsweep.core.model.Headlines;
import pcsweep.core.model.Outputs;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.Parameters.Hide;

/** The columns that the network adds to the tables. */
public final class Scores {
  public static final Column<Double> TRAIN_ACCURACY =
      Column.score(
              "train_accuracy", HIGHER, "share of the training rows that are classified rightly")
          .titled("training accuracy");
  public static final Column<Double> VALIDATION_ACCURACY =
      Column.score(
          "validation_accuracy",
          HIGHER,
          "share of the rows held out of training that are classified rightly");
  public static final Column<Double> TEST_ACCURACY =
      Column.score(
          "test_accuracy",
          HIGHER,
          "share of the test rows that are classified rightly; it never chooses a setting");
  public static final Column<Double> VALIDATION_BALANCED_ACCURACY =
      Column.score(
              "validation_balanced_accuracy",
              HIGHER,
              "mean of each class's accuracy on the held-out rows")
          .titled("balanced validation accuracy");
  public static final Column<Double> TEST_BALANCED_ACCURACY =
      Column.score(
              "test_balanced_accuracy", HIGHER, "mean of each class's accuracy on the test part")
          .titled("balanced test accuracy");
  public static final Column<Double> CONCORDANCE =
      Column.score(
              "gen_concordance",
              HIGHER,
              "how well the samples show what sets each class apart, in pattern and in strength; 1 is perfect, and 0 is not at all")
          .titled("generation concordance");
  public static final Column<Double> CONTRAST =
      Column.score(
              "gen_contrast",
              HIGHER,
              "how well the samples show what sets each class apart, in pattern alone; a correlation")
          .titled("generation contrast");
  public static final Column<Double> CORRELATION =
      Column.score(
              "gen_correlation", HIGHER, "correlation of each class's sample with the class's mean")
          .titled("generation correlation");
  public static final Column<Double> DISTANCE =
      Column.score(
              "gen_distance",
              LOWER,
              "from a class's sample to its mean, over the class's RMS radius; under 1 is inside the class")
          .titled("generation distance");
  public static final Column<Double> RECOGNIZED =
      Column.score(
              "gen_recognized",
              HIGHER,
              "share of the classes whose sample is nearer to their own mean than to any other")
          .titled("share of samples recognized");
  public static final Column<Double> RESIDUAL =
      Column.score("gen_residual", LOWER, "size of the prediction errors when generation ends")
          .titled("residual error ‖ε‖");
  public static final Column<Double> TEACHES =
      Column.score(
              "gen_teaches",
              HIGHER,
              "validation accuracy of naming each row after the nearest sample")
          .titled("accuracy taught by samples");
  public static final Column<Double> FAITHFUL =
      Column.score(
              "gen_faithful", HIGHER, "share of samples whose nearest training row has their class")
          .titled("share of faithful samples");
  public static final Column<Double> SPREAD =
      Column.real(
              "gen_spread",
              "the samples' RMS radius over their class's; 1 is as varied as the data")
          .titled("spread of samples");
  public static final Column<Double> COMPLETION_ERROR =
      Column.score(
          "completion_error", LOWER, "mean squared error of the hidden values, in scaled features");
  public static final Column<Double> OCCLUDED_ACCURACY =
      Column.score("occluded_accuracy", HIGHER, "accuracy on validation rows with a part hidden");
  public static final Column<Long> STEPS = Column.whole("steps", "most steps in one hold");
  public static final Column<Double> DRIFT =
      Column.real("gen_drift", "how far the samples moved in the last tenth of generation");
  public static final Column<List<Double>> WEIGHT_ANGLES =
      Column.reals(
          "weight_angles",
          "degrees that each M turned in training, in the order of weight_norms; decay alone turns none");

  public static final Column<Double> ENERGY =
      Column.score("energy", LOWER, "mean energy at the end of a hold");
  public static final Column<List<Double>> WEIGHT_NORMS =
      Column.reals(
          "weight_norms", "Frobenius norm of each M, lowest first and bottom-up before top-down");
  public static final Column<Double> SECONDS = Column.real("seconds", "time to train the epoch");

  /** Measured of each sample, and averaged for the run. */
  static final List<Column<Double>> GENERATION =
      List.of(CONCORDANCE, CONTRAST, CORRELATION, DISTANCE, RECOGNIZED, RESIDUAL);

  public static final Outputs OUTPUTS =
      new Outputs(
          List.of(
              TRAIN_ACCURACY,
              VALIDATION_ACCURACY,
              TEST_ACCURACY,
              VALIDATION_BALANCED_ACCURACY,
              TEST_BALANCED_ACCURACY,
              CONCORDANCE,
              CONTRAST,
              CORRELATION,
              DISTANCE,
              RECOGNIZED,
              RESIDUAL,
              TEACHES,
              FAITHFUL,
              SPREAD,
              COMPLETION_ERROR,
              OCCLUDED_ACCURACY),
          List.of(STEPS, DRIFT, WEIGHT_ANGLES),
          List.of(ENERGY, VALIDATION_ACCURACY, WEIGHT_NORMS, SECONDS),
          Stream.<Column<?>>concat(GENERATION.stream(), Stream.of(Sample.SOLUTION_SPACE)).toList(),
          new Headlines(
              List.of(VALIDATION_ACCURACY, TRAIN_ACCURACY), List.of(CONCORDANCE, CONTRAST)));

  private Scores() {}

  /** Those that choose settings and cannot be measured. A correlation needs two features. */
  public static List<Column<Double>> absent(Settings settings, boolean heldOut, int features) {
    List<Column<Double>> absent = new ArrayList<>();
    if (!heldOut) {
      absent.addAll(List.of(VALIDATION_ACCURACY, VALIDATION_BALANCED_ACCURACY, TEACHES));
    } else if (settings.get(BOTTOM_UP) == 0) {
      absent.add(TRAIN_ACCURACY);
    }
    if (settings.get(SAMPLES_PER_CLASS) == 1) {
      absent.addAll(List.of(TEACHES, FAITHFUL, SPREAD));
    }
    if (settings.get(HIDE) == Hide.NONE) {
      absent.addAll(List.of(COMPLETION_ERROR, OCCLUDED_ACCURACY));
    }
    if (features < 2) {
      absent.addAll(List.of(CONTRAST, CORRELATION));
    }
    return absent;
  }
}
