package pcsweep.core.vision;

import static pcsweep.core.vision.PatchScores.GABOR_CORRELATION;
import static pcsweep.core.vision.PatchScores.GABOR_SHARE;
import static pcsweep.core.vision.PatchScores.GABOR_WIDTH;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.Cancellation;
import pcsweep.core.data.image.Image;
import pcsweep.core.model.Column;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Result;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Status;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Warning;
import pcsweep.core.vision.analysis.Gabor;

/** The scores and samples of one evaluation, as they are gathered. */
public final class Assessment {
  /** How many patches a model synthesizes. */
  public static final int SYNTHESES = 36;

  private final Cancellation cancellation;
  private Measures scores = Measures.NONE;
  private final List<Sample> samples = new ArrayList<>();

  private final List<Warning> warnings = new ArrayList<>();

  Assessment(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  public void score(Column<Double> column, double value) {
    scores = scores.with(column, value);
  }

  public void warn(Warning warning) {
    warnings.add(warning);
  }

  public void show(String kind, int index, Image image, Measures measures) {
    List<Long> shape = List.of((long) image.height(), (long) image.width());
    Tensor tensor = new Tensor(kind + " " + (index + 1), shape, image.pixels());
    samples.add(new Sample(kind, tensor, measures));
  }

  /** Shows each row as a square patch. */
  public void show(String kind, RealMatrix rows) {
    for (int i = 0; i < rows.getRowDimension(); i++) {
      show(kind, i, Image.square(rows.getRow(i)), Measures.NONE);
    }
  }

  /** Shows each row with its Gabor fit, and scores the share that are localized Gabors. */
  public void showFields(String kind, RealMatrix rows) {
    showFields(kind, rows, row -> Measures.NONE);
  }

  /** The same, with further measures of each row. */
  public void showFields(String kind, RealMatrix rows, IntFunction<Measures> further) {
    double gabors = 0;
    for (int i = 0; i < rows.getRowDimension(); i++) {
      cancellation.check();
      Image field = Image.square(rows.getRow(i));
      Gabor fit = Gabor.fit(field);
      gabors += fit.isLocalized() ? 1 : 0;
      Measures measures =
          further
              .apply(i)
              .with(GABOR_CORRELATION, fit.correlation())
              .with(GABOR_WIDTH, fit.width());
      show(kind, i, field, measures);
    }
    score(GABOR_SHARE, gabors / rows.getRowDimension());
  }

  Result result(List<Measures> epochs, double trainSeconds) {
    return new Result(
        Status.OK,
        scores,
        epochs,
        List.copyOf(samples),
        trainSeconds,
        List.copyOf(warnings),
        List.of());
  }
}
