package pcsweep.jobs.input;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Data;
import pcsweep.core.data.Dataset;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.schema.Part;
import pcsweep.jobs.input.schema.ReadSpec;
import pcsweep.jobs.input.sheet.Limits;

/** Reads each source once, as the kind of data that a model needs. */
public final class Sources {
  public static final List<String> BUILT_IN =
      List.of("toy", "mnist-small", "mnist", "fashion-mnist", "kmnist", "cifar10", "photos");

  private final Console console;
  private final Class<? extends Data> kind;
  private final Map<Source, Loaded> loaded = new HashMap<>();

  private record Loaded(Data data, Optional<ReadSpec> spec, List<String> account) {}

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
    return loaded(source).data;
  }

  /** How the data at a source was read, if it is labelled. */
  public Optional<ReadSpec> spec(Source source) {
    return loaded(source).spec;
  }

  /** Lines that say what was decided about the data at a source. */
  public List<String> account(Source source) {
    return loaded(source).account;
  }

  /**
   * The rows of a file in its order, or a data set's test part, with labels if they have any.
   *
   * @throws BadInputException if the rows are not like the training rows that the spec describes
   */
  public Part rowsToClassify(Source source, ReadSpec spec) {
    return guarded(source, () -> new LabelledReader(source, console).rowsLike(spec));
  }

  /** The same, with NaN where a value is missing. */
  public Part rowsWithGaps(Source source, ReadSpec spec) {
    return guarded(source, () -> new LabelledReader(source, console).rowsWithGaps(spec));
  }

  private Loaded loaded(Source source) {
    return loaded.computeIfAbsent(source, absent -> guarded(source, () -> read(source)));
  }

  private Loaded read(Source source) throws IOException {
    if (kind != Dataset.class) {
      return new Loaded(ImageSources.read(source), Optional.empty(), List.of());
    }
    LabelledReader.Read read = new LabelledReader(source, console).dataset();
    return new Loaded(shared(read.data()), Optional.of(read.spec()), read.account());
  }

  /** The levels of an option often give the same data, or the same rows split another way. */
  private Dataset shared(Dataset fresh) {
    List<Dataset> earlier =
        loaded.values().stream()
            .map(other -> (Dataset) other.data)
            .filter(other -> other.shape().equals(fresh.shape()))
            .toList();
    for (Dataset other : earlier) {
      if (other.id().equals(fresh.id()) && other.labels().equals(fresh.labels())) {
        return other;
      }
    }
    earlier.stream()
        .max(Comparator.comparing(other -> other.train().size()))
        .ifPresent(fresh::shareRowsWith);
    return fresh;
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
