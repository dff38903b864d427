package pcsweep.jobs.run;

import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import pcsweep.core.BadInputException;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Source;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.DataExamples;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.RunRows;
import pcsweep.jobs.store.table.Table;

/** A run from a results folder. */
public record StoredRun(Results results, Row row) {
  /**
   * The one run whose id starts with the prefix.
   *
   * @throws BadInputException if there is none, or more than one
   */
  public static StoredRun find(Results results, String prefix) {
    String start = prefix.toLowerCase(Locale.ROOT);
    List<String> ids =
        results.runIds().stream().filter(id -> id.startsWith(start)).sorted().toList();
    if (ids.isEmpty()) {
      throw new BadInputException(
          "no run in " + results.folder() + " has an id that starts with " + prefix);
    }
    if (ids.size() > 1) {
      throw new BadInputException(
          "%s start with \"%s\", such as %s and %s; give more of the id"
              .formatted(Words.count(ids.size(), "run id"), prefix, ids.get(0), ids.get(1)));
    }
    return new StoredRun(results, results.rows(Table.RUNS, Set.of(ids.get(0))).get(0));
  }

  public String id() {
    return row.get(RUN_ID);
  }

  public Settings settings() {
    return row.settings(results.model().parameters());
  }

  /**
   * Its settings with some changed, as {@code key=value} arguments give them.
   *
   * @throws BadInputException if a change would need another training
   */
  public Settings evaluatedWith(Map<String, String> changes) {
    Model model = results.model();
    Settings stored = settings();
    Settings changed = stored;
    for (Map.Entry<String, String> change : changes.entrySet()) {
      String name = change.getKey();
      Parameter<?> key =
          model.parameters().stream()
              .filter(parameter -> parameter.name().equals(name))
              .findFirst()
              .orElseThrow(
                  () ->
                      new BadInputException(
                          name
                              + " is not a parameter"
                              + Words.didYouMean(
                                  name,
                                  model.parameters().stream().map(Parameter::name).toList())));
      changed = changed.with(key, change.getValue());
      if (!model.training(changed).equals(model.training(stored))) {
        throw new BadInputException(
            name
                + " governs the training of run "
                + id()
                + ", and so cannot be changed afterwards");
      }
    }
    return changed;
  }

  public Source source() {
    return new Source(row.settings(Source.PARAMETERS));
  }

  /** The rows that the run has in {@code samples}. */
  public List<Sample> samples() {
    return results.rows(Table.SAMPLES, Set.of(id())).stream()
        .map(sample -> RunRows.sample(sample, results.model()))
        .toList();
  }

  /** What the folder holds to show of its data. */
  public DataExamples examples() {
    return results.examples(row.get(DATA_ID));
  }
}
