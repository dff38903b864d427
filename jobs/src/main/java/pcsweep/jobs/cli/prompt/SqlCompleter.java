package pcsweep.jobs.cli.prompt;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import pcsweep.core.model.Model;
import pcsweep.jobs.store.sql.Views;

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

  private final Set<String> words;

  SqlCompleter(Model model) {
    words = new HashSet<>(Views.columnNames(model));
    words.addAll(Views.NAMES);
    words.addAll(List.of(KEYWORDS.split("\\s+")));
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    words.forEach(word -> candidates.add(new Candidate(word)));
  }
}
