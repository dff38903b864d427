package pcsweep.jobs.store.table;

import static pcsweep.jobs.store.table.TableColumns.ARM;
import static pcsweep.jobs.store.table.TableColumns.AXES;
import static pcsweep.jobs.store.table.TableColumns.AXIS_LEVELS;
import static pcsweep.jobs.store.table.TableColumns.AXIS_PARAMETERS;
import static pcsweep.jobs.store.table.TableColumns.BASIS;
import static pcsweep.jobs.store.table.TableColumns.CHOICES;
import static pcsweep.jobs.store.table.TableColumns.CLASSES;
import static pcsweep.jobs.store.table.TableColumns.CLEAN;
import static pcsweep.jobs.store.table.TableColumns.COMMIT;
import static pcsweep.jobs.store.table.TableColumns.COUNT;
import static pcsweep.jobs.store.table.TableColumns.DATASET;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.DATA_IDS;
import static pcsweep.jobs.store.table.TableColumns.DESIGN_ID;
import static pcsweep.jobs.store.table.TableColumns.DISCLOSED;
import static pcsweep.jobs.store.table.TableColumns.DIVERGED_IN;
import static pcsweep.jobs.store.table.TableColumns.ENCODING_ID;
import static pcsweep.jobs.store.table.TableColumns.EPOCH;
import static pcsweep.jobs.store.table.TableColumns.FAILED_AT;
import static pcsweep.jobs.store.table.TableColumns.FEATURES;
import static pcsweep.jobs.store.table.TableColumns.FILE;
import static pcsweep.jobs.store.table.TableColumns.FILLS;
import static pcsweep.jobs.store.table.TableColumns.FINISHED_AT;
import static pcsweep.jobs.store.table.TableColumns.HOST;
import static pcsweep.jobs.store.table.TableColumns.IMPORTANCE;
import static pcsweep.jobs.store.table.TableColumns.JVM;
import static pcsweep.jobs.store.table.TableColumns.KIND;
import static pcsweep.jobs.store.table.TableColumns.LABEL;
import static pcsweep.jobs.store.table.TableColumns.LEARNED;
import static pcsweep.jobs.store.table.TableColumns.MEANS;
import static pcsweep.jobs.store.table.TableColumns.MESSAGE;
import static pcsweep.jobs.store.table.TableColumns.MODEL;
import static pcsweep.jobs.store.table.TableColumns.NAME;
import static pcsweep.jobs.store.table.TableColumns.OBJECTIVE;
import static pcsweep.jobs.store.table.TableColumns.OBJECTIVES;
import static pcsweep.jobs.store.table.TableColumns.PARAMETER;
import static pcsweep.jobs.store.table.TableColumns.PARAMETERS;
import static pcsweep.jobs.store.table.TableColumns.PART;
import static pcsweep.jobs.store.table.TableColumns.POINT_LEVELS;
import static pcsweep.jobs.store.table.TableColumns.PREDICTED;
import static pcsweep.jobs.store.table.TableColumns.PRESET;
import static pcsweep.jobs.store.table.TableColumns.RANGES;
import static pcsweep.jobs.store.table.TableColumns.RUNGS_ABOVE;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.RUN_IDS;
import static pcsweep.jobs.store.table.TableColumns.SEARCH_ID;
import static pcsweep.jobs.store.table.TableColumns.SETTING_ID;
import static pcsweep.jobs.store.table.TableColumns.SHAPE;
import static pcsweep.jobs.store.table.TableColumns.SPEC;
import static pcsweep.jobs.store.table.TableColumns.STARTED_AT;
import static pcsweep.jobs.store.table.TableColumns.STATUS;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;
import static pcsweep.jobs.store.table.TableColumns.TRAIN_SECONDS;
import static pcsweep.jobs.store.table.TableColumns.TRIAL;
import static pcsweep.jobs.store.table.TableColumns.VALUES;
import static pcsweep.jobs.store.table.TableColumns.VERSION;
import static pcsweep.jobs.store.table.TableColumns.WARNINGS;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.core.model.Outputs;
import pcsweep.core.model.Parameter;
import pcsweep.jobs.input.Source;

/** The tables and their columns, most of which a model declares. */
public enum Table {
  /** A row for each run. */
  RUNS,
  /** A row for each run and epoch. */
  EPOCHS,
  /** A row for each run and sample. */
  SAMPLES,
  /** A row for each run, part of the data, label and predicted label that occur together. */
  CONFUSION,
  /** A row for each run and matrix, if weights are kept. */
  WEIGHTS,
  /** A row for each attempt that threw. */
  FAILURES,
  /** A row for each launch. */
  SWEEPS,
  /** A row for each launch, rung and point of the grid. */
  POINTS,
  /** A row for each launch with an objective, rung and setting. */
  TRIALS,
  /** A row for each search that ended, objective and parameter. */
  IMPORTANCES,
  /**
   * A few real rows of each data set, or its classes' means and spreads, to show beside samples.
   */
  EXAMPLES,
  /** A row for each labelled data set and place that it was read from. */
  READINGS,
  /** A row for each fitted scaling and whitening and each of its tensors, if weights are kept. */
  ENCODINGS;

  /** The tables whose files count only with a twin in {@code runs}, in the order of a commit. */
  public static final List<Table> OF_BATCHES = List.of(EPOCHS, SAMPLES, CONFUSION, WEIGHTS, RUNS);

  /**
   * The tables with files of each launch, whose names start with its id. That of {@code sweeps} is
   * the last to go.
   */
  public static final List<Table> OF_LAUNCHES = List.of(POINTS, TRIALS, IMPORTANCES, SWEEPS);

  /** The name of its folder and of its SQL view. */
  public String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean holdsParameters() {
    return this == RUNS || this == FAILURES;
  }

  public Schema schema(Model model) {
    return new Schema(title(), columns(model));
  }

  /** The columns that say how a run was set. */
  public static List<Column<?>> parameters(Model model) {
    return join(List.of(PRESET, ARM), columnsOf(Source.PARAMETERS), columnsOf(model.parameters()));
  }

  private List<Column<?>> columns(Model model) {
    Outputs outputs = model.outputs();
    return switch (this) {
      case RUNS ->
          join(
              List.of(RUN_ID, STATUS, DIVERGED_IN, MESSAGE, WARNINGS),
              parameters(model),
              outputs.ofRun(),
              List.of(
                  TRAIN_SECONDS,
                  SETTING_ID,
                  VERSION,
                  COMMIT,
                  CLEAN,
                  JVM,
                  HOST,
                  DATA_ID,
                  ENCODING_ID,
                  FINISHED_AT));
      case EPOCHS -> join(List.of(RUN_ID, EPOCH), outputs.epochs());
      case SAMPLES -> join(List.of(RUN_ID, LABEL, VALUES, SHAPE), outputs.samples(), List.of(KIND));
      case CONFUSION -> List.of(RUN_ID, PART, LABEL, PREDICTED, COUNT);
      case WEIGHTS -> List.of(RUN_ID, NAME, SHAPE, VALUES);
      case FAILURES -> join(List.of(RUN_ID), parameters(model), List.of(MESSAGE, HOST, FAILED_AT));
      case SWEEPS ->
          List.of(
              SWEEP_ID,
              NAME,
              MODEL,
              PRESET,
              FILE,
              AXES,
              AXIS_LEVELS,
              AXIS_PARAMETERS,
              DESIGN_ID,
              BASIS,
              STARTED_AT,
              OBJECTIVES,
              SEARCH_ID,
              RANGES,
              DATA_IDS,
              DISCLOSED);
      case POINTS -> List.of(SWEEP_ID, RUN_ID, POINT_LEVELS, RUNGS_ABOVE);
      case TRIALS ->
          List.of(SWEEP_ID, TRIAL, RUNGS_ABOVE, PARAMETERS, CHOICES, RUN_IDS, MEANS, LEARNED);
      case IMPORTANCES -> List.of(SWEEP_ID, OBJECTIVE, PARAMETER, IMPORTANCE);
      case EXAMPLES -> List.of(DATA_ID, LABEL, VALUES, SHAPE, KIND);
      case READINGS -> List.of(DATA_ID, DATASET, FEATURES, CLASSES, SHAPE, FILLS, SPEC);
      case ENCODINGS -> List.of(ENCODING_ID, NAME, SHAPE, VALUES);
    };
  }

  private static List<Column<?>> columnsOf(List<Parameter<?>> parameters) {
    return parameters.stream().<Column<?>>map(Parameter::column).toList();
  }

  @SafeVarargs
  private static List<Column<?>> join(List<Column<?>>... groups) {
    List<Column<?>> columns = new ArrayList<>();
    for (List<Column<?>> group : groups) {
      columns.addAll(group);
    }
    return columns;
  }
}
