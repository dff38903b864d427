package pcsweep.jobs.report;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.ARRAY;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.jobs.plan.Keys;
import pcsweep.jobs.store.table.Table;

/**
 * Every setting of a design, in the order of their {@link Ranking}.
 *
 * @param command how the command that repeats a run starts; empty if it would name a path
 * @param parameters those that any setting has
 * @param data the ids of the data sets
 * @param leaders for each headline score, the best setting on each data set
 */
record SettingList(
    String command,
    List<Values> parameters,
    List<String> data,
    List<Setting> settings,
    List<List<Integer>> leaders) {

  /** A parameter's values, as the page shows them and as a command has them. */
  record Values(Term term, List<String> texts, List<String> arguments) {}

  /** It gives its data by number, and likewise its value of each parameter that has several. */
  @JsonFormat(shape = ARRAY)
  record Setting(int data, boolean eligible, List<Integer> values) {}

  static SettingList of(List<Ranking> rankings, Model model, boolean withCommand) {
    Numbering<String> data = new Numbering<>();
    List<Setting> settings =
        rankings.stream()
            .map(r -> new Setting(data.number(r.data()), r.eligible(), new ArrayList<>()))
            .toList();
    List<Parameter<?>> keys = withCommand ? new Keys(model).all() : List.of();
    List<Values> parameters = new ArrayList<>();
    for (Column<?> column : Table.parameters(model)) {
      List<String> spelled = rankings.stream().map(r -> r.spell(column.name())).toList();
      Numbering<String> distinct = Numbering.of(spelled);
      if (spelled.stream().anyMatch(text -> !text.isEmpty())) {
        parameters.add(values(column, distinct.values(), keys));
      }
      if (distinct.values().size() > 1) {
        for (int i = 0; i < settings.size(); i++) {
          settings.get(i).values.add(distinct.number(spelled.get(i)));
        }
      }
    }
    return new SettingList(
        withCommand ? Repeat.start(model) : "",
        parameters,
        data.values(),
        settings,
        List.of(leaders(rankings, 0), leaders(rankings, 1)));
  }

  private static Values values(Column<?> column, List<String> texts, List<Parameter<?>> keys) {
    return new Values(
        Term.of(column),
        texts.stream().map(RowValues::brief).toList(),
        keys.stream()
            .filter(key -> key.column().equals(column))
            .flatMap(key -> texts.stream().map(text -> Repeat.argument(key, text)))
            .toList());
  }

  private static List<Integer> leaders(List<Ranking> rankings, int headline) {
    return IntStream.range(0, rankings.size())
        .filter(i -> rankings.get(i).leads().get(headline))
        .boxed()
        .toList();
  }
}
