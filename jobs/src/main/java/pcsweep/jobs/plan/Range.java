package pcsweep.jobs.plan;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.plan.bayes.Space;

/** Numbers written as {@code { from, to, count, scale }}. */
record Range(
    Parameter<?> parameter, BigDecimal from, BigDecimal to, Spacing spacing, Optional<Long> count)
    implements Extent {
  enum Spacing {
    LINEAR,
    LOG
  }

  static final Parameter<Long> COUNT = Parameter.whole("count", 1, 1, Sweep.MOST_POINTS, "");
  private static final Parameter<Spacing> SCALE = Parameter.choice("scale", Spacing.LINEAR, "");

  /** Sampled values are cut to this, to be easy to read and to type again. */
  private static final MathContext SAMPLED_DIGITS = new MathContext(6);

  static Optional<Range> read(Entry entry, Parameter<?> parameter, Problems problems) {
    if (!(parameter.fallback() instanceof Number)) {
      problems.add(entry, parameter.name() + " is not a number, so it takes a list, not a range");
      return Optional.empty();
    }
    Map<String, Entry> fields = problems.fields(entry, List.of("from", "to", "count", "scale"));
    Function<String, Optional<Entry>> field = name -> Optional.ofNullable(fields.get(name));
    if (!fields.containsKey("from") || !fields.containsKey("to")) {
      problems.add(entry, "the range of " + parameter.name() + " needs both from and to");
    }
    Optional<BigDecimal> from = field.apply("from").flatMap(e -> end(e, parameter, problems));
    Optional<BigDecimal> to = field.apply("to").flatMap(e -> end(e, parameter, problems));
    Optional<Long> count = field.apply("count").flatMap(e -> problems.parse(e, COUNT));
    Spacing spacing =
        field.apply("scale").flatMap(e -> problems.parse(e, SCALE)).orElse(Spacing.LINEAR);
    if (from.isEmpty() || to.isEmpty() || count.isPresent() != fields.containsKey("count")) {
      return Optional.empty();
    }
    if (spacing == Spacing.LOG && (from.get().signum() <= 0 || to.get().signum() <= 0)) {
      problems.add(entry, "a log range of " + parameter.name() + " must start and end above 0");
      return Optional.empty();
    }
    return Optional.of(new Range(parameter, from.get(), to.get(), spacing, count));
  }

  /** {@code count} evenly spaced values, ends included. Whole numbers need no count. */
  List<BigDecimal> values(Entry entry, Problems problems) {
    if (count.isEmpty() && (!isWhole() || spacing == Spacing.LOG)) {
      problems.add(entry, "the range of " + parameter.name() + " needs a count");
      return List.of();
    }
    double size = count.map(Long::doubleValue).orElse(to.subtract(from).abs().doubleValue() + 1);
    if (size > Sweep.MOST_POINTS) {
      problems.add(entry, "an axis is limited to " + Words.count(Sweep.MOST_POINTS, "value"));
      return List.of();
    }
    return IntStream.range(0, (int) size).mapToObj(i -> at(i / Math.max(1, size - 1), 0)).toList();
  }

  /** The ends of a whole range get their full share. */
  @Override
  public Settings at(double position) {
    return Settings.NONE.with(
        parameter, isWhole() ? at(position, 0.5) : clamped(at(position, 0).round(SAMPLED_DIGITS)));
  }

  @Override
  public OptionalDouble position(Settings settings) {
    BigDecimal value = new BigDecimal(parameter.spell(settings.get(parameter)));
    return clamped(value).compareTo(value) == 0
        ? OptionalDouble.of(position(value.doubleValue()))
        : OptionalDouble.empty();
  }

  @Override
  public Space.Coordinate coordinate() {
    return isWhole()
        ? new Space.Coordinate(true, position -> position(at(position, 0.5).doubleValue()))
        : Space.Coordinate.REAL;
  }

  @Override
  public String describe() {
    return from.toPlainString()
        + " to "
        + to.toPlainString()
        + (spacing == Spacing.LOG ? ", log" : "");
  }

  private double position(double value) {
    double outward = isWhole() ? to.compareTo(from) * 0.5 : 0;
    DoubleUnaryOperator scale = spacing == Spacing.LOG ? StrictMath::log : x -> x;
    double start = scale.applyAsDouble(from.doubleValue() - outward);
    double end = scale.applyAsDouble(to.doubleValue() + outward);
    return start == end ? 0.5 : (scale.applyAsDouble(value) - start) / (end - start);
  }

  private BigDecimal at(double fraction, double margin) {
    double outward = to.compareTo(from) * margin;
    double start = from.doubleValue() - outward;
    double end = to.doubleValue() + outward;
    BigDecimal value =
        spacing == Spacing.LOG
            ? new BigDecimal(start * StrictMath.pow(end / start, fraction))
            : from.add(
                new BigDecimal(
                    fraction * (to.subtract(from).doubleValue() + 2 * outward) - outward));
    return clamped(isWhole() ? value.setScale(0, RoundingMode.HALF_UP) : value);
  }

  private BigDecimal clamped(BigDecimal value) {
    return value.max(from.min(to)).min(from.max(to));
  }

  private boolean isWhole() {
    return parameter.domain() instanceof Domain.Whole;
  }

  private static Optional<BigDecimal> end(Entry entry, Parameter<?> parameter, Problems problems) {
    return problems.parse(entry, parameter).map(value -> new BigDecimal(parameter.spell(value)));
  }
}
