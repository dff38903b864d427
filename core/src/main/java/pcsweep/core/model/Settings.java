package pcsweep.core.model;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import pcsweep.core.BadInputException;

/** Immutable values of some parameters, each within its domain. */
public final class Settings implements Serializable {
  public static final Settings NONE = new Settings(Map.of());

  private final Map<String, Object> values;

  private Settings(Map<String, Object> values) {
    this.values = Map.copyOf(values);
  }

  public static Settings fallbacks(Collection<Parameter<?>> parameters) {
    Map<String, Object> values = new HashMap<>();
    parameters.forEach(parameter -> values.put(parameter.name(), parameter.fallback()));
    return new Settings(values);
  }

  public <T> T get(Parameter<T> parameter) {
    return find(parameter)
        .orElseThrow(() -> new IllegalStateException(parameter.name() + " is not set"));
  }

  @SuppressWarnings("unchecked") // Only a parameter's own domain makes its values.
  public <T> Optional<T> find(Parameter<T> parameter) {
    return Optional.ofNullable((T) values.get(parameter.name()));
  }

  public Settings only(Collection<Parameter<?>> parameters) {
    Map<String, Object> kept = new HashMap<>();
    parameters.forEach(p -> find(p).ifPresent(value -> kept.put(p.name(), value)));
    return new Settings(kept);
  }

  public boolean has(Parameter<?> parameter) {
    return values.containsKey(parameter.name());
  }

  /**
   * Sets a parameter to a value, or to any spelling of one.
   *
   * @throws BadInputException if the value is outside the parameter's domain
   */
  public Settings with(Parameter<?> parameter, Object value) {
    Object parsed =
        parameter
            .domain()
            .parse(value)
            .orElseThrow(() -> new BadInputException(parameter.refusal(value)));
    return with(new Settings(Map.of(parameter.name(), parsed)));
  }

  public Settings with(Settings overrides) {
    Map<String, Object> merged = new HashMap<>(values);
    merged.putAll(overrides.values);
    return new Settings(merged);
  }

  public Settings without(Collection<Parameter<?>> parameters) {
    Map<String, Object> rest = new HashMap<>(values);
    parameters.forEach(parameter -> rest.remove(parameter.name()));
    return new Settings(rest);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Settings settings && values.equals(settings.values);
  }

  /** Spreads each entry's hash, since a plain sum makes the points of a grid collide. */
  @Override
  public int hashCode() {
    int hash = 0;
    for (Map.Entry<String, Object> entry : values.entrySet()) {
      long spread = entry.hashCode() * 0x9E3779B97F4A7C15L;
      hash += Long.hashCode(spread * (spread >>> 29));
    }
    return hash;
  }

  @Override
  public String toString() {
    return new TreeMap<>(values).toString();
  }
}
