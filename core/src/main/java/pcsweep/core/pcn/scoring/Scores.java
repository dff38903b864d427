package pcsweep.core.pcn.scoring;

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

/**
 * The columns that the network adds to the tables. G_c is the sample of class c, and μ_c the
 * class's mean.
 */
public final class Scores {
  public static final Column<Double> TRAIN_ACCURACY =
      Column.real("train_accuracy", "accuracy on training rows");
  public static final Column<Double> VALIDATION_ACCURACY =
      Column.real("validation_accuracy", "accuracy on the rows held out of training");
  public static final Column<Double> TEST_ACCURACY =
      Column.real("test_accuracy", "accuracy on the test part");
  public static final Column<Double> VALIDATION_BALANCED_ACCURACY =
      Column.real("validation_balanced_accuracy", "mean of each class's accuracy on those rows");
  public static final Column<Double> TEST_BALANCED_ACCURACY =
      Column.real("test_balanced_accuracy", "mean of each class's accuracy on the test part");
  public static final Column<Double> CONCORDANCE =
      Column.real(
          "gen_concordance",
          "agreement of G_c − mean(G) with μ_c − mean(μ), in pattern and strength");
  public static final Column<Double> CONTRAST =
      Column.real("gen_contrast", "correlation of G_c − mean(G) with μ_c − mean(μ)");
  public static final Column<Double> CORRELATION =
      Column.real("gen_correlation", "correlation of G_c with μ_c");
  public static final Column<Double> DISTANCE =
      Column.real("gen_distance", "‖G_c − μ_c‖ over the class's RMS radius; under 1 is inside it");
  public static final Column<Double> RECOGNIZED =
      Column.real("gen_recognized", "share of G_c whose nearest class mean is μ_c");
  public static final Column<Double> RESIDUAL =
      Column.real("gen_residual", "‖ε‖ when generation ends");
  public static final Column<Double> TEACHES =
      Column.real("gen_teaches", "validation accuracy of the nearest sample's class");
  public static final Column<Double> FAITHFUL =
      Column.real("gen_faithful", "share of samples whose nearest training row has their class");
  public static final Column<Double> SPREAD =
      Column.real("gen_spread", "the samples' RMS radius over their class's");
  public static final Column<Double> COMPLETION_ERROR =
      Column.real(
          "completion_error", "mean squared error of the hidden values, in scaled features");
  public static final Column<Double> OCCLUDED_ACCURACY =
      Column.real("occluded_accuracy", "accuracy on validation rows with a part hidden");
  public static final Column<Long> STEPS = Column.whole("steps", "most steps in one hold");
  public static final Column<Double> DRIFT =
      Column.real("gen_drift", "how far the samples moved in the last tenth of generation");
  public static final Column<List<Double>> WEIGHT_ANGLES =
      Column.reals(
          "weight_angles",
          "degrees that each M turned in training, in the order of weight_norms; decay alone turns none");

  public static final Column<Double> ENERGY =
      Column.real("energy", "mean energy at the end of a hold");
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
