package pcsweep.jobs.cli.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedSqlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ';', \";\", `;`",
        "SELECT 'it\\'s;', '\\\\'",
        "SELECT r'\\', `\\`",
        "SELECT 1 OR'\\';'",
        "SELECT -- it's;\n1",
        "SELECT /* a /* b; */ c; */ 1",
        "SELECT '--', '/*'"
      })
  void onlyASemicolonOutsideQuotesAndCommentsEndsAStatement(String statement) {
    assertThat(TypedSql.of(statement)).isEqualTo(new TypedSql(List.of(), true));
    assertThat(TypedSql.of(statement + ";")).isEqualTo(new TypedSql(List.of(statement), false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 'a;", "SELECT `a;", "SELECT 1; /* a;", "SELECT 1; SELECT 2"})
  void anOpenQuoteCommentOrStatementWantsAnotherLine(String text) {
    assertThat(TypedSql.of(text).unfinished()).isTrue();
  }

  @Test
  void blanksAndCommentsAloneAreNoStatement() {
    assertThat(TypedSql.of("a;; /* b */ ;\nc; -- d"))
        .isEqualTo(new TypedSql(List.of("a", "c"), false));
  }
}
