package pcsweep.jobs.input;

import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.input.Source.DECIMAL_MARK;
import static pcsweep.jobs.input.Source.DELIMITER;
import static pcsweep.jobs.input.Source.FIRST_INDEX;
import static pcsweep.jobs.input.Source.HEADER;
import static pcsweep.jobs.input.Source.IGNORE_COLUMNS;
import static pcsweep.jobs.input.Source.IMAGE_SHAPE;
import static pcsweep.jobs.input.Source.KEEP_COLUMNS;
import static pcsweep.jobs.input.Source.LABELS;
import static pcsweep.jobs.input.Source.LABEL_COLUMN;
import static pcsweep.jobs.input.Source.MISSING;
import static pcsweep.jobs.input.Source.TEST_DATASET;
import static pcsweep.jobs.input.Source.TEST_FRACTION;
import static pcsweep.jobs.input.Source.TEST_LABELS;
import static pcsweep.jobs.input.Source.TRAIN_ROWS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Labelled;
import pcsweep.core.model.Domain;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.PartReader.Decoded;
import pcsweep.jobs.input.discover.DataFile;
import pcsweep.jobs.input.format.Cells;
import pcsweep.jobs.input.schema.Choices;
import pcsweep.jobs.input.schema.Columns;
import pcsweep.jobs.input.schema.Features;
import pcsweep.jobs.input.schema.Field;
import pcsweep.jobs.input.schema.Gaps;
import pcsweep.jobs.input.schema.ImageShape;
import pcsweep.jobs.input.schema.Part;
import pcsweep.jobs.input.schema.ReadSpec;
import pcsweep.jobs.input.sheet.Decoding;
import pcsweep.jobs.input.sheet.Dialect;
import pcsweep.jobs.input.sheet.Dialect.DecimalMark;
import pcsweep.jobs.input.sheet.Dialect.Header;

/** Makes a data set of the parts at a source, and keeps account of what it had to decide. */
final class LabelledReader {
  private static final int MOST_CLASSES_SHOWN = 30;

  private final Source source;
  private final Console console;
  private final Choices choices;
  private final Set<String> notes = new LinkedHashSet<>();

  /** A data set, how it was read, and lines that say so. */
  record Read(Dataset data, ReadSpec spec, List<String> account) {}

  LabelledReader(Source source, Console console) {
    this.source = source;
    this.console = console;
    choices =
        new Choices(
            source.option(LABEL_COLUMN).strip(),
            source.items(IGNORE_COLUMNS),
            source.items(KEEP_COLUMNS),
            source.option(MISSING),
            source.option(HEADER) == Header.AUTO);
  }

  Read dataset() throws IOException {
    PartReader parts = partsAt(source.dataset());
    if (!parts.leftOut().isEmpty()) {
      notes.add("left out: " + Words.listed(parts.leftOut(), 4));
    }
    Decoded decoded =
        parts.train(decoding(Optional.empty()), source.option(LABELS), choices.label());
    Cells cells = decoded.cells();
    List<Field> fields = Columns.of(cells, choices, notes::add);
    Part train =
        Features.ofTraining(cells, fields, choices.gaps())
            .upright(decoded.file(), notes::add)
            .complete(choices.gaps(), notes::add);
    List<String> classes = train.labelled().classes();
    if (train.labels().stream().distinct().count() > classes.size()) {
      notes.add("labels that spell the same number are one class");
    }
    boolean resizes = !ImageShape.sizes(source.option(IMAGE_SHAPE)).isEmpty();
    BiFunction<List<Long>, float[], ReadSpec> spec =
        (shape, fills) ->
            new ReadSpec(
                dialect(Dialect.UNKNOWN),
                cells.decimalMark(),
                cells.firstIndex().orElse(null),
                fields,
                shape,
                resizes,
                classes,
                choices.gaps(),
                fills);

    Optional<Part> test = test(parts, spec.apply(train.shape(), new float[0]));
    Part wide =
        train.sparse()
            ? train.shaped(List.of((long) Math.max(train.width(), test.map(Part::width).orElse(0))))
            : train;
    List<Long> own =
        fields.stream().anyMatch(field -> field.use() == Field.Use.LEVELS)
            ? wide.shape()
            : ImageShape.own(wide);
    Part shaped = wide.shaped(ImageShape.of(wide, own, source.option(IMAGE_SHAPE), notes::add));
    Optional<Part> tested =
        test.map(part -> part.like(wide.sparse() ? shaped.shape() : wide.shape()));
    try {
      Labelled.Split split = split(shaped, tested);
      ReadSpec fitted = spec.apply(shaped.shape(), Gaps.fills(split.kept().rows(), fields));
      Optional<String> filled =
          Gaps.fill(fitted, List.of(split.kept().rows(), split.heldOut().rows()));
      // Sparse rows that image_shape has padded are other rows, with an id of their own.
      List<Long> natural = Dataset.features(own) == shaped.width() ? own : shaped.shape();
      Dataset data =
          test.isPresent() || source.option(TRAIN_ROWS) > 0
              ? new Dataset(split.kept(), split.heldOut(), natural)
              : Dataset.of(split, source.option(TEST_FRACTION), natural);
      return new Read(
          data.reshaped(shaped.shape()),
          fitted,
          account(
              Stream.of(List.of(classesOf(data)), fitted.describe(), filled.stream().toList())
                  .flatMap(List::stream)));
    } catch (BadInputException e) {
      throw new BadInputException(
          train.name() + test.map(part -> " and " + part.name()).orElse("") + ": " + e.getMessage(),
          e);
    }
  }

  private PartReader partsAt(String location) throws IOException {
    List<DataFile> labels = new ArrayList<>();
    for (String named : List.of(source.option(LABELS), source.option(TEST_LABELS))) {
      if (!named.isEmpty()) {
        labels.add(DataFile.at(named));
      }
    }
    return new PartReader(location, labels, console, notes::add);
  }

  /** Every row, in its file's order and with its gaps filled. */
  Part rowsLike(ReadSpec spec) throws IOException {
    Part part = read(spec, source.options().find(MISSING).orElse(spec.gaps()));
    account(Gaps.fill(spec, List.<float[][]>of(part.rows())).stream()).forEach(console::say);
    return part;
  }

  /** The same with NaN in the gaps. */
  Part rowsWithGaps(ReadSpec spec) throws IOException {
    Part part = read(spec, Gaps.FILL);
    account(Stream.empty()).forEach(console::say);
    return part;
  }

  private Part read(ReadSpec spec, Gaps gaps) throws IOException {
    Decoded decoded =
        partsAt(source.dataset())
            .testOrAll(decoding(Optional.of(spec)), source.option(LABELS), choices.label());
    Choices later = new Choices(choices.label(), choices.ignored(), List.of(), gaps, false);
    return Features.ofLater(decoded.cells(), spec, later, notes::add)
        .upright(decoded.file(), notes::add)
        .like(spec.shape());
  }

  private Optional<Part> test(PartReader parts, ReadSpec spec) throws IOException {
    String named = source.option(TEST_DATASET);
    Decoding how = decoding(Optional.of(spec));
    String labels = source.option(TEST_LABELS);
    Optional<Decoded> decoded =
        named.isEmpty()
            ? parts.test(how, labels, choices.label())
            : Optional.of(partsAt(named).testOrAll(how, labels, choices.label()));
    Optional<Part> test =
        decoded.map(
            found ->
                Features.ofLater(found.cells(), spec, choices, notes::add)
                    .upright(found.file(), notes::add));
    // Hugging Face gives the rows of a hidden test part the label -1.
    boolean minusOneIsClass = spec.classes().stream().map(Labelled::meaning).anyMatch("-1"::equals);
    Predicate<String> isNone =
        label -> label.isEmpty() || (!minusOneIsClass && Labelled.meaning(label).equals("-1"));
    if (named.isEmpty() && test.isPresent() && test.get().labels().stream().allMatch(isNone)) {
      notes.add(test.get().name() + " has no labels, so it cannot be the test part");
      return Optional.empty();
    }
    return test.map(part -> part.complete(choices.gaps(), notes::add));
  }

  private Labelled.Split split(Part train, Optional<Part> test) {
    if (test.isEmpty()) {
      notes.add(
          "the test part is %s of each class (test_fraction)"
              .formatted(TEST_FRACTION.spell(source.option(TEST_FRACTION))));
    } else if (source.options().has(TEST_FRACTION)) {
      notes.add("test_fraction has no effect, since there is a test part");
    }
    Labelled.Split split =
        test.map(part -> new Labelled.Split(train.labelled(), part.labelled()))
            .orElseGet(() -> train.labelled().split(source.option(TEST_FRACTION)));
    int wanted = source.option(TRAIN_ROWS).intValue();
    if (wanted == 0) {
      return split;
    }
    int classes = split.kept().classes().size();
    if (wanted < classes || wanted > split.kept().rows().length) {
      throw new BadInputException(
          "train_rows must be from %d, a row for each class, to the %d training rows, not %d"
              .formatted(classes, split.kept().rows().length, wanted));
    }
    return new Labelled.Split(split.kept().sample(wanted), split.heldOut());
  }

  /** What the user says now comes first, and then what was decided for the training part. */
  private Decoding decoding(Optional<ReadSpec> earlier) {
    List<Field> fields = earlier.map(ReadSpec::fields).orElse(List.of());
    List<Long> sizes = ImageShape.sizes(source.option(IMAGE_SHAPE));
    Set<String> spelled =
        Stream.concat(
                Stream.of(choices.label()),
                fields.stream().filter(field -> field.use() != Field.Use.NUMBER).map(Field::name))
            .map(Domain.Choice::fold)
            .collect(toSet());
    return new Decoding(
        dialect(earlier.map(ReadSpec::dialect).orElse(Dialect.UNKNOWN)),
        earlier.map(ReadSpec::usualMark).filter(mark -> mark != DecimalMark.AUTO),
        source
            .options()
            .find(FIRST_INDEX)
            .map(Long::intValue)
            .or(() -> earlier.map(ReadSpec::firstIndex)),
        earlier
            .filter(spec -> spec.resizes() && sizes.isEmpty())
            .map(ReadSpec::shape)
            .orElse(sizes),
        Stream.concat(
                choices.ignored().stream(),
                fields.stream()
                    .filter(
                        field ->
                            field.use() == Field.Use.IGNORED
                                && !StringUtils.isNumeric(field.name()))
                    .map(Field::name))
            .toList(),
        column -> spelled.contains(Domain.Choice.fold(column)) || Columns.isTelling(column),
        earlier.map(spec -> fields.stream().map(Field::name).toList()),
        notes::add);
  }

  /**
   * A later file need not have a header because the training file had one: it is known by its
   * names.
   */
  private Dialect dialect(Dialect earlier) {
    return new Dialect(
        source.options().find(DELIMITER).orElse(earlier.delimiter()),
        source.option(HEADER),
        source.options().find(DECIMAL_MARK).orElse(earlier.decimalMark()));
  }

  private static String classesOf(Dataset data) {
    int[] sizes = data.classSizes();
    List<String> classes =
        IntStream.range(0, sizes.length)
            .mapToObj(c -> String.format(Locale.ROOT, "%s (%,d)", data.labels().get(c), sizes[c]))
            .toList();
    return "Classes: " + Words.listed(classes, MOST_CLASSES_SHOWN) + ".";
  }

  /**
   * The notes in one line, and then the details. A control character in a file's text must not
   * reach the terminal.
   */
  private List<String> account(Stream<String> details) {
    String opening =
        "Reading "
            + source.dataset()
            + (notes.isEmpty() ? "." : ": " + String.join("; ", notes) + ".");
    List<String> lines =
        Stream.concat(Stream.of(opening), details.map(line -> "  " + line))
            .map(Words::printable)
            .toList();
    return notes.isEmpty() && lines.size() == 1 ? List.of() : lines;
  }
}
