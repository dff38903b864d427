package pcsweep.core.model;

import java.time.Instant;
import java.util.List;

/**
 * A named value in a table of results. Any value may be absent.
 *
 * @param <T> the Java type of its values
 */
public final class Column<T> {
  /** How values are stored. A real that is not finite is stored as NULL. */
  public enum Type {
    TEXT,
    FLAG,
    WHOLE,
    REAL,
    TIME,
    TEXTS,
    TEXT_LISTS,
    WHOLES,
    REALS,
    FLOATS;

    private boolean holds(Object value) {
      return switch (this) {
        case TEXT -> value instanceof String;
        case FLAG -> value instanceof Boolean;
        case WHOLE -> value instanceof Long;
        case REAL -> value instanceof Double;
        case TIME -> value instanceof Instant;
        case TEXTS -> TEXT.holdsEach(value);
        case TEXT_LISTS -> TEXTS.holdsEach(value);
        case WHOLES -> WHOLE.holdsEach(value);
        case REALS -> REAL.holdsEach(value);
        case FLOATS -> value instanceof float[];
      };
    }

    private boolean holdsEach(Object value) {
      return value instanceof List<?> list && list.stream().allMatch(this::holds);
    }
  }

  /** Which way a score is better. */
  public enum Better {
    HIGHER,
    LOWER,
    NEITHER
  }

  private final String name;
  private final Type type;
  private final String help;
  private final String title;
  private final Better better;

  private Column(String name, Type type, String help) {
    this(name, type, help, titleOf(name), Better.NEITHER);
  }

  private Column(String name, Type type, String help, String title, Better better) {
    this.name = name;
    this.type = type;
    this.help = help;
    this.title = title;
    this.better = better;
  }

  /** What a name is called in a sentence, unless it is given a title. */
  static String titleOf(String name) {
    return name.replace('_', ' ');
  }

  /** A real that is better one way. */
  public static Column<Double> score(String name, Better better, String help) {
    return new Column<>(name, Type.REAL, help, titleOf(name), better);
  }

  /** For a column whose type is known only at run time. */
  public static Column<?> of(String name, Type type, String help) {
    return new Column<>(name, type, help);
  }

  public static Column<String> text(String name, String help) {
    return new Column<>(name, Type.TEXT, help);
  }

  public static Column<Boolean> flag(String name, String help) {
    return new Column<>(name, Type.FLAG, help);
  }

  public static Column<Long> whole(String name, String help) {
    return new Column<>(name, Type.WHOLE, help);
  }

  public static Column<Double> real(String name, String help) {
    return new Column<>(name, Type.REAL, help);
  }

  public static Column<Instant> time(String name, String help) {
    return new Column<>(name, Type.TIME, help);
  }

  public static Column<List<String>> texts(String name, String help) {
    return new Column<>(name, Type.TEXTS, help);
  }

  public static Column<List<List<String>>> textLists(String name, String help) {
    return new Column<>(name, Type.TEXT_LISTS, help);
  }

  public static Column<List<Long>> wholes(String name, String help) {
    return new Column<>(name, Type.WHOLES, help);
  }

  public static Column<List<Double>> reals(String name, String help) {
    return new Column<>(name, Type.REALS, help);
  }

  public static Column<float[]> floats(String name, String help) {
    return new Column<>(name, Type.FLOATS, help);
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public String help() {
    return help;
  }

  /** The same column under a name that a reader knows. */
  public Column<T> titled(String title) {
    return new Column<>(name, type, help, title, better);
  }

  /** What a sentence or a figure calls it. */
  public String title() {
    return title;
  }

  public Better better() {
    return better;
  }

  /** Checks a value whose type the compiler does not know. */
  @SuppressWarnings("unchecked") // The factories tie T to the type.
  public T cast(Object value) {
    if (!type.holds(value)) {
      throw new IllegalArgumentException(
          "the column %s holds %s, not %s".formatted(name, type, value.getClass().getSimpleName()));
    }
    return (T) value;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Column<?> column && name.equals(column.name) && type == column.type;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
