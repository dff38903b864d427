package pcsweep.jobs.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;

/** A row of a table: values of the types that {@link Column.Type} names, by column name. */
public final class Row {
  private final Map<String, Object> values = new HashMap<>();

  /** Null, and a number that is not finite, leave the column NULL. */
  public Row put(String column, @Nullable Object value) {
    if (value != null && !(value instanceof Double number && !Double.isFinite(number))) {
      values.put(column, value);
    }
    return this;
  }

  public Row putAll(Map<String, Object> more) {
    more.forEach(this::put);
    return this;
  }

  /** Empty for NULL. */
  public Optional<Object> find(String column) {
    return Optional.ofNullable(values.get(column));
  }

  /** Of a column that is never NULL. */
  public String text(String column) {
    return (String) get(column);
  }

  public Optional<Double> number(String column) {
    return find(column).map(value -> ((Number) value).doubleValue());
  }

  /** Of a list column that is never NULL. */
  public <T> List<T> list(String column, Class<T> items) {
    return ((List<?>) get(column)).stream().map(items::cast).toList();
  }

  /** The columns {@code shape} and {@code values}, named by another. */
  public Tensor tensor(String nameColumn) {
    return new Tensor(text(nameColumn), list("shape", Long.class), (float[]) get("values"));
  }

  /**
   * Those of the parameters that the row has. One added since it was stored has its former value.
   */
  public Settings settings(List<Parameter<?>> parameters) {
    Settings settings = Settings.NONE;
    for (Parameter<?> parameter : parameters) {
      Optional<Object> value = find(parameter.name()).or(parameter::former);
      settings = value.isPresent() ? settings.with(parameter, value.get()) : settings;
    }
    return settings;
  }

  /** Of a row of {@code runs}: whether training diverged, and so left no model to score. */
  public boolean isUntrained(Model model) {
    return model.outputs().scores().stream().allMatch(score -> find(score.name()).isEmpty());
  }

  private Object get(String column) {
    return find(column).orElseThrow(() -> new IllegalStateException(column + " is NULL"));
  }
}
