package dev.weir.parquet;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connector.Extent;
import dev.weir.connector.SinkWriter;
import dev.weir.parquet.Parquets.Reading;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetSourceTest {
    record Item(String name, int count) {}

    record Order(
            long id,
            Optional<String> note,
            BigDecimal amount,
            Instant time,
            LocalDate day,
            List<Item> items,
            Map<String, Double> tags) {
        static Order numbered(int number) {
            return new Order(
                    number,
                    number % 2 == 0 ? Optional.of("né") : Optional.empty(),
                    BigDecimal.valueOf(25L * number, 2),
                    Instant.parse("2027-01-02T12:00:00.000001Z"),
                    LocalDate.of(2027, 1, 2),
                    List.of(new Item("pen", number)),
                    Map.of("size", 1.5));
        }

        Order stripped() {
            return new Order(id, note, amount.stripTrailingZeros(), time, day, items, tags);
        }
    }

    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    record Dot() implements Shape {}

    record Wide(
            String _key,
            boolean flag,
            byte small,
            float ratio,
            char letter,
            UUID uuid,
            DayOfWeek weekday,
            Duration length,
            LocalDateTime local,
            LocalTime clock,
            ZonedDateTime zoned,
            Instant precise,
            Shape shape,
            Set<Long> numbers,
            @Nullable Long absent) {}

    record Flat(
            @Nullable String text,
            boolean flag,
            byte tiny,
            short small,
            int number,
            @Nullable Long large,
            float ratio,
            double share,
            BigDecimal amount,
            LocalDate day,
            Instant time,
            LocalDateTime local) {
        static Flat numbered(int n) {
            return new Flat(
                    n % 31 == 0 ? null : "é".repeat(n % 3) + "x".repeat(n % 17),
                    n % 2 == 0,
                    (byte) n,
                    (short) -n,
                    n,
                    n % 5 == 0 ? null : -1L << (n % 64),
                    n / 3f,
                    n / -7.0,
                    BigDecimal.valueOf((n - 2500) * 1234567L, 3).setScale(18),
                    LocalDate.ofEpochDay(n - 2500),
                    Instant.ofEpochSecond(n - 2500, 1000),
                    LocalDateTime.of(1969, 12, 31, 23, 0, 0, 1000).plusSeconds(n));
        }
    }

    record Sparse(String name, Optional<Long> missing) {}

    record Text(String name, String count) {}

    @TempDir
    Path folder;

    @Test
    void agreesWithPyarrowBothWaysAndResumesAnywhere() throws Exception {
        Path written = folder.resolve("written");
        Path inputs = Files.createDirectory(folder.resolve("inputs [1]"));
        try (SinkWriter writer = ParquetSink.to(written).withRollSize(1).open(Optional.empty())) {
            for (int number = 0; number < 6; number++) {
                writer.deliver(Parquets.delivery(
                        Order.class, List.of(Order.numbered(number).stripped())));
            }
        }
        String python = requireNonNull(
                System.getenv("WEIR_TEST_PYTHON"),
                "Run scripts/test, or set WEIR_TEST_PYTHON to a Python with pyarrow.");
        Path output = folder.resolve("python.log");
        Process check = new ProcessBuilder(
                        python, "src/test/python/with_pyarrow.py", written.toString(), inputs.toString())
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
        assertThat(check.exitValue()).as(Files.readString(output)).isZero();

        Reading<Order> reading = new Reading<>(ParquetSource.of(inputs, Order.class));
        int chunkSize = 5;
        while (!reading.run(2, chunkSize)) {
            chunkSize += 9;
        }

        assertThat(reading.rejections).isEmpty();
        assertThat(reading.records)
                .isEqualTo(IntStream.range(0, 600).mapToObj(Order::numbered).toList());
    }

    @Test
    void readsWhatTheSinkWrote() throws Exception {
        List<Wide> rows = List.<Shape>of(new Circle(Double.NaN), new Dot()).stream()
                .map(shape -> new Wide(
                        "k",
                        true,
                        (byte) -1,
                        0.1f,
                        'x',
                        new UUID(-1, 2),
                        DayOfWeek.MONDAY,
                        Duration.ofMillis(-1500),
                        LocalDateTime.parse("1969-03-30T02:30:00.5"),
                        LocalTime.NOON,
                        ZonedDateTime.parse("2027-01-02T03:04:05+01:00[Europe/Paris]"),
                        Instant.ofEpochSecond(1, 1),
                        shape,
                        Set.of(1L),
                        null))
                .toList();
        Parquets.write(folder, Wide.class, rows);

        assertThat(Parquets.read(folder, Wide.class)).isEqualTo(rows);
    }

    @Test
    void readsFlatRowsAcrossVectorsAndResumesWithinOne() throws Exception {
        List<Flat> rows = IntStream.range(0, 5000).mapToObj(Flat::numbered).toList();
        Parquets.write(folder, Flat.class, rows);
        Reading<Flat> reading = new Reading<>(ParquetSource.of(folder, Flat.class));
        reading.run(1, 77);
        reading.run(9, 1500);

        assertThat(reading.records).isEqualTo(rows);
    }

    @Test
    void cutsChunksOfLongTextsShort() throws Exception {
        List<Text> rows = IntStream.range(0, 9)
                .mapToObj(n -> new Text("n" + n, ("" + n).repeat(1 << 20)))
                .toList();
        Parquets.write(folder, Text.class, rows);
        Reading<Text> reading = new Reading<>(ParquetSource.of(folder, Text.class));
        reading.run(1, 100);
        assertThat(reading.records.size()).isBetween(1, 4);

        reading.run(9, 100);
        assertThat(reading.records.equals(rows)).isTrue();
    }

    @Test
    void anOptionalFieldNeedsNoColumn() throws Exception {
        Parquets.write(folder, Item.class, List.of(new Item("a", 1)));

        assertThat(Parquets.read(folder, Sparse.class)).containsExactly(new Sparse("a", Optional.empty()));
    }

    @Test
    void refusesToFollowAFolder() throws Exception {
        Parquets.write(folder, Item.class, List.of(new Item("a", 1)));

        assertThatThrownBy(() -> ParquetSource.of(folder, Item.class).open(Map.of(), Extent.UNTIL_CAUGHT_UP))
                .hasMessageContainingAll("Cannot follow " + folder, "--until-caught-up");
        try (var one = ParquetSource.of(folder.resolve("part-00000001.parquet"), Item.class)
                .open(Map.of(), Extent.FOLLOW)) {
            assertThat(one.splits()).hasSize(1);
        }
    }

    @Test
    void aValueThatDoesNotFitIsNamedAndCanBeMended() throws Exception {
        Parquets.write(folder, Text.class, List.of(new Text("a", "1"), new Text("b", "many")));
        ParquetSource<Item> source = ParquetSource.of(folder, Item.class);
        Reading<Item> reading = new Reading<>(source);
        reading.run(9, 9);

        assertThat(reading.records).containsExactly(new Item("a", 1));
        Reading.Rejection rejection = reading.rejections.get(0);
        assertThat(rejection.place()).endsWith("part-00000001.parquet, row 2");
        assertThat(rejection.message()).contains("'count' holds 'many'", "whole number");
        assertThat(source.textParser().orElseThrow().parse(rejection.text().replace("many", "7")))
                .contains(new Item("b", 7));
    }

    @Test
    void aFileThatDoesNotFitIsRefused() throws Exception {
        Parquets.write(
                folder,
                Item.class,
                IntStream.range(0, 5000).mapToObj(n -> new Item("n" + n, n)).toList());
        Path part = folder.resolve("part-00000001.parquet");
        assertThatThrownBy(() -> Parquets.read(part, Order.class))
                .hasMessageContainingAll("no column for the field 'id'", "name, count");

        byte[] bytes = Files.readAllBytes(part);
        Arrays.fill(bytes, 4, 200, (byte) -1);
        Files.write(part, bytes);
        assertThatThrownBy(() -> Parquets.read(part, Item.class))
                .hasMessageContaining("Cannot read " + part + " as Parquet");
        Files.writeString(part, "name,count\n");
        assertThatThrownBy(() -> Parquets.read(part, Item.class))
                .hasMessageContaining("Cannot read " + part + " as Parquet");
    }

    @Test
    void resumesOnlyOnTheSameFiles() throws Exception {
        Parquets.write(folder, Item.class, List.of(new Item("a", 1), new Item("b", 2)));
        Path part = folder.resolve("part-00000001.parquet");
        Reading<Item> reading = new Reading<>(ParquetSource.of(folder, Item.class));
        reading.run(1, 1);

        Path earlier = Files.copy(part, folder.resolve("a.parquet"));
        assertThatThrownBy(() -> reading.run(1, 1)).hasMessageContainingAll("is new", "--fresh");
        Files.writeString(part, "other");
        assertThatThrownBy(() -> reading.run(1, 1)).hasMessageContaining("has changed");
        Files.delete(part);
        assertThatThrownBy(() -> reading.run(1, 1)).hasMessageContaining("no longer part of the input");
        Files.move(earlier, part);
        assertThat(reading.run(9, 9)).isTrue();
        assertThat(reading.records).extracting(Item::name).containsExactly("a", "b");
    }
}
