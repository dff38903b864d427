package pcsweep.jobs.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.function.IOFunction;
import pcsweep.core.model.Domain;

/** A zip archive of NumPy arrays, named as Keras names them or simply x and y. */
record NpzFile(DataFile file) implements Parts {
  private static final String ROWS = "(x|images?|data|features)";
  private static final String LABELS = "(y|labels?|targets?)";

  @Override
  public Part train(Reading reading) throws IOException {
    return open(
        zip -> {
          Optional<Part> train = part(zip, "train");
          return (train.isPresent() ? train : part(zip, ""))
              .orElseThrow(
                  () ->
                      file.refusal(
                          "is a zip archive without the arrays x_train and y_train, or x and y; it holds "
                              + zip.stream().limit(6).map(ZipEntry::getName).collect(joining(", "))
                              + ". Unpack other archives, and save a spreadsheet as CSV"));
        });
  }

  @Override
  public Optional<Part> test(Reading reading) throws IOException {
    return open(zip -> part(zip, "test"));
  }

  private Optional<Part> part(ZipFile zip, String role) throws IOException {
    Optional<ZipEntry> rows = entry(zip, ROWS, role);
    Optional<ZipEntry> labelled = entry(zip, LABELS, role);
    if (rows.isEmpty()) {
      if (labelled.isPresent()) {
        throw file.refusal("has " + labelled.get().getName() + ", but no rows to go with it");
      }
      return Optional.empty();
    }
    List<String> labels = labelled.isEmpty() ? List.of() : read(zip, labelled.get(), Npy::labels);
    return Optional.of(
        read(
            zip, rows.get(), npy -> Part.of(name(rows.get()), npy.rows(), labels, npy.rowShape())));
  }

  private Optional<ZipEntry> entry(ZipFile zip, String content, String role) {
    String name = "(%s%s|%s%s)\\.npy".formatted(content, role, role, content);
    return zip.stream()
        .map(ZipEntry.class::cast)
        .filter(entry -> Domain.Choice.fold(entry.getName()).matches(name))
        .reduce(
            (one, other) -> {
              throw file.refusal("has both " + one.getName() + " and " + other.getName());
            });
  }

  private <T> T read(ZipFile zip, ZipEntry entry, IOFunction<Npy, T> reader) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      T result = reader.apply(new Npy(in, entry.getSize(), name(entry)));
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException(entry.getName() + " has the wrong checksum");
      }
      return result;
    }
  }

  private String name(ZipEntry entry) {
    return file + " (" + entry.getName() + ")";
  }

  /** Only the index at its end shows that an archive is whole, and ZipFile needs a local file. */
  private <T> T open(IOFunction<ZipFile, T> reader) throws IOException {
    Optional<File> local = Locations.local(file.path());
    if (local.isPresent()) {
      return open(local.get(), reader);
    }
    Path copy = Files.createTempFile("pcsweep", ".npz");
    try {
      file.read(in -> Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING));
      return open(copy.toFile(), reader);
    } finally {
      Files.delete(copy);
    }
  }

  private <T> T open(File local, IOFunction<ZipFile, T> reader) {
    // In this encoding, no name of an entry is malformed.
    try (ZipFile zip = new ZipFile(local, ISO_8859_1)) {
      return reader.apply(zip);
    } catch (IOException e) {
      throw DataFile.damaged(file, e);
    }
  }
}
