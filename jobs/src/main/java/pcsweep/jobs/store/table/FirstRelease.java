package pcsweep.jobs.store.table;

import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.DIVERGED_IN;
import static pcsweep.jobs.store.table.TableColumns.KIND;
import static pcsweep.jobs.store.table.TableColumns.LABEL;
import static pcsweep.jobs.store.table.TableColumns.MESSAGE;

import java.util.regex.Pattern;
import pcsweep.core.data.Dataset;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.core.model.Sample;

/**
 * Supplies, as a row is read, the columns that the first release did not store and that its other
 * columns imply. Nothing else reads a meaning into a message or a label.
 */
public final class FirstRelease {
  /** How its messages began if a model had been trained. */
  private static final Pattern OF_EVALUATION = Pattern.compile("(generation|evaluation) diverged");

  /** Its image models labelled a sample with its kind and then a number, as in "basis 3". */
  private static final Pattern NUMBER = Pattern.compile("\\s*\\d+$");

  private FirstRelease() {}

  public static Row completed(Row row, Model model) {
    if (lacks(row, DIVERGED_IN) && RunRows.diverged(row)) {
      boolean trained = OF_EVALUATION.matcher(row.get(MESSAGE)).lookingAt();
      row.put(DIVERGED_IN, trained ? RunRows.EVALUATION : RunRows.TRAINING);
    }
    if (lacks(row, KIND) && row.schema().has(DATA_ID.name())) {
      row.put(KIND, DataExamples.ROW); // Of examples, since samples have no data id.
    } else if (lacks(row, KIND)) {
      row.put(
          KIND,
          model.reads() == Dataset.class
              ? Sample.CLASS
              : NUMBER.matcher(row.get(LABEL)).replaceFirst(""));
    }
    return row;
  }

  private static boolean lacks(Row row, Column<?> column) {
    return row.schema().has(column.name()) && row.find(column).isEmpty();
  }
}
