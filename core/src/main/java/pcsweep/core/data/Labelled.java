package pcsweep.core.data;

import java.util.List;

/** Rows as a file holds them, each with its label as the user wrote it. */
public record Labelled(float[][] rows, List<String> labels) {
  public static final Labelled NONE = new Labelled(new float[0][], List.of());
}
