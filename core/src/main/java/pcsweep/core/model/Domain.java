package pcsweep.core.model;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The values that a parameter can take, and how they are spelled. */
public sealed interface Domain<T> {
  /** The value that a number, word or list stands for; empty if it is outside the domain. */
  Optional<T> parse(Object written);

  /** Completes "must be …". */
  String describe();

  Column.Type type();

  /** The value as its {@link #type} carries it. */
  default Object plain(Object value) {
    return value;
  }

  /** The one spelling of a plain value, which {@link #parse} reads back. */
  static String spell(Object plain) {
    if (plain instanceof Double number && Double.isFinite(number)) {
      // Double.toString differs between JDKs; twelve significant digits do not.
      return Real.rounded(new BigDecimal(number)).stripTrailingZeros().toPlainString();
    }
    if (plain instanceof List<?> list) {
      return list.stream().map(Domain::spell).collect(joining(",", "[", "]"));
    }
    return plain.toString();
  }

  private static Optional<BigDecimal> number(Object written) {
    try {
      BigDecimal number = new BigDecimal(written.toString().strip());
      return Optional.of(number).filter(n -> Math.abs((long) n.scale()) < 400);
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
    }
  }

  /** Real numbers, kept to twelve significant digits so that 0.1 + 0.2 is the same run as 0.3. */
  record Real(double least, double most) implements Domain<Double> {
    private static final MathContext DIGITS = new MathContext(12);

    private static BigDecimal rounded(BigDecimal number) {
      return number.round(DIGITS);
    }

    @Override
    public Optional<Double> parse(Object written) {
      return number(written)
          .map(n -> rounded(n).doubleValue())
          .filter(x -> least <= x && x <= most);
    }

    @Override
    public String describe() {
      return "a number from " + spell(least) + " to " + spell(most);
    }

    @Override
    public Column.Type type() {
      return Column.Type.REAL;
    }
  }

  record Whole(long least, long most) implements Domain<Long> {
    @Override
    public Optional<Long> parse(Object written) {
      return number(written)
          .filter(n -> n.stripTrailingZeros().scale() <= 0)
          .filter(n -> n.compareTo(BigDecimal.valueOf(least)) >= 0)
          .filter(n -> n.compareTo(BigDecimal.valueOf(most)) <= 0)
          .map(BigDecimal::longValue);
    }

    @Override
    public String describe() {
      return "a whole number from " + least + " to " + most;
    }

    @Override
    public Column.Type type() {
      return Column.Type.WHOLE;
    }
  }

  /** A list of layer sizes. A lone number is a list of one. */
  record Sizes(int mostLayers, Whole size) implements Domain<List<Long>> {
    @Override
    public Optional<List<Long>> parse(Object written) {
      List<?> items = written instanceof List<?> list ? list : List.of(written);
      List<Long> sizes = new ArrayList<>();
      items.forEach(item -> size.parse(String.valueOf(item)).ifPresent(sizes::add));
      return Optional.of(List.copyOf(sizes))
          .filter(all -> all.size() == items.size() && all.size() <= mostLayers);
    }

    @Override
    public String describe() {
      return "a list of at most " + mostLayers + " sizes, each " + size.describe();
    }

    @Override
    public Column.Type type() {
      return Column.Type.WHOLES;
    }
  }

  /** An enum's constants, in any letter case and with any of "_", "-" or nothing between words. */
  record Choice<E extends Enum<E>>(Class<E> options) implements Domain<E> {
    @Override
    public Optional<E> parse(Object written) {
      String word = written instanceof Boolean yes ? (yes ? "yes" : "no") : written.toString();
      return Arrays.stream(options.getEnumConstants())
          .filter(option -> fold(option.name()).equals(fold(word)))
          .findFirst();
    }

    @Override
    public String describe() {
      return Arrays.stream(options.getEnumConstants())
          .map(this::plain)
          .collect(joining(", ", "one of ", ""));
    }

    @Override
    public Column.Type type() {
      return Column.Type.TEXT;
    }

    @Override
    public String plain(Object value) {
      return value.toString().toLowerCase(Locale.ROOT);
    }

    /** What is left of a word when letter case and separators do not count. */
    public static String fold(String word) {
      return word.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
    }
  }

  record Flag() implements Domain<Boolean> {
    @Override
    public Optional<Boolean> parse(Object written) {
      return switch (Choice.fold(written.toString())) {
        case "true", "yes", "on" -> Optional.of(true);
        case "false", "no", "off" -> Optional.of(false);
        default -> Optional.empty();
      };
    }

    @Override
    public String describe() {
      return "true or false";
    }

    @Override
    public Column.Type type() {
      return Column.Type.FLAG;
    }
  }

  record Text(String describe) implements Domain<String> {
    @Override
    public Optional<String> parse(Object written) {
      boolean scalar = written instanceof String || written instanceof Number;
      return scalar ? Optional.of(written.toString()) : Optional.empty();
    }

    @Override
    public Column.Type type() {
      return Column.Type.TEXT;
    }
  }
}
