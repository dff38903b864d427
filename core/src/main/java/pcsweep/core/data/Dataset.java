package pcsweep.core.data;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pcsweep.core.BadInputException;
import pcsweep.core.Fingerprint;
import pcsweep.core.SoftCache;

/**
 * Labelled vectors in their own units, in a training and a test part. Rows are put in one order, so
 * that the same samples give the same runs however a file lists them.
 */
public final class Dataset implements Data {
  /** The share of each class that is tested on, unless the data or the user says otherwise. */
  public static final double USUAL_TEST_FRACTION = 0.2;

  /** The headers of its objects, and its places in arrays. */
  private static final int BYTES_BESIDE_A_ROW = 48;

  private final List<String> labels;
  private final List<Long> shape;
  private final Examples train;
  private final Examples test;
  private final Splitting splitting;
  private final String contentId;
  private final String id;
  private final SoftCache cache = new SoftCache();
  private final Map<Double, Validation> validations = new ConcurrentHashMap<>();

  /**
   * How rows are held out.
   *
   * @param testFraction the share that became the test part; NaN if the data came in two parts
   */
  private record Splitting(double testFraction, boolean copiesTogether) implements Serializable {}

  /** What holding out a share of the training rows comes to. */
  private record Validation(int kept, int usuallyKept, boolean movesCopies)
      implements Serializable {}

  /**
   * Takes over the rows, which must not change afterwards.
   *
   * @param shape of one row: its length, or an image's height, width and any channels
   * @throws BadInputException if the parts do not make a classification problem
   */
  public Dataset(Labelled train, Labelled test, List<Long> shape) {
    this(train, test, shape, new Splitting(Double.NaN, true));
  }

  private Dataset(Labelled train, Labelled test, List<Long> shape, Splitting splitting) {
    labels = train.classes();
    if (labels.size() < 2) {
      throw new BadInputException(
          "a classifier needs two classes or more, but the training labels are " + labels);
    }
    this.shape = List.copyOf(shape);
    this.train = checked(train, "training", labels, shape);
    this.test = checked(test, "test", labels, shape);
    this.splitting = splitting;
    contentId = fingerprint();
    id = contentId;
  }

  private Dataset(Dataset rows, List<Long> shape) {
    labels = rows.labels;
    this.shape = List.copyOf(shape);
    train = rows.train;
    test = rows.test;
    splitting = rows.splitting;
    contentId = rows.contentId;
    id = new Fingerprint().add(contentId).add(this.shape.toString()).id();
  }

  /** Rows that come in one part, with a share of each class held out as the test part. */
  public static Dataset split(Labelled all, double testFraction, List<Long> shape) {
    return of(all.split(testFraction), testFraction, shape);
  }

  /** From what {@link Labelled#split} gave for this share. */
  public static Dataset of(Labelled.Split parts, double testFraction, List<Long> shape) {
    return new Dataset(parts.kept(), parts.heldOut(), shape, new Splitting(testFraction, true));
  }

  /**
   * The same rows in a shape that is not their own. Samples are stored in it, so the id changes.
   */
  public Dataset reshaped(List<Long> other) {
    return other.equals(shape) ? this : new Dataset(this, other);
  }

  /** The first release split without regard to copies. */
  @Override
  public Dataset asFirstReleased() {
    return derived(
        "as first released",
        Dataset.class,
        () -> {
          double fraction = splitting.testFraction;
          Examples.Split parts =
              Double.isNaN(fraction)
                  ? new Examples.Split(train, test)
                  : all().split(fraction, false);
          return new Dataset(
              Labelled.of(parts.kept(), labels),
              Labelled.of(parts.heldOut(), labels),
              shape,
              new Splitting(fraction, false));
        });
  }

  /** How many values a row of this shape has. */
  public static int features(List<Long> shape) {
    return Math.toIntExact(shape.stream().reduce(1L, Math::multiplyExact));
  }

  /** The classes as the user wrote them: in numeric order if all are numbers. */
  public List<String> labels() {
    return labels;
  }

  public List<Long> shape() {
    return shape;
  }

  public boolean isImages() {
    return shape.size() > 1;
  }

  public int features() {
    return features(shape);
  }

  public Examples train() {
    return train;
  }

  public Examples test() {
    return test;
  }

  /** The rows of each class, in both parts together. */
  public int[] classSizes() {
    return all().classSizes();
  }

  /** The training part, with this share held out for validation. */
  public Examples.Split validationSplit(double fraction) {
    return train.split(fraction, splitting.copiesTogether);
  }

  /** How many training rows are left when this share is held out for validation. */
  public int kept(double fraction) {
    return validation(fraction).kept;
  }

  /** About as {@link #kept}, but the same whatever share {@link #split} was asked to test on. */
  public int usuallyKept(double fraction) {
    return validation(fraction).usuallyKept;
  }

  /** Whether keeping copies together changes which rows this share holds out for validation. */
  public boolean movesCopies(double fraction) {
    return validation(fraction).movesCopies;
  }

  @Override
  public long bytes() {
    return all().stored().stream().mapToLong(row -> row.bytes() + BYTES_BESIDE_A_ROW).sum();
  }

  /**
   * Holds the rows that another data set has too only once. This comes before any use of this one.
   */
  public void shareRowsWith(Dataset other) {
    Map<StoredRow, StoredRow> pool = new HashMap<>();
    other.all().stored().forEach(row -> pool.put(row, row));
    train.share(pool);
    test.share(pool);
  }

  @Override
  public String contentId() {
    return contentId;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String describe() {
    return String.format(
        Locale.ROOT,
        "%,d training and %,d test rows, %s, %,d classes",
        train.size(),
        test.size(),
        describe(shape),
        labels.size());
  }

  /** "4 features", "784 features (28 x 28)". */
  public static String describe(List<Long> shape) {
    String sides = shape.stream().map(String::valueOf).collect(joining(" x ", " (", ")"));
    return String.format(
        Locale.ROOT, "%,d features%s", features(shape), shape.size() > 1 ? sides : "");
  }

  /** Whether no training value is negative. */
  public boolean isNonNegative() {
    return derived(
        "non-negative", Boolean.class, () -> train.view().stream().allMatch(Rows::isNonNegative));
  }

  /** The largest magnitude of a training value. */
  public float largest() {
    return derived("largest", Float.class, () -> Rows.largest(train.view()));
  }

  /** Something computed from this data, once for all the runs that ask with an equal key. */
  <T> T derived(Object key, Class<T> type, Supplier<T> compute) {
    return cache.get(key, type, compute);
  }

  private Validation validation(double fraction) {
    return validations.computeIfAbsent(
        fraction,
        absent -> {
          Examples kept = validationSplit(fraction).kept();
          IntStream usual =
              Double.isNaN(splitting.testFraction)
                  ? IntStream.of(train.classSizes())
                  : IntStream.of(classSizes())
                      .map(size -> size - Examples.heldOut(size, USUAL_TEST_FRACTION));
          return new Validation(
              kept.size(),
              usual.map(size -> size - Examples.heldOut(size, fraction)).sum(),
              !kept.stored().equals(train.split(fraction, false).kept().stored()));
        });
  }

  private Examples all() {
    return train.followedBy(test);
  }

  private static Examples checked(
      Labelled part, String name, List<String> labels, List<Long> shape) {
    int features = features(shape);
    for (int i = 0; i < part.rows().length; i++) {
      Rows.requireUsable(part.rows()[i], features, name + " row " + (i + 1));
    }
    return part.indexed(name, labels).compact().sorted();
  }

  private String fingerprint() {
    Fingerprint hash = new Fingerprint().add(labels.size());
    labels.stream().map(Labelled::meaning).forEach(hash::add);
    Stream.of(train, test)
        .forEach(
            part -> {
              hash.add(part.size());
              for (int i = 0; i < part.size(); i++) {
                hash.add(part.classes()[i]).add(part.row(i));
              }
            });
    return hash.id();
  }
}
