package pcsweep.jobs.cli.output;

import static java.util.stream.Collectors.toSet;
import static pcsweep.jobs.store.table.TableColumns.ARM;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.WARNINGS;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pcsweep.core.model.Column;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Headlines;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Warning;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.plan.Axis;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.RunRows;
import pcsweep.jobs.store.table.Schema;
import pcsweep.jobs.store.table.Table;

/** The best runs of a sweep by each of its model's headline scores, and the runs to doubt. */
public final class Leaders {
  private static final int SHOWN = 3;

  private final List<Column<?>> swept;
  private final List<Row> runs = new ArrayList<>();

  /** Of each headline, the first score that any of the runs has. */
  private final List<Column<Double>> scores;

  public Leaders(Plan plan, Results results) {
    Schema schema = Table.RUNS.schema(results.model());
    swept =
        plan.sweep().axes().stream()
            .flatMap(
                axis ->
                    axis.kind() == Axis.Kind.ARMS
                        ? Stream.of(ARM.name())
                        : axis.parameters().stream().map(Parameter::name))
            .distinct()
            .filter(schema::has) // No column holds keep_weights or keep_examples.
            .<Column<?>>map(schema::column)
            .toList();
    Headlines headlines = results.model().outputs().headlines();
    List<Column<?>> columns =
        Stream.of(swept, headlines.choices(), List.of(WARNINGS))
            .<Column<?>>flatMap(List::stream)
            .toList();
    Set<String> ids = plan.points().stream().map(point -> point.run().id()).collect(toSet());
    results.forEach(
        Table.RUNS,
        columns,
        row -> {
          if (ids.contains(row.get(RUN_ID))) {
            runs.add(row);
          }
        });
    Predicate<Column<Double>> anyRunHas = score -> scored(score).findAny().isPresent();
    scores = headlines.choose(anyRunHas).stream().filter(anyRunHas).toList();
  }

  public void print(PrintStream out) {
    List<Column<?>> doubts =
        runs.stream().anyMatch(row -> RunRows.warnsOf(row, Warning.NOT_SETTLED))
            ? List.of(WARNINGS)
            : List.of();
    List<Column<?>> columns =
        Stream.of(List.of(RUN_ID), swept, scores, doubts).<Column<?>>flatMap(List::stream).toList();
    for (Column<Double> score : scores) {
      Comparator<Row> byScore = Comparator.comparing(row -> row.get(score));
      out.println("\nBest by " + score + ":");
      OutputFormat.TABLE.print(
          columns.stream().map(Column::name).toList(),
          scored(score)
              .sorted(byScore.reversed().thenComparing(row -> row.get(RUN_ID)))
              .limit(SHOWN)
              .map(row -> columns.stream().map(column -> cell(row, column)).toList())
              .iterator(),
          out);
    }
    out.println();
    for (Warning warning : Warning.values()) {
      long count = runs.stream().filter(row -> RunRows.warnsOf(row, warning)).count();
      if (count > 0) {
        out.printf(
            Locale.ROOT,
            "%s: %,d of %s %s.%n",
            warning.word(),
            count,
            Words.count(runs.size(), "run"),
            explain(warning));
      }
    }
  }

  private static String explain(Warning warning) {
    return switch (warning) {
      case NOT_LEARNED ->
          "did no better than always naming the largest class, or explained little of their images; such runs lead no ranking";
      case OUTDATED -> "have samples that an earlier release made wrongly";
      case NOT_SETTLED -> "had samples that were still changing when generation ended";
    };
  }

  /** A parameter keeps all its digits, so that it can be pasted back. */
  private @Nullable Object cell(Row row, Column<?> column) {
    return row.find(column)
        .map(
            value ->
                swept.contains(column) && value instanceof Double ? Domain.spell(value) : value)
        .orElse(null);
  }

  private Stream<Row> scored(Column<Double> score) {
    return runs.stream()
        .filter(row -> row.find(score).isPresent() && !RunRows.warnsOf(row, Warning.NOT_LEARNED));
  }
}
