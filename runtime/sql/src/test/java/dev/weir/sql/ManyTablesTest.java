package dev.weir.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyTablesTest {
    private static final int TABLES = 40;

    @Test
    void aQueryFindsTheTablesThatItNamesAndTheCatalogListsAll() {
        MemoryTable<?, ?>[] many = IntStream.range(0, TABLES)
                .mapToObj(number -> new MemoryTable<>("t" + number, DataType.INT, DataType.DECIMAL)
                        .add(1, BigDecimal.valueOf(number, 1)))
                .toArray(MemoryTable<?, ?>[]::new);
        try (StateTables tables = StateTables.of(many)) {
            assertThat(Fruit.csv(tables.sql("select a.value + b.value as sum from t7 a, T31 b")))
                    .isEqualTo("sum\n3.8\n");
            for (String catalog : List.of("SHOW TABLES", "from information_schema.tables", "from duckdb_views")) {
                assertThat(Fruit.csv(tables.frame("t5"))).isEqualTo("_key,value\n1,0.5\n");
                assertThat(Fruit.csv(tables.sql(catalog).sql("select count(*) n from result")))
                        .isEqualTo("n\n" + TABLES + "\n");
            }
            assertThatThrownBy(() -> tables.sql("from absent")).hasMessageContaining("Tables: t0, t1, t10,");
        }
    }
}
