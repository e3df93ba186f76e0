package dev.weir.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTextTest {
    private static boolean hasEnded(String text) {
        StatementText statement = new StatementText();
        text.lines().forEach(line -> statement.append(line + "\n"));
        return statement.hasEnded();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 1; -- it's done",
                "select /* don't\n stop */ 1;",
                "select '/*'; /* end\n */",
                "select $$it's\n--$$;",
                "select date'\\', $1, a$$;"
            })
    void aSemicolonEndsAStatementWhateverItsQuotesAndCommentsHold(String text) {
        assertThat(hasEnded(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 'a;",
                "select 1 as \"a;",
                "select 1 -- ;",
                "select 1 /* not /* yet */;",
                "select 1; /* nor yet",
                "select $a$ $$;",
                "select e'\n\\';"
            })
    void oneWithinQuotesOrACommentDoesNot(String text) {
        assertThat(hasEnded(text)).isFalse();
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aLongStatementIsNotReadAgainForEachLine() {
        StatementText statement = new StatementText();
        for (int line = 0; line < 100_000; line++) {
            statement.append("('a;b'),\n");
            assertThat(statement.hasEnded()).isFalse();
        }
    }
}
