package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementEndTest {
    @ParameterizedTest
    @ValueSource(strings = {"select 1; -- it's done", "select /* don't\n stop */ 1;", "select '/*'; /* end */"})
    void aSemicolonEndsAStatementWhateverItsCommentsHold(String text) {
        assertThat(StatementEnd.closes(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"select 'a;", "select 1 as \"a;", "select 1 -- ;", "select 1 /* not yet;"})
    void oneWithinQuotesOrACommentDoesNot(String text) {
        assertThat(StatementEnd.closes(text)).isFalse();
    }
}
