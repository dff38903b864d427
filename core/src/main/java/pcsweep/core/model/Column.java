package pcsweep.core.model;

import java.io.Serializable;

/** A named value in a table of results. Any value may be absent. */
public record Column(String name, Type type, String help) implements Serializable {
  /** How a value is stored; each names the Java type that carries it. */
  public enum Type {
    /** {@code String}. */
    TEXT,
    /** {@code Boolean}. */
    FLAG,
    /** {@code Long}. */
    WHOLE,
    /** {@code Double}; stored as NULL unless it is finite. */
    REAL,
    /** {@code Instant}. */
    TIME,
    /** {@code List<String>}. */
    TEXTS,
    /** {@code List<List<String>>}. */
    TEXT_LISTS,
    /** {@code List<Long>}. */
    WHOLES,
    /** {@code List<Double>}. */
    REALS,
    /** {@code float[]}. */
    FLOATS
  }

  public static Column text(String name, String help) {
    return new Column(name, Type.TEXT, help);
  }

  public static Column real(String name, String help) {
    return new Column(name, Type.REAL, help);
  }
}
