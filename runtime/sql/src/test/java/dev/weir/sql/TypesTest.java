package dev.weir.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.type.CustomCodec;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TypesTest {
    enum Colour {
        RED,
        GREEN
    }

    sealed interface Figure {}

    record Circle(double radius, Colour colour) implements Figure {}

    record Dot() implements Figure {}

    record Place(String town, @Nullable Integer floor) {}

    static final class UriCodec implements CustomCodec<URI> {
        @Override
        public byte[] toBytes(URI uri) {
            return uri.toString().getBytes(UTF_8);
        }

        @Override
        public URI fromBytes(byte[] bytes) {
            return URI.create(new String(bytes, UTF_8));
        }
    }

    static Stream<Arguments> samples() {
        return Stream.of(
                sample(DataType.BOOLEAN, "BOOLEAN", true, false),
                sample(DataType.BYTE, "TINYINT", Byte.MIN_VALUE, Byte.MAX_VALUE),
                sample(DataType.SHORT, "SMALLINT", Short.MIN_VALUE, Short.MAX_VALUE),
                sample(DataType.INT, "INTEGER", Integer.MIN_VALUE, Integer.MAX_VALUE),
                sample(DataType.LONG, "BIGINT", Long.MIN_VALUE, Long.MAX_VALUE),
                sample(DataType.FLOAT, "FLOAT", 0.1f, Float.NaN, Float.MAX_VALUE, Float.NEGATIVE_INFINITY),
                sample(DataType.DOUBLE, "DOUBLE", 0.1, -0.0, Double.NaN, Double.MIN_VALUE, Double.POSITIVE_INFINITY),
                sample(DataType.CHAR, "VARCHAR", 'x', '\0', 'é'),
                sample(DataType.STRING, "VARCHAR", "", "a\0\"\\\n'", "한글 \uD83D\uDE00 and more than twelve bytes"),
                sample(DataType.BYTES, "BLOB", new byte[0], new byte[] {0, -1, 92}),
                sample(
                        DataType.DECIMAL,
                        "DECIMAL(38,21)",
                        new BigDecimal("-1E+16"),
                        new BigDecimal("0.000000000000000000001")),
                sample(DataType.DECIMAL, "VARCHAR", new BigDecimal("1E+400"), new BigDecimal("-1.50")),
                sample(DataType.UUID, "UUID", new UUID(-1, 7)),
                sample(
                        DataType.INSTANT,
                        "TIMESTAMP WITH TIME ZONE",
                        Instant.parse("1969-12-31T23:59:59.999999Z"),
                        Instant.parse("-0100-01-01T00:00:00Z")),
                sample(
                        DataType.INSTANT,
                        "TIMESTAMPTZ_NS",
                        Instant.ofEpochSecond(1_800_000_000, 1),
                        Instant.ofEpochSecond(-5, 1)),
                sample(DataType.INSTANT, "VARCHAR", Instant.MIN, Instant.MAX),
                sample(
                        DataType.DURATION,
                        "INTERVAL",
                        Duration.ZERO,
                        Duration.ofDays(-400).plusNanos(1000)),
                sample(DataType.DURATION, "VARCHAR", Duration.ofNanos(1)),
                sample(DataType.PERIOD, "VARCHAR", Period.of(1, 14, -3)),
                sample(DataType.LOCAL_DATE, "DATE", LocalDate.of(2027, 1, 2), LocalDate.of(-44, 3, 15)),
                sample(DataType.LOCAL_DATE, "VARCHAR", LocalDate.MAX),
                sample(DataType.LOCAL_TIME, "TIME", LocalTime.NOON),
                sample(DataType.LOCAL_TIME, "TIME_NS", LocalTime.MAX, LocalTime.MIN),
                sample(
                        DataType.LOCAL_DATE_TIME,
                        "TIMESTAMP",
                        LocalDateTime.of(2024, 3, 10, 2, 30),
                        LocalDateTime.of(-4, 2, 29, 0, 0)),
                sample(DataType.LOCAL_DATE_TIME, "TIMESTAMP_NS", LocalDateTime.of(2024, 3, 10, 2, 30, 0, 1)),
                sample(DataType.LOCAL_DATE_TIME, "VARCHAR", LocalDateTime.MAX),
                sample(DataType.OFFSET_TIME, "VARCHAR", OffsetTime.MAX),
                sample(DataType.OFFSET_DATE_TIME, "VARCHAR", OffsetDateTime.parse("2027-01-02T03:04+05:30")),
                sample(
                        DataType.ZONED_DATE_TIME,
                        "VARCHAR",
                        ZonedDateTime.parse("2027-01-02T03:04+01:00[Europe/Paris]")),
                sample(DataType.YEAR, "INTEGER", Year.of(-5)),
                sample(DataType.YEAR_MONTH, "VARCHAR", YearMonth.of(2027, 1)),
                sample(DataType.MONTH_DAY, "VARCHAR", MonthDay.of(2, 29)),
                sample(DataType.ZONE_ID, "VARCHAR", ZoneId.of("Asia/Tokyo")),
                sample(DataType.ZONE_OFFSET, "VARCHAR", ZoneOffset.ofHours(-3)),
                sample(DataType.of(Colour.class), "VARCHAR", Colour.GREEN),
                sample(DataType.custom("uri", URI.class, new UriCodec()), "BLOB", URI.create("urn:x")),
                sample(DataType.of(Place.class), "STRUCT(town VARCHAR, floor INTEGER)", new Place("Oslo", null)),
                sample(
                        DataType.of(Figure.class),
                        "STRUCT(\"type\" VARCHAR, Circle STRUCT(radius DOUBLE, colour VARCHAR), Dot BOOLEAN)",
                        new Circle(2, Colour.RED),
                        new Dot()),
                sample(DataType.setOf(DataType.INT), "INTEGER[]", Set.of(), Set.of(1, 2)),
                sample(
                        DataType.mapOf(DataType.INT, DataType.listOf(DataType.STRING)),
                        "MAP(INTEGER, VARCHAR[])",
                        Map.of(),
                        Map.of(1, List.of("a"))),
                sample(
                        DataType.mapOf(DataType.optionalOf(DataType.INT), DataType.INT),
                        "STRUCT(\"key\" INTEGER, \"value\" INTEGER)[]",
                        Map.of(Optional.empty(), 1)),
                sample(DataType.optionalOf(DataType.STRING), "VARCHAR", Optional.empty(), Optional.of("")),
                sample(
                        DataType.optionalOf(DataType.optionalOf(DataType.INT)),
                        "INTEGER[]",
                        Optional.empty(),
                        Optional.of(Optional.empty()),
                        Optional.of(Optional.of(1))));
    }

    private static Arguments sample(DataType<?> type, String sqlType, Object... values) {
        return Arguments.of(type, sqlType, List.of(values));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aValueComesBackAsAColumnAndNested(DataType<Object> type, String sqlType, List<Object> values) {
        RowType rowType = RowType.builder()
                .field("plain", type)
                .field("nested", DataType.mapOf(DataType.STRING, DataType.listOf(type)))
                .build();
        MemoryTable<Integer, Row> table = new MemoryTable<>("t", DataType.INT, rowType);
        values.forEach(value -> table.add(0, rowType.row(value, Map.of("all", values))));

        try (Frame frame = Frame.of(table)) {
            assertThat(frame.col("plain").type()).isEqualTo(sqlType);
            Rows rows = frame.rows();
            for (Object value : values) {
                assertThat(rows.next()).isTrue();
                Row row = rows.as(rowType);
                assertThat(Arrays.asList(row.get("plain"), row.get("nested")))
                        .usingRecursiveComparison()
                        .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
                        .withComparatorForType(Double::compare, Double.class)
                        .withComparatorForType(Float::compare, Float.class)
                        .isEqualTo(List.of(value, Map.of("all", values)));
            }
        }
    }

    @Test
    void aRecordKeyIsAStructAndHalfASurrogatePairBecomesAQuestionMark() {
        MemoryTable<Place, String> table = new MemoryTable<>("t", DataType.of(Place.class), DataType.STRING)
                .add(new Place("a\uD83D", 3), "b\uD83D");

        try (Frame frame = Frame.of(table)) {
            assertThat(Fruit.csv(frame.sql("select _key.town, value from t where _key.floor = 3")))
                    .isEqualTo("town,value\na?,b?\n");
        }
    }

    @Test
    void aLocalTimeInAGapOfTheJvmsZoneStaysAsItIs() {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try (StateTables tables = StateTables.of()) {
            assertThat(Fruit.text(
                            tables.sql("select {t: timestamp '2024-03-10 02:30:00'} s, ? i", Instant.EPOCH),
                            TextFormat.JSON))
                    .isEqualTo("{\"s\":{\"t\":\"2024-03-10T02:30:00\"},\"i\":\"1970-01-01T00:00:00Z\"}\n");
        } finally {
            TimeZone.setDefault(before);
        }
    }
}
