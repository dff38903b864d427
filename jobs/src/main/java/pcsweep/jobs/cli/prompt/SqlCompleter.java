package pcsweep.jobs.cli.prompt;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.spark.sql.SparkSession;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import pcsweep.core.model.Model;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.sql.Views;
import pcsweep.jobs.store.table.Table;

/** The words that Tab offers: tables, views, their columns, and the keywords of queries. */
final class SqlCompleter implements Completer {
  /** Spark's own list is mostly of words for statements that the prompt would refuse. */
  private static final String KEYWORDS =
      """
      ALL AND AS ASC BETWEEN BY CASE CAST CROSS CUBE DESC DESCRIBE DISTINCT ELSE END EXCEPT EXISTS
      EXPLAIN FALSE FILTER FIRST FROM FULL FUNCTIONS GROUP HAVING ILIKE IN INNER INTERSECT IS JOIN
      LAST LATERAL LEFT LIKE LIMIT NOT NULL NULLS OFFSET ON OR ORDER OUTER OVER PARTITION PIVOT RIGHT
      RLIKE ROLLUP SELECT SHOW TABLES THEN TRUE UNION UNPIVOT USING VALUES VIEW WHEN WHERE WINDOW WITH
      """;

  private final Set<String> words = new ConcurrentSkipListSet<>();

  /** Starts with all that is known without Spark. */
  SqlCompleter(Model model) {
    words.addAll(List.of(KEYWORDS.split("\\s+")));
    words.addAll(Views.NAMES);
    for (Table table : Table.values()) {
      table.schema(model).columns().forEach(column -> words.add(column.name()));
    }
  }

  /** Adds the columns of the views. Another thread may complete meanwhile. */
  void learnViews(SparkSession spark, Results results) {
    Views views = new Views(spark, results);
    Views.NAMES.forEach(name -> words.addAll(views.columns(name)));
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    words.forEach(word -> candidates.add(new Candidate(word)));
  }
}
