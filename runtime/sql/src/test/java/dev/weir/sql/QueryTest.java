package dev.weir.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 'a;' n",
                "select n from (select $$a;$$ n, $$--$$ m);",
                "select n from (select 'a;' n, $q$ $$ ' $q$ a$b$);",
                "select n from (select 'a;' n, E'it''s \\' --' m);",
                "select 'a;' n /* a /* b */ it's */;",
                "select 'a;' n;; -- it's over",
                "select 'a;' n; /* over;\n */ -- twice\n",
                "select n /* ; */ from (select 'a;' n, 1 \";--\")",
                "select n from (select 'a;' n) \";--\""
            })
    void aQueryCanBeQueriedFurtherWhateverEndsIt(String query) {
        try (StateTables tables = StateTables.of()) {
            assertThat(Fruit.csv(tables.sql(query).sql("from result"))).isEqualTo("n\n\"a;\"\n");
        }
    }
}
