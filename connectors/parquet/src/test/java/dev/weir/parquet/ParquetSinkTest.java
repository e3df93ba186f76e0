package dev.weir.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.Start;
import dev.weir.connector.Delivery;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.engine.Weir;
import dev.weir.files.FileSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ParquetSinkTest {
    record Count(long number) {}

    record Prices(long number, List<BigDecimal> prices) {}

    record Quote(BigDecimal price, List<Prices> history) {}

    /** Where a crash falls, from the start of the second delivery to the end of the publication that it causes. */
    enum Crash {
        BEFORE_THE_DELIVERY,
        WITHIN_THE_DELIVERY,
        WHILE_THE_PART_IS_WRITTEN,
        BEFORE_THE_RENAME,
        AFTER_THE_RENAME
    }

    private static final String FIRST_PART = "part-00000001.parquet";

    private Path root;
    private Path folder;

    @BeforeEach
    void chooseFolder(@TempDir Path temporary) {
        root = temporary;
        folder = root.resolve("new/out");
    }

    private static Delivery delivery(long number) throws Exception {
        return Parquets.delivery(Count.class, List.of(new Count(number)));
    }

    private SinkWriter open(byte[] receipt, List<Delivery> unconfirmed, boolean startingOver) throws IOException {
        return ParquetSink.to(folder).open(Optional.of(new SinkHistory(receipt, unconfirmed, startingOver)));
    }

    private List<String> parts() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !List.of(".lock", ".waiting").contains(name))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachRowIsPublishedOnceWhereverACrashFalls(Crash crash) throws Exception {
        Path spool = folder.resolve(".waiting");
        byte[] receipt;
        byte[] before;
        byte[] after;
        try (SinkWriter writer = ParquetSink.to(folder).open(Optional.empty())) {
            writer.deliver(delivery(1));
            receipt = writer.receipt();
            before = Files.readAllBytes(spool);
            writer.deliver(delivery(2));
            after = Files.readAllBytes(spool);
            assertThat(parts()).isEmpty();
        }
        if (crash != Crash.AFTER_THE_RENAME) {
            Files.move(folder.resolve(FIRST_PART), folder.resolve(".part-1"), StandardCopyOption.ATOMIC_MOVE);
        }
        switch (crash) {
            case BEFORE_THE_DELIVERY -> Files.write(spool, before);
            case WITHIN_THE_DELIVERY -> Files.write(spool, Arrays.copyOf(after, after.length - 1));
            case WHILE_THE_PART_IS_WRITTEN -> Files.write(spool, after);
            default -> {}
        }

        try (SinkWriter writer = open(receipt, List.of(delivery(2)), false)) {
            assertThat(writer.receipt()).isEqualTo(receipt);
            writer.deliver(delivery(2));
            writer.deliver(delivery(3));
        }

        assertThat(Parquets.read(folder, Count.class)).extracting(Count::number).containsExactly(1L, 2L, 3L);
        assertThat(parts()).allMatch(name -> name.startsWith("part-"));
    }

    @Test
    void oldRowsArePublishedThoughNoMoreCome() throws Exception {
        try (SinkWriter writer = ParquetSink.to(folder)
                        .withRollEvery(Duration.ofMillis(1))
                        .open(Optional.empty());
                WatchService watch = folder.getFileSystem().newWatchService()) {
            folder.register(watch, StandardWatchEventKinds.ENTRY_CREATE);
            writer.deliver(delivery(1));
            while (Files.notExists(folder.resolve(FIRST_PART))) {
                var key = watch.take();
                key.pollEvents();
                key.reset();
            }

            assertThat(Parquets.read(folder, Count.class)).containsExactly(new Count(1));
        }
    }

    @Test
    void rowsOfAnotherTypeGetTheirOwnPart() throws Exception {
        try (SinkWriter writer = ParquetSink.to(folder).open(Optional.empty())) {
            writer.deliver(delivery(1));
            writer.deliver(Parquets.delivery(Prices.class, List.of(new Prices(2, List.of(BigDecimal.TEN)))));
        }

        assertThat(parts()).containsExactly(FIRST_PART, "part-00000002.parquet");
        assertThat(Parquets.read(folder, Count.class)).containsExactly(new Count(1), new Count(2));
    }

    @Test
    void aFolderThatDoesNotMatchTheStateIsRefused() throws Exception {
        byte[] old;
        byte[] receipt;
        try (SinkWriter writer = ParquetSink.to(folder).open(Optional.empty())) {
            old = writer.receipt();
            writer.deliver(delivery(1));
            receipt = writer.receipt();
            assertThatThrownBy(() -> open(old, List.of(), false)).hasMessageContaining("Another sink");
        }

        assertThatThrownBy(() -> ParquetSink.to(folder).open(Optional.empty())).hasMessageContaining("did not write");
        assertThatThrownBy(() -> open(old, List.of(), false)).hasMessageContaining("ahead of this state");
        Files.delete(folder.resolve(".waiting"));
        assertThatThrownBy(() -> open(receipt, List.of(), false)).hasMessageContaining("has lost rows");
        assertThatThrownBy(() -> open(receipt, List.of(), true)).hasMessageContaining("did not write");
        assertThat(parts()).containsExactly(FIRST_PART);
    }

    @Test
    void aDecimalIsNeverRounded() {
        for (String price : List.of("1e-19", "1e20")) {
            assertThatThrownBy(() ->
                            Parquets.delivery(Prices.class, List.of(new Prices(1, List.of(new BigDecimal(price))))))
                    .hasMessageContainingAll("'prices'", "withDecimalPlaces");
        }
    }

    /** The first is 12.5 times 100, each with 18 places. */
    @ParameterizedTest
    @CsvSource({
        "18, 1250.000000000000000000000000000000000000",
        "18, 99999999999999999999 0.5000000000000000000000000 1e-18",
        "18, 0e30 0e-50 1e-18",
        "38, 0 1e-38 0.5"
    })
    void decimalsThatFitKeepTheTypeOfTheirColumn(int places, String numbers) throws Exception {
        List<Quote> quotes = Stream.of(numbers.split(" "))
                .map(BigDecimal::new)
                .map(price -> new Quote(price, List.of(new Prices(1, List.of(price)))))
                .toList();
        ParquetSink<Quote> sink = ParquetSink.<Quote>to(folder).withDecimalPlaces(places);
        try (SinkWriter writer = sink.open(Optional.empty())) {
            writer.deliver(Parquets.delivery(sink, Quote.class, quotes));
        }

        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet rows = statement.executeQuery(
                        "select price, history[1].prices[1] from '" + folder.resolve(FIRST_PART) + "'")) {
            for (Quote quote : quotes) {
                assertThat(rows.next()).isTrue();
                for (int column = 1; column <= 2; column++) {
                    assertThat(rows.getMetaData().getColumnTypeName(column)).isEqualTo("DECIMAL(38," + places + ")");
                    assertThat(rows.getBigDecimal(column)).isEqualByComparingTo(quote.price());
                }
            }
        }
    }

    @Test
    void aJobOfManyCommitsWritesOnePartAndReplacesItWhenItStartsOver() throws Exception {
        String numbers = IntStream.range(0, 50_000).mapToObj(n -> n + "\n").collect(Collectors.joining());
        Path input = Files.writeString(root.resolve("in.csv"), "number\n" + numbers);
        Dataflow copy =
                (p, params) -> p.read("in", FileSource.csv(input, Count.class)).writeTo("out", ParquetSink.to(folder));

        for (int run = 0; run < 2; run++) {
            Weir.run(
                    copy,
                    Options.stateIn(root.resolve("state"))
                            .commitEvery(Duration.ofMillis(1))
                            .start(Start.RESUME_OR_REPEAT));

            assertThat(parts()).containsExactly(FIRST_PART);
            assertThat(Parquets.read(folder, Count.class))
                    .isEqualTo(IntStream.range(0, 50_000).mapToObj(Count::new).toList());
        }
    }
}
