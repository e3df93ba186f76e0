package dev.weir.sql;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.type.DataType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    private static final String FAILS_LATE =
            "select case when range = 1500000 then error('late') else range end n from range(2000000)";

    record Place(String town, int floor) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Order(
            BigDecimal amount,
            Instant at,
            List<String> tags,
            Map<String, Long> stock,
            byte[] seal,
            Optional<Double> share,
            String note) {}

    @TempDir
    Path folder;

    private final MemoryTable<Place, Order> orders = new MemoryTable<>(
                    "orders", DataType.of(Place.class), DataType.of(Order.class))
            .add(
                    new Place("Zürich", 1),
                    new Order(
                            new BigDecimal("-12345678901234567890.125"),
                            Instant.ofEpochSecond(1_800_000_000, 123_456_789),
                            List.of("a", "b"),
                            Map.of("nut", Long.MAX_VALUE),
                            new byte[] {0, -1},
                            Optional.of(0.1),
                            "=SUM(A1)"))
            .add(
                    new Place("Oslo", -2),
                    new Order(
                            new BigDecimal("0.5"),
                            Instant.EPOCH,
                            List.of(),
                            Map.of(),
                            new byte[] {1},
                            Optional.empty(),
                            "two\n\"lines\", here"));

    @Test
    void pyarrowAndDuckDbReadEqualValuesFromEachFormat() throws Exception {
        try (Frame frame = Frame.of(orders)) {
            for (FileFormat format : FileFormat.values()) {
                frame.write(folder.resolve("orders." + format.name().toLowerCase(Locale.ROOT)), format);
            }
            frame.sql("select sum(stock['nut']) + ? as total from orders", 2)
                    .write(folder.resolve("total.parquet"), FileFormat.PARQUET);
        }

        String python = requireNonNull(
                System.getenv("WEIR_TEST_PYTHON"),
                "Run scripts/test, or set WEIR_TEST_PYTHON to a Python with pyarrow and duckdb.");
        Path output = folder.resolve("python.log");
        Process check = new ProcessBuilder(python, "src/test/python/check_exports.py", folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(check.waitFor(2, TimeUnit.MINUTES))
                    .as("Python has ended")
                    .isTrue();
        } finally {
            check.destroyForcibly();
        }
        assertThat(Files.readString(output)).isEqualTo("all equal\n");
    }

    @Test
    void aFailedExportLeavesNoFileAndNoneIsOverwritten() throws IOException {
        Path taken = Files.writeString(folder.resolve("taken"), "mine");
        try (Frame frame = Frame.of(orders)) {
            Frame failing = frame.sql(FAILS_LATE);
            for (FileFormat format : FileFormat.values()) {
                assertThatThrownBy(() -> frame.write(taken, format)).hasMessageContaining("exists");
                assertThatThrownBy(() -> failing.write(folder.resolve("new"), format))
                        .isInstanceOf(QueryException.class)
                        .hasMessageContaining("late");
            }
        }
        assertThat(folder.toFile().list()).containsExactly("taken");
        assertThat(taken).hasContent("mine");
    }

    /** DuckDB's threads for I/O deadlock in about one such export of ten, if the machine is busy. */
    @RepeatedTest(value = 10, failureThreshold = 1)
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aParquetExportThatFailsMidwayReturns() {
        try (Frame frame = Frame.of(orders)) {
            assertThatThrownBy(() -> frame.sql(FAILS_LATE).write(folder.resolve("new"), FileFormat.PARQUET))
                    .hasMessageContaining("late");
        }
    }

    @Test
    void wideRowsReachParquetInOrderAndAFewAtATime() throws SQLException {
        Path file = folder.resolve("wide.parquet");
        try (Frame frame = Frame.of(orders)) {
            frame.sql("select range n, repeat(md5(range::text), 64) wide from range(20000)")
                    .write(file, FileFormat.PARQUET);
        }

        String query = "select (select max(row_group_id) from parquet_metadata(%s)), count(*)"
                + " from read_parquet(%<s, file_row_number = true) where n = file_row_number";
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                ResultSet found = statement.executeQuery(query.formatted(SqlNames.literal(file.toString())))) {
            found.next();
            assertThat(found.getInt(1)).isPositive();
            assertThat(found.getInt(2)).isEqualTo(20_000);
        }
    }

    @Test
    void aFrameConvertsToArrow() throws IOException {
        try (Frame frame = Frame.of(Fruit.counts());
                BufferAllocator allocator = new RootAllocator()) {
            String first = ArrowFrames.read(frame.sql("from count_per_word where count > 2"), allocator, batches -> {
                batches.loadNextBatch();
                return batches.getVectorSchemaRoot().contentToTSVString();
            });

            assertThat(first).isEqualTo("_key\tcount\norange\t3\n");
        }
    }
}
