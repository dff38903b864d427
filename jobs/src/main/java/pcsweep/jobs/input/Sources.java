package pcsweep.jobs.input;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Data;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Embedded;
import pcsweep.core.data.Examples;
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

  /** Rows to classify, in their file's order, with their labels if they have any. */
  public Labelled rowsToClassify(Source source) {
    Dataset data = (Dataset) load(source);
    Examples part = data.test().size() > 0 ? data.test() : data.train();
    return new Labelled(
        part.rows(), Arrays.stream(part.classes()).mapToObj(data.labels()::get).toList());
  }

  private Data read(Source source) {
    try {
      return kind == Dataset.class ? labelled(source) : ImageSources.read(source);
    } catch (IOException e) {
      throw new BadInputException(source.dataset() + ": cannot be read: " + e.getMessage(), e);
    }
  }

  private Dataset labelled(Source source) throws IOException {
    String name = source.dataset();
    return switch (name) {
      case "toy" -> Embedded.toy();
      case "mnist-small" -> Embedded.mnistSmall();
      case "mnist", "fashion-mnist", "kmnist" ->
          IdxFolder.read(
              Locations.path(Download.named(name).fetch(Download.cache(), console).toString()));
      case "photos" -> throw new BadInputException("photos has no labels, which this model needs");
      default -> IdxFolder.read(Locations.path(name));
    };
  }
}
