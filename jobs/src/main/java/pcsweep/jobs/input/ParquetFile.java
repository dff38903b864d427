package pcsweep.jobs.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** A Parquet table, with a column for each feature or one column for them all. */
final class ParquetFile {
  private final DataFile file;
  private final ParquetFileReader reader;
  private final Reading reading;
  private final MessageType schema;

  private ParquetFile(DataFile file, ParquetFileReader reader, Reading reading) {
    this.file = file;
    this.reader = reader;
    this.reading = reading;
    schema = reader.getFileMetaData().getSchema();
  }

  static Part read(DataFile file, Reading reading) {
    return open(file, reader -> new ParquetFile(file, reader, reading).part());
  }

  static boolean isEmpty(DataFile file) {
    return open(file, reader -> reader.getRecordCount() == 0);
  }

  private static <T> T open(DataFile file, IOFunction<ParquetFileReader, T> use) {
    Configuration configuration = Locations.configuration();
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(file.path(), configuration),
            HadoopReadOptions.builder(configuration).usePageChecksumVerification().build())) {
      return use.apply(reader);
    } catch (IOException | RuntimeException e) {
      throw DataFile.damaged(file, e);
    }
  }

  private Part part() throws IOException {
    List<Type> fields = schema.getFields();
    Headings headings = new Headings(fields.stream().map(Type::getName).toList(), fields.size());
    Set<Integer> ignored = headings.ignored(file, reading);
    List<Integer> compound =
        IntStream.range(0, fields.size())
            .filter(c -> ParquetFeatures.isCompound(fields.get(c)))
            .boxed()
            .toList();
    Optional<Type> whole =
        features(compound.stream().filter(c -> !ignored.contains(c)).map(fields::get).toList());
    ignored.addAll(compound);
    Sheet sheet = new Sheet(file, headings, ignored, "row", reading);
    long count = reader.getRecordCount();
    Limits.require(count, Math.max(1, fields.size() - ignored.size() - 1), file.toString());
    Optional<ParquetFeatures> features =
        whole.map(column -> new ParquetFeatures(column, file, count));

    long row = 0;
    for (PageReadStore pages = reader.readNextRowGroup();
        pages != null;
        pages = reader.readNextRowGroup()) {
      Map<String, Map<String, ParquetLeaf>> leaves = leaves(pages);
      ParquetLeaf[] cells = new ParquetLeaf[fields.size()];
      Arrays.setAll(
          cells,
          c -> ignored.contains(c) ? null : requireNonNull(leaves.get(headings.name(c))).get(""));
      for (long i = 0; i < pages.getRowCount(); i++) {
        sheet.add(++row, c -> cells[c].number(), c -> cells[c].text());
        for (ParquetLeaf cell : cells) {
          if (cell != null) {
            cell.advance();
          }
        }
        if (features.isPresent()) {
          features.get().add(requireNonNull(leaves.get(whole.orElseThrow().getName())));
        }
      }
    }
    return features.isEmpty()
        ? sheet.part()
        : sheet.part(whole.orElseThrow().getName(), features.get()::part);
  }

  /** Spark's pipelines leave other vectors beside the one that they call "features". */
  private Optional<Type> features(List<Type> compound) {
    if (compound.size() < 2) {
      return compound.stream().findFirst();
    }
    Optional<Type> named =
        compound.stream().filter(column -> column.getName().equals("features")).findFirst();
    if (named.isEmpty()) {
      throw file.refusal(
          "the features could be column %s or column %s; ignore_columns leaves a column out"
              .formatted(compound.get(0).getName(), compound.get(1).getName()));
    }
    reading.note("only column features gives features (ignore_columns)");
    return named;
  }

  /** By column, then by the field within it, which is "" for a primitive column. */
  private Map<String, Map<String, ParquetLeaf>> leaves(PageReadStore pages) {
    ColumnReadStoreImpl store =
        new ColumnReadStoreImpl(
            pages,
            new DummyRecordConverter(schema).getRootConverter(),
            schema,
            reader.getFileMetaData().getCreatedBy());
    Map<String, Map<String, ParquetLeaf>> leaves = new HashMap<>();
    for (ColumnDescriptor leaf : schema.getColumns()) {
      String[] path = leaf.getPath();
      Map<String, ParquetLeaf> column = leaves.computeIfAbsent(path[0], name -> new HashMap<>());
      String field = path.length == 1 ? "" : path[1];
      column.put(
          column.containsKey(field) ? String.join(".", path) : field,
          new ParquetLeaf(
              store.getColumnReader(leaf), pages.getPageReader(leaf).getTotalValueCount()));
    }
    return leaves;
  }
}
