package pcsweep.core.data;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pcsweep.core.BadInputException;
import pcsweep.core.Fingerprint;

/**
 * Labelled vectors in their own units, in a training and a test part. Rows are put in one order, so
 * that the same samples give the same runs however a file lists them.
 */
public final class Dataset implements Data {
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d*)?");

  private final List<String> labels;
  private final List<Long> shape;
  private final Examples train;
  private final Examples test;
  private final int[] classSizes;
  private final String id;
  private final Memo memo = new Memo();

  /**
   * Takes over the rows, which must not change afterwards.
   *
   * @param shape of one row: its length, or an image's height, width and any channels
   * @throws BadInputException if the parts do not make a classification problem
   */
  public Dataset(Labelled train, Labelled test, List<Long> shape) {
    this.labels = inOrder(train.labels());
    this.shape = List.copyOf(shape);
    if (labels.size() < 2) {
      throw new BadInputException(
          "a classifier needs two classes or more, but the training labels are " + labels);
    }
    this.train = indexed(train, "training");
    this.test = indexed(test, "test");
    classSizes = new int[labels.size()];
    Arrays.stream(this.train.classes()).forEach(c -> classSizes[c]++);
    id = fingerprint();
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
    return Math.toIntExact(shape.stream().reduce(1L, Math::multiplyExact));
  }

  public Examples train() {
    return train;
  }

  public Examples test() {
    return test;
  }

  /** How many training rows are left when this share is held out for validation. */
  public int kept(double fraction) {
    return Arrays.stream(classSizes).map(size -> size - Examples.heldOut(size, fraction)).sum();
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String describe() {
    return String.format(
        Locale.ROOT,
        "%,d training and %,d test rows, %,d features%s, %,d classes",
        train.size(),
        test.size(),
        features(),
        isImages() ? shape.stream().map(String::valueOf).collect(joining(" x ", " (", ")")) : "",
        labels.size());
  }

  /** Something computed from this data, once for all the runs that ask with an equal key. */
  <T> T derived(Object key, Class<T> type, Supplier<T> compute) {
    return memo.get(key, type, compute);
  }

  private static List<String> inOrder(List<String> labels) {
    List<String> distinct = labels.stream().distinct().sorted().toList();
    return distinct.stream().allMatch(NUMBER.asMatchPredicate())
        ? distinct.stream().sorted(Comparator.comparing(BigDecimal::new)).toList()
        : distinct;
  }

  private Examples indexed(Labelled part, String name) {
    Map<String, Integer> indices = new HashMap<>();
    labels.forEach(label -> indices.put(label, indices.size()));
    int features = features();
    int[] classes = new int[part.labels().size()];
    Examples examples = new Examples(part.rows(), classes);
    for (int i = 0; i < classes.length; i++) {
      Integer index = indices.get(part.labels().get(i));
      if (index == null) {
        throw new BadInputException(
            "%s row %d has the label \"%s\", which no training row has"
                .formatted(name, i + 1, part.labels().get(i)));
      }
      classes[i] = index;
      Rows.requireUsable(part.rows()[i], features, name + " row " + (i + 1));
    }
    return examples.sorted();
  }

  private String fingerprint() {
    Fingerprint hash = new Fingerprint().add(labels.size());
    labels.forEach(hash::add);
    Stream.of(train, test)
        .forEach(
            part -> {
              hash.add(part.size());
              for (int i = 0; i < part.size(); i++) {
                hash.add(part.classes()[i]).add(part.rows()[i]);
              }
            });
    return hash.id();
  }
}
