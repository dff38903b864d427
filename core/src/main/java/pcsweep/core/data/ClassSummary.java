package pcsweep.core.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What a class looks like, without any one of its rows.
 *
 * @param mean of each feature over the class's training rows
 * @param spread the standard deviation of each feature over those rows
 */
public record ClassSummary(String label, float[] mean, float[] spread) {
  /**
   * The mean of one row is that row, two rows are the mean ± the spread, and a few images show
   * through their mean. Copies of a row hide nothing, so they count once.
   */
  public static final int FEWEST_ROWS = 10;

  /** Of each class that has {@link #FEWEST_ROWS} different training rows. */
  public static List<ClassSummary> of(Dataset data) {
    Examples train = data.train();
    List<StoredRow> stored = train.stored();
    List<ClassSummary> summaries = new ArrayList<>();
    for (int[] members : train.byClass()) {
      if (Arrays.stream(members).mapToObj(stored::get).distinct().limit(FEWEST_ROWS).count()
          == FEWEST_ROWS) {
        List<float[]> rows = Rows.lazily(members.length, i -> train.row(members[i]));
        double[] mean = Rows.mean(rows);
        double[] spread = Arrays.stream(Rows.variance(rows, mean)).map(Math::sqrt).toArray();
        String label = data.labels().get(train.classes()[members[0]]);
        summaries.add(new ClassSummary(label, Rows.narrow(mean), Rows.narrow(spread)));
      }
    }
    return summaries;
  }
}
