package pcsweep.jobs.store.table;

import java.time.Instant;
import java.util.List;
import pcsweep.core.model.Column;

/** The columns that the tables have for every model. {@link Table} says which has which. */
public final class TableColumns {
  // The ids that join the tables.
  public static final Column<String> RUN_ID =
      Column.text("run_id", "a hash of all that decides the result");
  public static final Column<String> DATA_ID =
      Column.text("data_id", "a hash of the data's content");
  public static final Column<String> ENCODING_ID =
      Column.text("encoding_id", "the same for runs that scale and whiten the same data alike");
  public static final Column<String> SWEEP_ID =
      Column.text("sweep_id", "names the launch; later ones sort later");

  // Of runs and failures.
  public static final Column<String> STATUS = Column.text("status", "ok or diverged");
  public static final Column<String> DIVERGED_IN =
      Column.text("diverged_in", "training or evaluation");
  public static final Column<String> MESSAGE =
      Column.text("message", "what diverged, or what was thrown");
  public static final Column<List<String>> WARNINGS =
      Column.texts("warnings", "reasons to doubt the scores");
  public static final Column<String> PRESET =
      Column.text("preset", "supplies the values that are not set; a launch lists all of its own");
  public static final Column<String> ARM =
      Column.text("arm", "the names of its arms, with / between them");
  public static final Column<Double> TRAIN_SECONDS =
      Column.real("train_seconds", "time to train, which runs may share");
  public static final Column<String> SETTING_ID =
      Column.text("setting_id", "the same for runs that differ only in their seed");
  public static final Column<String> VERSION = Column.text("version", "of pcsweep");
  public static final Column<String> COMMIT =
      Column.text("commit", "of the source that pcsweep was built from");
  public static final Column<Boolean> CLEAN =
      Column.flag("clean", "whether that source had no uncommitted change");
  public static final Column<String> JVM = Column.text("jvm", "the executor's Java");
  public static final Column<String> HOST = Column.text("host", "the executor's machine");
  public static final Column<Instant> FINISHED_AT =
      Column.time("finished_at", "when the run ended");
  public static final Column<Instant> FAILED_AT =
      Column.time("failed_at", "when the attempt ended");

  // Of epochs, samples, confusion and tensors.
  public static final Column<Long> EPOCH = Column.whole("epoch", "from 1");
  public static final Column<String> KIND =
      Column.text("kind", "what a sample or an example shows, such as a class, a basis or a mean");
  public static final Column<String> LABEL =
      Column.text("label", "the true class, or what a sample is of");
  public static final Column<String> PART = Column.text("part", "train, validation or test");
  public static final Column<String> PREDICTED =
      Column.text("predicted", "the class that the network named");
  public static final Column<Long> COUNT = Column.whole("count", "of rows");
  public static final Column<String> NAME =
      Column.text("name", "of a tensor, or the stem of a launch's sweep file");
  public static final Column<List<Long>> SHAPE =
      Column.wholes("shape", "the dimensions of values, or of a row of data");
  public static final Column<float[]> VALUES = Column.floats("values", "in row-major order");

  // Of sweeps and points.
  public static final Column<String> MODEL = Column.text("model", "what was trained");
  public static final Column<String> FILE =
      Column.text("file", "the sweep file with the command line's changes");
  public static final Column<List<String>> AXES =
      Column.texts("axes", "the axes' names; a Sobol sample or a search is one, named sample");
  public static final Column<List<List<String>>> AXIS_LEVELS =
      Column.textLists("levels", "each axis's levels, in order");
  public static final Column<List<List<String>>> AXIS_PARAMETERS =
      Column.textLists("axis_parameters", "the parameters that each axis sets");
  public static final Column<String> DESIGN_ID =
      Column.text("design_id", "the same for launches that differ only in their levels");
  public static final Column<List<List<String>>> BASIS =
      Column.textLists(
          "basis", "pairs of a phrase and a value, on which the design's launches agree");
  public static final Column<Instant> STARTED_AT =
      Column.time("started_at", "when the launch began");
  public static final Column<List<String>> POINT_LEVELS =
      Column.texts("levels", "the point's level on each of the launch's axes");
  public static final Column<Long> RUNGS_ABOVE =
      Column.whole("rungs_above", "0, except on the lower rungs of halving");

  public static final Column<List<String>> OBJECTIVES =
      Column.texts("objectives", "what a search or halving maximizes");
  public static final Column<String> SEARCH_ID =
      Column.text("search_id", "the same for launches that make the same proposals");
  public static final Column<List<String>> RANGES =
      Column.texts("ranges", "of each searched parameter");

  public static final Column<List<String>> DATA_IDS =
      Column.texts("data_ids", "of the launch's data");
  public static final Column<List<String>> DISCLOSED =
      Column.texts("disclosed", "those of data_ids whose real rows may be stored and shown");

  // Of trials and importances.
  public static final Column<Long> TRIAL =
      Column.whole("trial", "from 1; NULL for a stored setting that informed a search");
  public static final Column<List<String>> PARAMETERS =
      Column.texts("parameters", "the keys that tell the trials apart");
  public static final Column<List<String>> CHOICES =
      Column.texts("choices", "the trial's value of each");
  public static final Column<List<String>> RUN_IDS =
      Column.texts("run_ids", "the runs that were averaged");
  public static final Column<List<Double>> MEANS =
      Column.reals("means", "of each objective; NULL if a run has no value");
  public static final Column<Boolean> LEARNED =
      Column.flag("learned", "whether all of the runs did");
  public static final Column<String> OBJECTIVE =
      Column.text("objective", "one of the launch's objectives");
  public static final Column<String> PARAMETER = Column.text("parameter", "one of those searched");
  public static final Column<Double> IMPORTANCE =
      Column.real("importance", "its share in the objective's variation");

  // Of readings.
  public static final Column<String> DATASET =
      Column.text("dataset", "where the data was read from");
  public static final Column<List<String>> FEATURES =
      Column.texts("features", "their names, if the data has any");
  public static final Column<List<String>> CLASSES =
      Column.texts("classes", "in the order of a network's outputs");
  public static final Column<float[]> FILLS =
      Column.floats("fills", "what fills a gap in each feature");
  public static final Column<String> SPEC =
      Column.text("spec", "all that was decided in reading it, as JSON");

  private TableColumns() {}
}
