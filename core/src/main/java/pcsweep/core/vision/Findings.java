package pcsweep.core.vision;

import static pcsweep.core.vision.Shared.GABOR_CORRELATION;
import static pcsweep.core.vision.Shared.GABOR_SHARE;
import static pcsweep.core.vision.Shared.GABOR_WIDTH;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.data.Image;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Column;
import pcsweep.core.model.Result;
import pcsweep.core.model.Tensor;

/** The scores and samples of one evaluation, as they are gathered. */
final class Findings {
  /** How many patches a model synthesizes. */
  static final int SYNTHESES = 36;

  private final Runnable checkpoint;
  private final Map<String, Object> scores = new HashMap<>();
  private final List<Result.Sample> samples = new ArrayList<>();

  Findings(Runnable checkpoint) {
    this.checkpoint = checkpoint;
  }

  void score(Column column, double value) {
    scores.put(column.name(), value);
  }

  void show(String group, int index, Image image, Map<String, Object> measures) {
    List<Long> shape = List.of((long) image.height(), (long) image.width());
    Tensor tensor = new Tensor(group + " " + (index + 1), shape, image.pixels());
    samples.add(new Result.Sample(tensor, measures));
  }

  /** Shows each row as a square patch. */
  void show(String group, RealMatrix rows) {
    for (int i = 0; i < rows.getRowDimension(); i++) {
      show(group, i, square(rows.getRow(i)), Map.of());
    }
  }

  /** Shows each row with its Gabor fit, and scores the share that are localized Gabors. */
  void showFields(String group, RealMatrix rows) {
    showFields(group, rows, row -> Map.of());
  }

  /** The same, with further measures of each row. */
  void showFields(String group, RealMatrix rows, IntFunction<Map<String, Object>> further) {
    double gabors = 0;
    for (int i = 0; i < rows.getRowDimension(); i++) {
      checkpoint.run();
      Image field = square(rows.getRow(i));
      Gabor fit = Gabor.fit(field);
      gabors += fit.isLocalized() ? 1 : 0;
      Map<String, Object> measures = new HashMap<>(further.apply(i));
      measures.put(GABOR_CORRELATION.name(), fit.correlation());
      measures.put(GABOR_WIDTH.name(), fit.width());
      show(group, i, field, measures);
    }
    score(GABOR_SHARE, gabors / rows.getRowDimension());
  }

  Result result(List<Map<String, Object>> epochs, double trainSeconds) {
    return new Result(null, Map.copyOf(scores), epochs, List.copyOf(samples), trainSeconds);
  }

  static Image square(double[] pixels) {
    int side = (int) Math.round(Math.sqrt(pixels.length));
    return new Image(side, side, Rows.narrow(pixels));
  }
}
