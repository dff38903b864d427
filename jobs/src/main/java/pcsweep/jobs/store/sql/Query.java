package pcsweep.jobs.store.sql;

import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import pcsweep.core.BadInputException;
import pcsweep.jobs.store.Results;

/**
 * A user's statement of Spark SQL, which may only read.
 *
 * @param place where it came from, for messages
 */
public record Query(String place, String text) {
  /** The plans of statements that tell about tables, or about a statement without running it. */
  private static final Pattern INQUIRY = Pattern.compile("Describe|Show|Explain");

  /** The SQLSTATE classes of mistakes in a query: cardinality, data, and syntax. */
  private static final Pattern MISTAKE = Pattern.compile("21|22|42|P0");

  /** Files of up to this size, some thousands of runs, make {@link SmallTables}. */
  private static final long FEW_BYTES = 1 << 20;

  /**
   * Runs the statement over a folder's tables and views.
   *
   * @param reader takes the columns' names, and rows of {@link PlainValues} as they arrive
   * @throws BadInputException if it is wrong, or would change something
   */
  public void answer(
      SparkSession shared, Results results, BiConsumer<List<String>, Stream<List<?>>> reader) {
    long bytes = Views.bytesRead(text, results);
    boolean small = bytes > 0 && bytes <= FEW_BYTES;
    SparkSession spark = small ? SmallTables.session(shared) : shared;
    spark.conf().set("spark.sql.variable.substitute", false);
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    try {
      boolean inquiry = checkReadOnly(spark.sessionState().sqlParser());
      new Views(spark, results, small).defineFor(inquiry ? String.join(" ", Views.NAMES) : text);
      Dataset<Row> answer = spark.sql(text);
      Iterator<Row> rows = answer.toLocalIterator();
      // Most failures come with the first row, so ask for it before anything is printed.
      Stream<Row> all =
          rows.hasNext()
              ? StreamSupport.stream(
                  Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false)
              : Stream.empty();
      reader.accept(
          List.of(answer.columns()), all.map(row -> PlainValues.of(row, answer.schema())));
    } catch (BadInputException refusal) {
      throw refusal;
    } catch (Exception e) { // Scala throws Spark's checked exceptions undeclared.
      for (Throwable cause : ExceptionUtils.getThrowableList(e)) {
        if (isMistake(cause)) {
          throw new BadInputException(place + ": " + explain(cause), e);
        }
      }
      if (!isCancellation(e)) {
        results.requireSound();
      }
      ExceptionUtils.rethrow(e);
    }
  }

  /** Returns whether it is an inquiry rather than a query. */
  private boolean checkReadOnly(ParserInterface parser) throws ParseException {
    if (INQUIRY.matcher(parser.parsePlan(text).nodeName()).lookingAt()) {
      return true;
    }
    try {
      // The grammar lets only a query stand here.
      parser.parsePlan("WITH q AS (" + text.replace(';', ' ') + "\n) SELECT 1");
      return false;
    } catch (ParseException notAQuery) {
      throw new BadInputException(
          place + ": sql only reads; give it a query, DESCRIBE, SHOW or EXPLAIN", notAQuery);
    }
  }

  private static boolean isMistake(Throwable problem) {
    return problem instanceof AnalysisException
        || (problem instanceof SparkThrowable spark
            && MISTAKE.matcher(String.valueOf(spark.getSqlState())).lookingAt());
  }

  private static boolean isCancellation(Exception problem) {
    return problem instanceof CancellationException
        || ExceptionUtils.indexOfType(problem, InterruptedException.class) >= 0;
  }

  /** Spark's message without the plan that follows it. */
  private static String explain(Throwable mistake) {
    String message = String.valueOf(mistake.getMessage()).strip();
    if (mistake instanceof ParseException) {
      return message;
    }
    String first = message.lines().findFirst().orElse("").replaceFirst(";$", "");
    return first.contains("TABLE_OR_VIEW_NOT_FOUND")
        ? first.replaceFirst(" Verify .*", "") + " There are: " + String.join(", ", Views.NAMES)
        : first;
  }
}
