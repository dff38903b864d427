package pcsweep.jobs.report;

import static java.util.stream.Collectors.joining;
import static pcsweep.jobs.store.table.TableColumns.DATA_ID;
import static pcsweep.jobs.store.table.TableColumns.SETTING_ID;

import java.util.List;
import java.util.stream.IntStream;
import pcsweep.core.model.Model;
import pcsweep.jobs.store.sql.DesignViews;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;

/**
 * A setting's place in its design, from the view {@code summary}.
 *
 * @param eligible whether it may lead a ranking
 * @param leads for each headline score, whether no eligible setting on its data has a higher mean;
 *     a tie goes by the other score
 * @param parameters has a column for each
 */
record Ranking(String setting, String data, boolean eligible, List<Boolean> leads, Row parameters) {
  private static final String QUERY =
      """
      SELECT setting_id, data_id, eligible, %3$s,
        eligible AND %1$s_n > 0 AND first_place = 1 AS leads_0,
        eligible AND %2$s_n > 0 AND second_place = 1 AS leads_1
      FROM (
        SELECT *,
          row_number() OVER (PARTITION BY data_id ORDER BY eligible DESC,
            round(%1$s_mean, 12) DESC, round(%2$s_mean, 12) DESC, setting_id) AS first_place,
          row_number() OVER (PARTITION BY data_id ORDER BY eligible DESC,
            round(%2$s_mean, 12) DESC, round(%1$s_mean, 12) DESC, setting_id) AS second_place
        FROM summary
      )
      ORDER BY eligible DESC, least(first_place, second_place), first_place, setting_id
      """;

  /** Every setting, the best by either headline first. */
  static List<Ranking> read(DesignViews views, Model model, List<String> headlines) {
    String parameters =
        Table.parameters(model).stream()
            .filter(column -> !column.equals(Model.SEED.column()))
            .map(column -> "`" + column.name() + "`")
            .collect(joining(", "));
    return views.rows(QUERY.formatted(headlines.get(0), headlines.get(1), parameters)).stream()
        .map(
            row ->
                new Ranking(
                    row.get(SETTING_ID),
                    row.get(DATA_ID),
                    RowValues.flag(row, "eligible"),
                    IntStream.range(0, 2).mapToObj(i -> RowValues.flag(row, "leads_" + i)).toList(),
                    row))
        .toList();
  }

  String spell(String parameter) {
    return RowValues.spell(parameters, parameter);
  }
}
