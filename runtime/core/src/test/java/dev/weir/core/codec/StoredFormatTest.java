package dev.weir.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** These bytes are in users' state folders. A failure here means that the code is wrong, not the test. */
class StoredFormatTest {
    private static final LocalDateTime MOMENT = LocalDateTime.of(1970, 1, 1, 0, 1, 0, 5);
    private static final ZoneOffset HOUR = ZoneOffset.ofHours(1);

    @Test
    void scalars() {
        pin(DataType.BOOLEAN, "boolean", true, "01");
        pin(DataType.BYTE, "byte", (byte) -2, "fe");
        pin(DataType.SHORT, "short", (short) -2, "03");
        pin(DataType.INT, "int", 150, "ac02");
        pin(DataType.LONG, "long", Long.MIN_VALUE, "ffffffffffffffffff01");
        pin(DataType.FLOAT, "float", 1f, "0000803f");
        pin(DataType.DOUBLE, "double", Double.longBitsToDouble(0x7FF8000000000001L), "010000000000f87f");
        pin(DataType.CHAR, "char", 'é', "e901");
        pin(DataType.STRING, "string", "aé😀\uD83D", "0a 61 c3a9 f09f9880 eda0bd");
        pin(DataType.BYTES, "bytes", new byte[] {1, 2}, "02 0102");
        pin(DataType.DECIMAL, "decimal", new BigDecimal("1.50"), "02 0096 04");
        pin(DataType.UUID, "uuid", new UUID(1, 2), "0100000000000000 0200000000000000");
    }

    @Test
    void times() {
        pin(DataType.INSTANT, "instant", Instant.ofEpochSecond(-1, 5), "01 05");
        pin(DataType.DURATION, "duration", Duration.ofSeconds(60, 5), "78 05");
        pin(DataType.PERIOD, "period", Period.of(1, -2, 3), "02 03 06");
        pin(DataType.LOCAL_DATE, "local_date", LocalDate.of(1970, 1, 3), "04");
        pin(DataType.LOCAL_TIME, "local_time", LocalTime.ofNanoOfDay(300), "ac02");
        pin(DataType.LOCAL_DATE_TIME, "local_date_time", MOMENT, "78 05");
        pin(DataType.OFFSET_TIME, "offset_time", LocalTime.ofNanoOfDay(300).atOffset(HOUR), "ac02 a038");
        pin(DataType.OFFSET_DATE_TIME, "offset_date_time", MOMENT.atOffset(HOUR), "78 05 a038");
        pin(DataType.ZONED_DATE_TIME, "zoned_date_time", MOMENT.atZone(ZoneId.of("CET")), "78 05 a038 03434554");
        pin(DataType.YEAR, "year", Year.of(2000), "a01f");
        pin(DataType.YEAR_MONTH, "year_month", YearMonth.of(2000, 12), "a01f 0c");
        pin(DataType.MONTH_DAY, "month_day", MonthDay.of(2, 29), "02 1d");
        pin(DataType.ZONE_ID, "zone_id", ZoneId.of("CET"), "03434554");
        pin(DataType.ZONE_OFFSET, "zone_offset", HOUR, "a038");
    }

    @Test
    void composites() {
        pin(DataType.of(Samples.Colour.class), "enum{RED, GREEN, BLUE}", Samples.Colour.BLUE, "02");
        pin(
                DataType.of(Samples.Shape.class),
                "union{Blob{outline: bytes}, Dot{}, Square{side: int, colour: enum{RED, GREEN, BLUE}}}",
                new Samples.Square(3, Samples.Colour.GREEN),
                "02 06 01");
        pin(
                DataType.of(Samples.Order.class),
                "record{id: long, note: nullable<string>, lines: list<record{item: string, tags: list<string>}>}",
                new Samples.Order(1, null, List.of(new Samples.Line("a", List.of()))),
                "02 00 01 0161 00");
        pin(DataType.nullable(DataType.INT), "nullable<int>", 1, "01 02");
        pin(DataType.optionalOf(DataType.INT), "optional<int>", Optional.of(1), "01 02");
        pin(DataType.setOf(DataType.INT), "set<int>", new LinkedHashSet<>(List.of(2, 1)), "02 04 02");
        pin(DataType.mapOf(DataType.STRING, DataType.INT), "map<string, int>", Map.of("a", 1), "01 0161 02");
        pin(Samples.BITS, "custom<bits>", BitSet.valueOf(new byte[] {5}), "01 05");
    }

    @Test
    void impossibleBytesAreReportedAsDamage() {
        assertDamaged(DataType.BOOLEAN, "02");
        assertDamaged(DataType.SHORT, "ffff07");
        assertDamaged(DataType.INT, "ffffffffff01");
        assertDamaged(DataType.LONG, "ffffffffffffffffff02");
        assertDamaged(DataType.LONG, "0000");
        assertDamaged(DataType.BYTES, "ffffffff0f");
        assertDamaged(DataType.DECIMAL, "0000");
        assertDamaged(DataType.MONTH_DAY, "021e");
        assertDamaged(DataType.of(Samples.Colour.class), "03");
        assertDamaged(DataType.listOf(DataType.INT), "feffffff07");
    }

    private static <T> void pin(DataType<T> type, String schema, T value, String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
        assertThat(type.schema()).hasToString(schema);
        assertThat(Codec.of(type).encode(value)).as(schema).isEqualTo(bytes);
        assertThat(Codec.of(type).decode(bytes)).isEqualTo(value);
    }

    private static void assertDamaged(DataType<?> type, String hex) {
        assertThatThrownBy(() -> Codec.of(type).decode(HexFormat.of().parseHex(hex)))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("damaged");
    }
}
