package pcsweep.jobs.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.ParquetRuntimeException;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.jobs.input.discover.Locations;
import pcsweep.jobs.store.parquet.ParquetOutput;
import pcsweep.jobs.store.parquet.StoreException;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/** A results folder on any Hadoop file system: its layout, and the marker that says it is ours. */
public final class Folder {
  static final int FORMAT = 1;
  static final String LOCK = ".lock";
  static final String STAGING = "_staging";
  private static final String REPLACING = "_replacing";
  static final String SUFFIX = ".parquet";

  private static final String MARKER = "pcsweep.properties";

  /**
   * What a folder may hold and still be new: a first launch that died, or a file browser's mark.
   */
  private static final Set<String> LITTER = Set.of(LOCK, STAGING, ".DS_Store");

  private final Path root;
  private final FileSystem files;

  /** Writes a file at the path that it is given. */
  interface Content {
    void writeTo(Path path) throws IOException;
  }

  /** Takes a path or URI as the user wrote it, and touches nothing. */
  public Folder(String location) {
    try {
      root = Locations.path(location);
      files = Locations.fileSystem(root);
    } catch (IOException | RuntimeException e) {
      throw new BadInputException(location + ": cannot be opened: " + e.getMessage(), e);
    }
  }

  /**
   * The model whose results are here; empty if the folder is new.
   *
   * @throws BadInputException if it holds something else, or a newer format
   */
  public Optional<Model> model() {
    List<FileStatus> children = list(root);
    List<String> names = children.stream().map(child -> child.getPath().getName()).toList();
    if (children.stream()
        .anyMatch(child -> child.getPath().toUri().getPath().equals(root.toUri().getPath()))) {
      throw new BadInputException(this + " is a file, not a folder");
    }
    if (names.contains(MARKER)) {
      return Optional.of(readMarker());
    }
    if (LITTER.containsAll(names)) {
      return Optional.empty();
    }
    throw new BadInputException(this + " is not empty and is not a pcsweep results folder");
  }

  /** Whether it already has results, which must then be this model's. */
  public boolean holds(Model model) {
    Optional<String> stored = model().map(Model::name);
    if (stored.isPresent() && !stored.get().equals(model.name())) {
      throw new BadInputException(
          "%s holds the model %s, not %s; choose another --out"
              .formatted(this, stored.get(), model.name()));
    }
    return stored.isPresent();
  }

  /** The folder on this machine, if that is where it is. */
  public Optional<File> local() {
    return Locations.local(root);
  }

  /** Writes or replaces a file beside the tables, and returns where it is. */
  public String writeText(String name, String text) {
    Path target = new Path(root, name);
    try {
      Path staged = stage(text(text));
      if (local().isEmpty()) {
        files.delete(target, false); // Only a local rename replaces its target.
      }
      move(staged, target);
    } catch (IOException | FSError e) {
      throw new StoreException("cannot write " + Locations.show(target), e);
    }
    return Locations.show(target);
  }

  @Override
  public String toString() {
    return Locations.show(root);
  }

  FileSystem files() {
    return files;
  }

  public Path child(String name) {
    return new Path(root, name);
  }

  Path file(Table table, String name) {
    return new Path(child(table.title()), name);
  }

  /** A table's Parquet files, committed or not, oldest first. */
  public List<FileStatus> list(Table table) {
    return list(child(table.title())).stream()
        .filter(file -> file.getPath().getName().matches("[^._].*\\" + SUFFIX))
        .sorted(Comparator.comparing(file -> file.getPath().getName()))
        .toList();
  }

  List<FileStatus> list(Path folder) {
    try {
      return List.of(files.listStatus(folder));
    } catch (FileNotFoundException absent) {
      return List.of();
    } catch (IOException e) {
      throw new StoreException("cannot list " + Locations.show(folder), e);
    }
  }

  boolean has(Path file) {
    try {
      return files.exists(file);
    } catch (IOException e) {
      throw new StoreException("cannot read " + Locations.show(file), e);
    }
  }

  void mark(Model model) throws IOException {
    create(child(MARKER), text("format=" + FORMAT + "\nmodel=" + model.name() + "\n"));
  }

  /** Makes a file appear whole, unless it exists. Another driver may be doing the same. */
  void create(Path target, Content content) throws IOException {
    if (!files.exists(target)) {
      moveUnlessPresent(stage(content), target);
    }
  }

  /**
   * Gives a table's file new content. Only a local rename replaces its target, so elsewhere the
   * content first goes where {@link #finishReplacing} finds it after a crash.
   */
  void replace(Path target, Content content) throws IOException {
    Path staged = stage(content);
    if (local().isPresent()) {
      move(staged, target);
      return;
    }
    Path waiting =
        new Path(
            child(REPLACING),
            String.join(" ", staged.getName(), target.getParent().getName(), target.getName()));
    files.mkdirs(waiting.getParent());
    move(staged, waiting);
    files.delete(target, false);
    moveUnlessPresent(waiting, target);
  }

  /** Whether a file is on its way into a table, or was when its driver died. */
  boolean hasPendingFiles() {
    return !list(child(STAGING)).isEmpty() || !list(child(REPLACING)).isEmpty();
  }

  void finishReplacing() throws IOException {
    for (FileStatus waiting : list(child(REPLACING))) {
      String[] names = waiting.getPath().getName().split(" ", 3);
      moveUnlessPresent(waiting.getPath(), new Path(child(names[1]), names[2]));
    }
  }

  /** Another driver may be doing the same. */
  private void moveUnlessPresent(Path from, Path target) throws IOException {
    try {
      if (!files.exists(target)) {
        move(from, target);
      }
    } catch (IOException e) {
      if (!files.exists(target)) {
        throw e;
      }
    }
  }

  /** Runs a step that writes, and puts its failure into the user's words. */
  <T> T writing(IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException | FSError | ParquetRuntimeException e) {
      throw new StoreException("cannot write to " + this, e);
    }
  }

  void write(IORunnable step) {
    writing(
        () -> {
          step.run();
          return this;
        });
  }

  /** The content of a table's file. */
  Content parquet(List<Column<?>> columns, Iterable<Row> rows, Map<String, String> notes) {
    return path -> ParquetOutput.write(files, path, columns, rows, notes);
  }

  /** Moves a table's file where no reader looks, and returns its new place. */
  Path setAside(Path file, String folder) throws IOException {
    Path aside = new Path(child(folder), file.getParent().getName() + "-" + file.getName());
    files.mkdirs(aside.getParent());
    while (files.exists(aside)) {
      aside = aside.suffix("~");
    }
    move(file, aside);
    return aside;
  }

  /** A results folder within this one, where no reader of this one looks. */
  Folder within(String name) {
    return new Folder(Locations.show(child(name)));
  }

  /** Writes a file where no reader looks. */
  Path stage(Content content) throws IOException {
    Path staged = new Path(child(STAGING), UUID.randomUUID().toString());
    content.writeTo(staged);
    return staged;
  }

  void move(Path from, Path to) throws IOException {
    if (!files.rename(from, to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  Content bytes(byte[] bytes) {
    return path -> {
      try (OutputStream out = files.create(path)) {
        out.write(bytes);
      }
    };
  }

  private Content text(String text) {
    return bytes(text.getBytes(UTF_8));
  }

  private Model readMarker() {
    Properties marker = new Properties();
    try (InputStream in = files.open(child(MARKER))) {
      marker.load(in);
    } catch (IOException e) {
      throw new StoreException("cannot read " + Locations.show(child(MARKER)), e);
    }
    String format = marker.getProperty("format", "");
    if (!format.equals(String.valueOf(FORMAT))) {
      throw new BadInputException(
          "%s has format \"%s\" in %s, and this pcsweep reads format %d; use a newer pcsweep"
              .formatted(this, format, MARKER, FORMAT));
    }
    String name = marker.getProperty("model", "");
    return Model.named(name)
        .orElseThrow(
            () -> new BadInputException(this + " holds the unknown model \"" + name + "\""));
  }
}
