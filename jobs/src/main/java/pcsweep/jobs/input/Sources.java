package pcsweep.jobs.input;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Data;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Labelled;
import pcsweep.jobs.console.Console;

/** Reads each source once, as the kind of data that a model needs. */
public final class Sources {
  static final List<String> BUILT_IN =
      List.of("toy", "mnist-small", "mnist", "fashion-mnist", "kmnist", "photos");

  private final Console console;
  private final Class<? extends Data> kind;
  private final Map<Source, Data> loaded = new HashMap<>();

  public Sources(Console console, Class<? extends Data> kind) {
    this.console = console;
    this.kind = kind;
  }

  /**
   * The data at a source.
   *
   * @throws BadInputException if it cannot be read, or is not of this kind
   */
  public Data load(Source source) {
    return loaded.computeIfAbsent(source, this::read);
  }

  /**
   * The rows of a file in its order, or a data set's test part, with labels if they have any.
   *
   * @param training tells which columns are features, and in what order
   * @throws BadInputException if the rows are not like the training rows
   */
  public Labelled rowsToClassify(Source source, Source training) {
    Part trained = guarded(training, () -> new LabelledSource(training, console).training());
    return guarded(source, () -> new LabelledSource(source, console).rowsLike(trained));
  }

  private Data read(Source source) {
    return guarded(
        source,
        () ->
            kind == Dataset.class
                ? new LabelledSource(source, console).dataset()
                : ImageSources.read(source));
  }

  private static <T> T guarded(Source source, IOSupplier<T> read) {
    try {
      return read.get();
    } catch (IOException e) {
      throw new BadInputException(source.dataset() + ": cannot be read: " + e.getMessage(), e);
    } catch (OutOfMemoryError e) {
      throw new BadInputException(source.dataset() + ": " + Limits.outOfMemory(), e);
    }
  }
}
