package dev.weir.sql;

import static dev.weir.sql.Fruit.csv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameTest {
    record Count(String key, int count) {}

    record Clash(long _key, String name, String Name) {}

    private final StateTables tables = StateTables.of(
            Fruit.counts(),
            new MemoryTable<>("prices", DataType.STRING, DataType.DOUBLE)
                    .add("orange", 0.5)
                    .add("apple", 2.0));
    private final Frame counts = tables.frame("count_per_word");

    @AfterEach
    void close() {
        tables.close();
    }

    @Test
    void aCursorReadsTheResultOfAQuery() {
        Frame top = counts.sql("select * from count_per_word order by count desc limit ?", 2);
        Rows rows = top.rows();

        assertThat(rows.next()).isTrue();
        assertThat(rows.str(top.key())).isEqualTo("orange");
        assertThat(rows.u32(top.col("count"))).isEqualTo(3);
        assertThat(top.toList(Count.class)).containsExactly(new Count("orange", 3), new Count("banana", 2));
        assertThat(rows.next()).isTrue();
        assertThat(rows.i64("count")).isEqualTo(2);
        assertThat(rows.next()).isFalse();
        assertThatThrownBy(() -> rows.i64("count")).hasMessageContaining("not at a row");
    }

    @Test
    void aResultGoesByTheStatesNameAndJoinsWithOtherStates() {
        Frame total = counts.sql("select _key, count * ? as count from count_per_word where count > ?; -- often", 10, 1)
                .sql("select _key, count * value as cost from count_per_word join prices using (_key)")
                .sql("with costs as (from count_per_word) select _key, cost + ? as cost from costs order by 1", 1);

        assertThat(csv(total)).isEqualTo("_key,cost\norange,16.0\n");
    }

    @Test
    void aStateJoinsWithItself() {
        assertThat(
                        csv(
                                counts.sql(
                                        "select a._key, b._key from count_per_word a join count_per_word b on a.count = b.count and a._key < b._key")))
                .isEqualTo("_key,_key_1\napple,grape\n");
        assertThat(csv(counts.sql("select count(*) n from count_per_word"))).isEqualTo("n\n4\n");
    }

    @Test
    void aQueryOnOtherRowsOfTheSameNameSeesThose() {
        String query = "select max(count) m from count_per_word";
        assertThat(csv(counts.sql(query))).isEqualTo("m\n3\n");
        try (Frame more = Frame.of(Fruit.counts().add("fig", 9L))) {
            assertThat(csv(more.sql(query))).isEqualTo("m\n9\n");
            assertThatThrownBy(() -> more.sql("from prices")).isInstanceOf(QueryException.class);
        }
    }

    @Test
    void gettersRefuseAMismatchByName() {
        Rows rows = tables.sql("select 'x' word, -1 low, 3000000000 high, null::int nothing")
                .rows();
        rows.next();

        assertThatThrownBy(() -> rows.i64("word")).hasMessageContaining("'word' is VARCHAR, which i64 cannot read");
        assertThatThrownBy(() -> rows.f64("low")).hasMessageContaining("'low' is INTEGER");
        assertThatThrownBy(() -> rows.u32("low")).hasMessageContaining("'low' holds -1");
        assertThatThrownBy(() -> rows.i32("high")).hasMessageContaining("'high' holds 3000000000");
        assertThatThrownBy(() -> rows.i32("nothing")).hasMessageContaining("'nothing' is null");
        assertThatThrownBy(() -> rows.str("wrod")).hasMessageContaining("no column 'wrod'. Its columns: word, low");
        assertThatThrownBy(() -> tables.sql("select 'a' _key, 1.5 count").toList(Count.class))
                .hasMessageContaining("'count' holds 1.5");
    }

    @Test
    void namesThatClashGetASuffix() {
        MemoryTable<String, Clash> upper =
                new MemoryTable<>("T", DataType.STRING, DataType.of(Clash.class)).add("k", new Clash(1, "a", "b"));
        try (StateTables both = StateTables.of(upper, new MemoryTable<>("t", DataType.INT, DataType.INT))) {
            assertThat(both.names()).containsExactly("T", "t_1");
            assertThat(csv(both.frame("T"))).isEqualTo("_key,_key_1,name,Name_1\nk,1,a,b\n");
            assertThat(csv(both.frame("t"))).isEqualTo("_key,value\n");
        }
    }

    @Test
    void anErrorNamesThePlaceAndTheTables() {
        assertThatThrownBy(() -> tables.sql("select 1,\n 2 frm prices x"))
                .hasMessageContainingAll(
                        "LINE 2:  2 frm prices x\n               ^", "Tables: count_per_word, prices.");
        assertThatThrownBy(() -> counts.sql("from count_per_word").sql("select 1,\ncuont from count_per_word"))
                .hasMessageContainingAll("LINE 2: cuont", "Tables: count_per_word, prices.");
        assertThatThrownBy(() -> tables.sql("select ?")).hasMessageContaining("takes 1 parameters, but got 0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "select 1; select 2",
                "drop view prices; select 1",
                "create table t as select 1",
                "set enable_external_access = true",
                "load json",
                "attach '%s'",
                "copy prices to '%s'",
                "from read_text('%s')",
                "from '%s'",
                "from glob('%s')",
                "from enable_logging()"
            })
    void onlyOneQueryRunsAndItReachesNoFile(String statement, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("notes.csv"), "a\n1\n");

        assertThatThrownBy(() -> csv(tables.sql(statement.replace("%s", file.toString()))))
                .isInstanceOf(QueryException.class);
        assertThat(file).hasContent("a\n1\n");
        assertThat(csv(tables.sql("select count(*) n from prices"))).isEqualTo("n\n2\n");
    }

    @Test
    void aQueryCanBeCancelled() throws InterruptedException {
        Frame endless = tables.sql("select sum(hash(range)) from range(1000000000000000)");
        CompletableFuture<String> result = CompletableFuture.supplyAsync(() -> csv(endless));
        while (!result.isDone()) {
            Thread.sleep(100);
            tables.cancel();
        }

        assertThatThrownBy(result::join).hasMessageContaining("The query was cancelled.");
        assertThat(csv(tables.sql("select 1 n"))).isEqualTo("n\n1\n");
    }

    @Test
    void aFailureBeforeTheFirstRowNamesItsCause() {
        assertThatThrownBy(() -> csv(tables.sql("select 1,\n_key::int from prices where value > ?", 0)))
                .hasMessageContainingAll("Could not convert string 'orange'", "LINE 2: _key::int");
    }

    @Test
    void aFailureLateInTheResultIsNotTakenForItsEnd() {
        Frame failing =
                tables.sql("select case when range = 3000000 then error('late') else range end from range(4000000)");

        assertThatThrownBy(() -> csv(failing))
                .isInstanceOf(QueryException.class)
                .hasMessageContaining("late");
    }

    @Test
    void textFormatsKeepTextAsText() {
        Frame frame = tables.sql(
                "from (values ('=1+1', -5), (?, null), ('', 10), ('a,\"b\"', 0)) t(\"@text\", n)", "\033[2J\u009b");

        assertThat(csv(frame)).isEqualTo("'@text,n\n'=1+1,-5\n\033[2J\u009b,\n\"\",10\n\"a,\"\"b\"\"\",0\n");
        assertThat(Fruit.text(frame, TextFormat.PRINTABLE_CSV)).contains("\\u001b[2J\\u009b,\n");
        assertThat(Fruit.text(frame, TextFormat.JSON)).contains("{\"@text\":\"\\u001B[2J\\u009b\",\"n\":null}\n");
        assertThat(Fruit.text(frame, TextFormat.TABLE)).isEqualTo("""
                @text               n
                ---------------  ----
                =1+1               -5
                \\u001b[2J\\u009b  NULL
                                   10
                a,"b"               0
                """);
    }
}
