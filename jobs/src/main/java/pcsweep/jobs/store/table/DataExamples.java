package pcsweep.jobs.store.table;

import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.KIND;
import static pcsweep.jobs.store.table.TableColumns.LABEL;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pcsweep.core.data.ClassSummary;
import pcsweep.core.data.Data;
import pcsweep.core.data.Dataset;
import pcsweep.core.model.Model;
import pcsweep.core.model.Tensor;

/**
 * What the table {@code examples} holds of one data set.
 *
 * @param real rows of the data
 * @param means of the classes that are large enough to hide their rows
 * @param spreads of the same classes, in the same order
 * @param range of images whose real rows are left out: the values that are black and white
 */
public record DataExamples(
    List<Tensor> real, List<Tensor> means, List<Tensor> spreads, Optional<Tensor> range) {
  // The values of the column kind.
  static final String ROW = "row";
  public static final String MEAN = "mean";
  public static final String SPREAD = "spread";
  private static final String RANGE = "range";

  /** The ends of a range are rounded outward, by at most this share of its width. */
  private static final double RANGE_ROUNDING = 1.0 / 64;

  /** Takes the table's rows of one data set. */
  public static DataExamples of(List<Row> rows) {
    return new DataExamples(
        ofKind(ROW, rows),
        ofKind(MEAN, rows),
        ofKind(SPREAD, rows),
        ofKind(RANGE, rows).stream().findFirst());
  }

  public static DataExamples realRows(Model model, Data data) {
    return new DataExamples(model.examples(data), List.of(), List.of(), Optional.empty());
  }

  /** What stands in for the real rows that the model would show. */
  public static DataExamples summaries(Model model, Data data) {
    List<Tensor> real = model.examples(data);
    List<Tensor> means = new ArrayList<>();
    List<Tensor> spreads = new ArrayList<>();
    if (!real.isEmpty() && data instanceof Dataset set) {
      for (ClassSummary summary : ClassSummary.of(set)) {
        means.add(new Tensor(summary.label(), set.shape(), summary.mean()));
        spreads.add(new Tensor(summary.label(), set.shape(), summary.spread()));
      }
    }
    return new DataExamples(List.of(), means, spreads, rangeOf(real));
  }

  /** With the other's rows of each kind that this has none of. */
  public DataExamples or(DataExamples other) {
    return new DataExamples(
        real.isEmpty() ? other.real : real,
        means.isEmpty() ? other.means : means,
        means.isEmpty() ? other.spreads : spreads,
        range.or(other::range));
  }

  /** The range of the real rows stays, so that samples keep their brightness. */
  public DataExamples withoutReal() {
    return new DataExamples(List.of(), means, spreads, range.or(() -> rangeOf(real)));
  }

  /** Rows whose values span the scale on which samples are drawn. They are not to be shown. */
  public List<Tensor> scale() {
    if (!real.isEmpty()) {
      return real;
    }
    return range
        .map(ends -> List.of(new Tensor("", List.of(1L, 2L), ends.values())))
        .orElseGet(() -> Stream.concat(meansPlus(-1), meansPlus(1)).toList());
  }

  public List<Row> rows(Model model, String dataId) {
    Schema schema = Table.EXAMPLES.schema(model);
    return Stream.of(
            rows(schema, ROW, real),
            rows(schema, MEAN, means),
            rows(schema, SPREAD, spreads),
            rows(schema, RANGE, range.stream().toList()))
        .flatMap(rows -> rows)
        .map(row -> row.put(DATA_ID, dataId))
        .toList();
  }

  private static Stream<Row> rows(Schema schema, String kind, List<Tensor> tensors) {
    return tensors.stream().map(tensor -> new Row(schema).put(KIND, kind).putTensor(LABEL, tensor));
  }

  private static List<Tensor> ofKind(String kind, List<Row> rows) {
    return rows.stream()
        .filter(row -> row.get(KIND).equals(kind))
        .map(row -> row.tensor(LABEL))
        .toList();
  }

  /** Each class's mean, moved by so many of its spreads. */
  private Stream<Tensor> meansPlus(int deviations) {
    return IntStream.range(0, means.size())
        .mapToObj(
            c -> {
              float[] values = means.get(c).values().clone();
              for (int i = 0; i < values.length; i++) {
                values[i] += deviations * spreads.get(c).values()[i];
              }
              return new Tensor(means.get(c).name(), means.get(c).shape(), values);
            });
  }

  /** Empty unless they are images. It is rounded, or each end would be a value of a real row. */
  private static Optional<Tensor> rangeOf(List<Tensor> real) {
    if (real.isEmpty() || real.get(0).shape().size() < 2) {
      return Optional.empty();
    }
    DoubleSummaryStatistics all =
        real.stream()
            .map(Tensor::values)
            .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(i -> row[i]))
            .summaryStatistics();
    double width = all.getMax() > all.getMin() ? all.getMax() - all.getMin() : 1;
    double step = Math.scalb(1.0, Math.getExponent(RANGE_ROUNDING * width));
    float black = (float) (step * Math.floor(all.getMin() / step));
    float white = (float) (step * Math.ceil(all.getMax() / step));
    return Optional.of(Tensor.of("", new float[] {black, white}));
  }
}
