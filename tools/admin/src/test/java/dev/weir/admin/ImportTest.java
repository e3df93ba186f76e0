package dev.weir.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.weir.Dataflow;
import dev.weir.admin.StateEditor.Existing;
import dev.weir.error.WeirException;
import dev.weir.sql.FileFormat;
import dev.weir.sql.RowFile;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ImportTest extends FolderFixture {
    record Positive(long amount) {
        Positive {
            if (amount < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    @Test
    void seedsANewFolderWhoseFirstRunTakesTheRows() throws IOException {
        RowFile seed = file("seed.jsonl", "{\"_key\":\"a\",\"count\":40}\n\n{\"count\":7,\"_key\":\"b\"}\n");

        assertThat(editor().importRows("counts", seed, Existing.REFUSE, COUNTS, Map.of()))
                .isEqualTo(2);
        send(COUNTS, "a", "c");

        assertThat(longs("counts")).containsOnly(entry("a", 41L), entry("b", 7L), entry("c", 1L));
    }

    @Test
    void replacesExistingKeysOnlyWhenAsked() throws IOException {
        send(COUNTS, "a", "b");
        RowFile rows = file("rows.csv", "_key,count\nc,3\na,9\n");

        assertThatThrownBy(() -> editor().importRows("counts", rows, Existing.REFUSE))
                .hasMessageContainingAll("row 3", "\"a\"", "--replace");
        assertThat(longs("counts")).containsOnly(entry("a", 1L), entry("b", 1L));
        editor().importRows("counts", rows, Existing.REPLACE);
        send(COUNTS, "c");

        assertThat(longs("counts")).containsOnly(entry("a", 9L), entry("b", 1L), entry("c", 4L));
    }

    @Test
    void replacingACollectionDropsItsOldRowsAndTheirWriteTimes() throws IOException {
        send(Recall::define, "a1", "a2", "a3");

        editor().importRows(
                        "recall_all", file("rows.csv", "_key,_position,value\na,0,new\nb,0,other\n"), Existing.REPLACE);
        send(Recall::define, "a4");

        try (StateReader reader = StateReader.open(state())) {
            assertThat(reader.summarize("recall_all").rows()).isEqualTo(3);
            assertThat(reader.summarize("weir_upkeep_processing_written_recall_all")
                            .rows())
                    .isEqualTo(3);
        }
    }

    @Test
    void findsADuplicateAmongMoreKeysThanFitInMemory() throws IOException {
        send(COUNTS);
        String rows = IntStream.range(0, 500).mapToObj(n -> "k" + n + ",1\n").collect(Collectors.joining());

        assertThatThrownBy(() -> editor().importRows(
                                "counts", file("rows.csv", "_key,count\n" + rows + "k7,2\n"), Existing.REPLACE))
                .hasMessageContainingAll("row 502", "\"k7\"", "row 9");
        assertThat(longs("counts")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF_key,count\r\n\"a,b\",2\r\n",
                "Opening counts,\n,\n _KEY , Count \n\n\"a,b\", 2 \n,\n",
                "count, _key\n   \n2.0, \"a,b\"\n",
                "count;_key;\n2;a,b;\n",
                "\"_key\"\t\"count\"\n\"a,b\"\t\"2\""
            })
    void readsCsvAsPeopleSaveIt(String text) throws IOException {
        editor().importRows("counts", file("rows [1].csv", text), Existing.REFUSE, COUNTS, Map.of());

        assertThat(longs("counts")).containsOnly(entry("a,b", 2L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        csv   | _key,count/a,1/b,1.5                  | row 3 | 'count' holds '1.5'
        csv   | _key,count/a,99999999999999999999     | row 2 | whole number
        csv   | _key,count/a,1,234                    | row 2 | under no column
        csv   | _key,count/a,                         | row 2 | 'count' has no value
        csv   | _key,cuont/a,1                        | 'cuont' is unknown | _key, count
        csv   | word,count/a,1                        | no header | _key, count
        jsonl | {"_key":"a","count":1}/{"_key":"b"}   | line 2 | 'count' is missing
        jsonl | {"_key":"a","count":[1]}              | line 1 | 'count' holds [
        jsonl | {"_key":"a","count":1,"count":2}      | line 1 | not valid JSON
        """)
    void namesWhatIsWrongAndWritesNothing(String extension, String lines, String place, String cause)
            throws IOException {
        RowFile rows = file("rows." + extension, lines.replace('/', '\n') + "\n");

        assertThatThrownBy(() -> editor().importRows("counts", rows, Existing.REFUSE, COUNTS, Map.of()))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll(place, cause);
        assertThat(state()).doesNotExist();
    }

    @Test
    void aQuoteLeftOpenFarIntoAFileLosesNoRowsSilently() throws IOException {
        String good = IntStream.range(0, 10_000).mapToObj(n -> "k" + n + ",1\n").collect(Collectors.joining());
        RowFile rows = file("rows.csv", "_key,count\n" + good + "\"open,1\nlast,1\n");

        assertThatThrownBy(() -> StateEditor.of(state()).importRows("counts", rows, Existing.REFUSE, COUNTS, Map.of()))
                .hasMessageContaining("not closed");
        assertThat(state()).doesNotExist();
    }

    @Test
    void aUsersParquetMayHaveOtherWidthsButIsNeverRounded() {
        send(COUNTS, "a");
        try (StateReader reader = StateReader.open(state())) {
            reader.frame("counts")
                    .sql("select 5::decimal(9, 2) as count, 'b' as _key")
                    .write(folder.resolve("whole"), FileFormat.PARQUET);
            reader.frame("counts")
                    .sql("select 'c' as _key, 5.5 as count")
                    .write(folder.resolve("half"), FileFormat.PARQUET);
        }

        editor().importRows("counts", new RowFile(folder.resolve("whole"), FileFormat.PARQUET), Existing.REFUSE);

        assertThatThrownBy(() -> editor().importRows(
                                "counts", new RowFile(folder.resolve("half"), FileFormat.PARQUET), Existing.REFUSE))
                .hasMessageContainingAll("row 1", "5.5");
        assertThat(longs("counts")).containsOnly(entry("a", 1L), entry("b", 5L));
    }

    @Test
    void thePipelinesOwnClassesCheckEachRow() throws IOException {
        Dataflow amounts = (p, params) -> p.read(LINES)
                .keyBy((String line) -> line)
                .assumeOrdered("one sender")
                .fold("amounts", new Positive(0), (sum, line) -> sum);
        RowFile rows = file("rows.csv", "_key,amount\na,1\nb,-1\n");

        assertThatThrownBy(() -> editor().importRows("amounts", rows, Existing.REFUSE, amounts, Map.of()))
                .hasMessageContainingAll("row 3", "negative");
    }
}
