package pcsweep.core.model;

import java.util.Optional;

/**
 * One setting of a model, declared once.
 *
 * @param former for a parameter added after a release, the value that gives the old behavior; run
 *     ids leave the parameter out while it has that value
 * @param title what a sentence or a figure calls it
 */
public record Parameter<T>(
    String name, Domain<T> domain, T fallback, String help, Optional<T> former, String title) {

  public Parameter(String name, Domain<T> domain, T fallback, String help) {
    this(name, domain, fallback, help, Optional.empty(), Column.titleOf(name));
  }

  public static Parameter<Double> real(
      String name, double fallback, double least, double most, String help) {
    return new Parameter<>(name, new Domain.Real(least, most), fallback, help);
  }

  public static Parameter<Long> whole(
      String name, long fallback, long least, long most, String help) {
    return new Parameter<>(name, new Domain.Whole(least, most), fallback, help);
  }

  /** Off by default. */
  public static Parameter<Boolean> flag(String name, String help) {
    return new Parameter<>(name, new Domain.Flag(), false, help);
  }

  public static <E extends Enum<E>> Parameter<E> choice(String name, E fallback, String help) {
    return new Parameter<>(name, new Domain.Choice<>(fallback.getDeclaringClass()), fallback, help);
  }

  public Parameter<T> formerly(T value) {
    return new Parameter<>(name, domain, fallback, help, Optional.of(value), title);
  }

  /** The same parameter under a name that a reader knows, with its symbol if it has one. */
  public Parameter<T> titled(String title) {
    return new Parameter<>(name, domain, fallback, help, former, title);
  }

  /** The same parameter with another default. */
  public Parameter<T> withFallback(T value) {
    return new Parameter<>(name, domain, value, help, former, title);
  }

  public Column<?> column() {
    return Column.of(name, domain.type(), help).titled(title);
  }

  /** The one spelling of a value of this parameter. */
  public String spell(Object value) {
    return Domain.spell(domain.plain(value));
  }

  /** The complaint about a value outside the domain. */
  public String refusal(Object written) {
    return name + " must be " + domain.describe() + ", not " + written;
  }
}
