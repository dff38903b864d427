package pcsweep.core.data;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.Seeds;

/** Rows of features, each with the index of its class. Subsets share rows, so none may change. */
public final class Examples implements Serializable {
  private final StoredRow[] rows;
  private final int[] classes;

  public record Split(Examples kept, Examples heldOut) {}

  public Examples(float[][] rows, int[] classes) {
    this(Stream.of(rows).map(StoredRow.Floats::new).toArray(StoredRow[]::new), classes);
  }

  private Examples(StoredRow[] rows, int[] classes) {
    if (rows.length != classes.length) {
      throw new IllegalArgumentException(rows.length + " rows but " + classes.length + " classes");
    }
    this.rows = rows;
    this.classes = classes;
  }

  public int size() {
    return rows.length;
  }

  public int[] classes() {
    return classes;
  }

  public float[] row(int index) {
    return rows[index].values();
  }

  /** All the rows at once, which may take four times the memory that they take here. */
  public float[][] rows() {
    return view().toArray(float[][]::new);
  }

  /** The rows, each unpacked when it is asked for. */
  public List<float[]> view() {
    return Rows.lazily(size(), this::row);
  }

  /** The same rows in as little memory as can be. */
  Examples compact() {
    return new Examples(
        Stream.of(rows).map(row -> StoredRow.compact(row.values())).toArray(StoredRow[]::new),
        classes);
  }

  /** Lets go of each row that the pool has a copy of, and adds the others to the pool. */
  void share(Map<StoredRow, StoredRow> pool) {
    Arrays.setAll(rows, i -> pool.computeIfAbsent(rows[i], row -> row));
  }

  List<StoredRow> stored() {
    return Arrays.asList(rows);
  }

  Examples followedBy(Examples others) {
    return new Examples(
        Stream.concat(Stream.of(rows), Stream.of(others.rows)).toArray(StoredRow[]::new),
        IntStream.concat(IntStream.of(classes), IntStream.of(others.classes)).toArray());
  }

  /** The share of the rows that the largest class has. */
  public double largestShare() {
    return (double) IntStream.of(classSizes()).max().orElse(0) / size();
  }

  /** The indices of the rows, for each class that has any, in the order of the classes. */
  public int[][] byClass() {
    return IntStream.range(0, size())
        .boxed()
        .collect(groupingBy(i -> classes[i], TreeMap::new, toList()))
        .values()
        .stream()
        .map(members -> members.stream().mapToInt(Integer::intValue).toArray())
        .toArray(int[][]::new);
  }

  /** How many rows each class of {@link #byClass} has. */
  int[] classSizes() {
    return Stream.of(byClass()).mapToInt(members -> members.length).toArray();
  }

  /** The rows of one class. */
  public float[][] members(int label) {
    return IntStream.range(0, size())
        .filter(i -> classes[i] == label)
        .mapToObj(this::row)
        .toArray(float[][]::new);
  }

  /**
   * Holds out a share of each class, but never a class's last row, and never some copies of a row
   * without the others. The choice is random, yet the same whenever the examples are, in whatever
   * order they come.
   */
  public Split split(double fraction) {
    return split(fraction, true);
  }

  /** The first release let copies fall on both sides, and its runs were fitted to such splits. */
  Split split(double fraction, boolean copiesTogether) {
    Examples sorted = sorted();
    boolean[] held = sorted.draw("split", members -> heldOut(members, fraction));
    if (copiesTogether) {
      Copies.reunite(sorted, held);
    }
    return new Split(sorted.select(i -> !held[i]), sorted.select(i -> held[i]));
  }

  /**
   * So many rows, in the classes' proportions and with one of each at least. A larger sample holds
   * every smaller one.
   */
  public Examples sample(int count) {
    Examples sorted = sorted();
    int[] sizes = classSizes();
    int[] quotas = new int[sizes.length];
    Arrays.fill(quotas, 1);
    // Sainte-Laguë's method: each further row goes to the class that is furthest behind its share.
    PriorityQueue<Integer> behind =
        new PriorityQueue<>(
            Comparator.comparingDouble((Integer c) -> (quotas[c] + 0.5) / sizes[c])
                .thenComparing(c -> c));
    IntStream.range(0, sizes.length).forEach(behind::add);
    for (int dealt = sizes.length; dealt < count; dealt++) {
      int next = behind.remove();
      quotas[next]++;
      behind.add(next);
    }
    PrimitiveIterator.OfInt quota = IntStream.of(quotas).iterator();
    boolean[] drawn = sorted.draw("sample", members -> quota.nextInt());
    return sorted.select(i -> drawn[i]);
  }

  /** Marks some rows of each class in turn, as many as {@code count} gives for the class's size. */
  private boolean[] draw(String purpose, IntUnaryOperator count) {
    RandomGenerator random = Seeds.stream(0, purpose);
    boolean[] drawn = new boolean[size()];
    for (int[] members : byClass()) {
      MathArrays.shuffle(members, random);
      Arrays.stream(members).limit(count.applyAsInt(members.length)).forEach(i -> drawn[i] = true);
    }
    return drawn;
  }

  /** How many of a class's rows {@link #split} holds out. */
  static int heldOut(int members, double fraction) {
    return (int) Math.min(members - 1, Math.round(members * fraction));
  }

  /** By class and then by content: the one order of these examples. */
  Examples sorted() {
    Comparator<Integer> byClass = Comparator.comparingInt(i -> classes[i]);
    return select(
        IntStream.range(0, size())
            .boxed()
            .sorted(byClass.thenComparing(i -> rows[i]))
            .mapToInt(Integer::intValue)
            .toArray());
  }

  private Examples select(IntPredicate wanted) {
    return select(IntStream.range(0, size()).filter(wanted).toArray());
  }

  private Examples select(int[] indices) {
    return new Examples(
        Arrays.stream(indices).mapToObj(i -> rows[i]).toArray(StoredRow[]::new),
        Arrays.stream(indices).map(i -> classes[i]).toArray());
  }
}
