package pcsweep.core.model;

import java.util.List;

/**
 * The columns that a model adds to the tables.
 *
 * @param scores the measures of a run, which are averaged and compared
 * @param facts what else is worth knowing of a run
 * @param epochs what is recorded after each epoch
 * @param samples the measures of each sample
 * @param headlines the two scores by which runs are ranked
 */
public record Outputs(
    List<Column> scores,
    List<Column> facts,
    List<Column> epochs,
    List<Column> samples,
    List<Headline> headlines) {

  /**
   * A way to rank runs, higher being better: by the first of these scores that the runs have. None
   * is measured on test data.
   */
  public record Headline(List<String> scores) {}
}
