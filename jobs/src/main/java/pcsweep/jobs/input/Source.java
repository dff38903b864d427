package pcsweep.jobs.input;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Idx;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.discover.Locations;
import pcsweep.jobs.input.schema.Gaps;
import pcsweep.jobs.input.schema.ImageShape;
import pcsweep.jobs.input.sheet.Dialect.DecimalMark;
import pcsweep.jobs.input.sheet.Dialect.Delimiter;
import pcsweep.jobs.input.sheet.Dialect.Header;

/**
 * Where data is and how to read it. Sources are not part of a run's identity; what they hold is.
 *
 * @param options values of {@link #PARAMETERS}, with {@link #DATASET} among them
 */
public record Source(Settings options) {
  public static final Parameter<String> DATASET =
      new Parameter<>(
          "dataset",
          new Domain.Text("a built-in name, a path or a URI"),
          "",
          "the data: " + String.join(", ", Sources.BUILT_IN) + ", a path or a URI");

  public static final Parameter<String> TEST_DATASET =
      text("test_dataset", DATASET.domain().describe(), "", "the test part, if it lies elsewhere");
  static final Parameter<String> LABELS =
      text(
          "labels",
          "a path or a URI",
          "",
          "a file of the rows' labels, if it is not found by name");
  static final Parameter<String> TEST_LABELS =
      text("test_labels", "a path or a URI", "", "the same, for the test part");
  static final Parameter<Long> TRAIN_ROWS =
      Parameter.whole(
          "train_rows",
          0,
          0,
          Idx.MOST_ROWS,
          "keep only so many training rows, in the classes' proportions; 0 keeps all");
  public static final Parameter<Double> TEST_FRACTION =
      Parameter.real(
          "test_fraction",
          Dataset.USUAL_TEST_FRACTION,
          0,
          0.9,
          "share of each class to test on, if there is no test part");
  public static final Parameter<String> LABEL_COLUMN =
      text(
          "label_column",
          "a name, a number from 1, first or last",
          "",
          "the column of a table that holds the labels");
  public static final Parameter<String> IGNORE_COLUMNS =
      text(
          "ignore_columns",
          "names or numbers in one string, with commas between",
          "",
          "the columns of a table to leave out");
  static final Parameter<String> KEEP_COLUMNS =
      text(
          "keep_columns",
          IGNORE_COLUMNS.domain().describe(),
          "",
          "columns that are features, though they look like ids or dates");
  static final Parameter<Gaps> MISSING =
      Parameter.choice("missing", Gaps.FILL, "what is done about gaps in the features");
  static final Parameter<Delimiter> DELIMITER =
      Parameter.choice(
          "delimiter", Delimiter.AUTO, "what stands between the cells of a text table");
  static final Parameter<Header> HEADER =
      Parameter.choice("header", Header.AUTO, "whether a text table starts with column names");
  static final Parameter<DecimalMark> DECIMAL_MARK =
      Parameter.choice(
          "decimal_mark", DecimalMark.AUTO, "what a text table writes before a fraction");
  static final Parameter<Long> FIRST_INDEX =
      Parameter.whole(
          "first_index",
          1,
          0,
          1,
          "the index of the first feature in LIBSVM; unless set, 0 if a training row has that index");
  static final Parameter<String> IMAGE_SHAPE =
      text(
          "image_shape",
          ImageShape.RANGE,
          "auto",
          "the height, width and channels of the image in each row; image files are resized to it");

  /** Each is a key of the sweep file and a column of {@code runs}. */
  public static final List<Parameter<?>> PARAMETERS =
      List.of(
          DATASET,
          TEST_DATASET,
          LABELS,
          TEST_LABELS,
          TEST_FRACTION,
          TRAIN_ROWS,
          LABEL_COLUMN,
          IGNORE_COLUMNS,
          KEEP_COLUMNS,
          MISSING,
          DELIMITER,
          HEADER,
          DECIMAL_MARK,
          FIRST_INDEX,
          IMAGE_SHAPE);

  /** Those whose value may be a path or a URI. */
  public static final List<Parameter<String>> LOCATIONS =
      List.of(DATASET, TEST_DATASET, LABELS, TEST_LABELS);

  public static Source of(String dataset) {
    return new Source(Settings.NONE.with(DATASET, locate(DATASET, dataset, new File(""))));
  }

  /**
   * A value as it is stored: a built-in name in lower case, and a path made absolute.
   *
   * @param base the folder that a relative path starts from
   * @throws BadInputException if the value should name data and does not
   */
  public static Object locate(Parameter<?> parameter, Object value, File base) {
    String written = value.toString();
    if ((parameter.equals(LABELS) || parameter.equals(TEST_LABELS)) && !written.isEmpty()) {
      return Locations.absolute(written, base);
    }
    if (!(parameter.equals(DATASET) || (parameter.equals(TEST_DATASET) && !written.isEmpty()))) {
      return value;
    }
    String location = Locations.absolute(written, base);
    for (String name : Sources.BUILT_IN) {
      // A folder called MNIST is the user's own, and may hold anything.
      boolean alike = Domain.Choice.fold(name).equals(Domain.Choice.fold(written));
      if (name.equals(written) || (alike && !new File(location).exists())) {
        return name;
      }
    }
    if (written.isBlank() || !(Locations.isUri(location) || new File(location).exists())) {
      throw new BadInputException(
          "%s \"%s\" is not built in, and there is nothing at %s%s"
              .formatted(
                  parameter.name(),
                  written,
                  location,
                  Words.didYouMean(written, Sources.BUILT_IN)));
    }
    return location;
  }

  public String dataset() {
    return options.get(DATASET);
  }

  /** Whether the training rows are public. No test row is ever shown, so those do not count. */
  public boolean isBuiltIn() {
    return Sources.BUILT_IN.contains(dataset());
  }

  <T> T option(Parameter<T> parameter) {
    return options.find(parameter).orElse(parameter.fallback());
  }

  /** The items of an option that has commas between them. */
  List<String> items(Parameter<String> parameter) {
    return Stream.of(option(parameter).split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private static Parameter<String> text(String name, String range, String fallback, String help) {
    return new Parameter<>(name, new Domain.Text(range), fallback, help);
  }
}
