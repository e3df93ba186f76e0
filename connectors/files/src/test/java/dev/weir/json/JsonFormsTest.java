package dev.weir.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.weir.type.CustomCodec;
import dev.weir.type.DataType;
import dev.weir.type.RowType;
import java.math.BigDecimal;
import java.net.URI;
import java.time.DayOfWeek;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JsonFormsTest {
    record Point(int x, int y) {}

    record Profile(String name, @Nullable String nickname, Optional<Point> home) {}

    sealed interface Shape {}

    record Circle(Point centre, double radius) implements Shape {}

    record Empty() implements Shape {}

    sealed interface Signal {}

    record Typed(String type) implements Signal {}

    record Envelope(String payload) {
        Envelope {
            payload = Json.of(Point.class).write(Json.of(Point.class).read(payload));
        }
    }

    static final class UriCodec implements CustomCodec<URI> {
        @Override
        public byte[] toBytes(URI value) {
            return value.toString().getBytes(UTF_8);
        }

        @Override
        public URI fromBytes(byte[] bytes) {
            return URI.create(new String(bytes, UTF_8));
        }
    }

    static Stream<Arguments> forms() {
        RowType row = RowType.builder().field("größe \"a\"", DataType.LONG).build();
        OffsetDateTime noon = OffsetDateTime.of(2027, 1, 2, 12, 0, 0, 0, ZoneOffset.ofHours(1));
        return Stream.of(
                form(DataType.BOOLEAN, true, "true"),
                form(DataType.BYTE, (byte) -128, "-128"),
                form(DataType.SHORT, (short) 32767, "32767"),
                form(DataType.INT, 0, "0"),
                form(DataType.LONG, Long.MIN_VALUE, "-9223372036854775808"),
                form(DataType.FLOAT, 0.1f, "0.1"),
                form(DataType.FLOAT, Float.NEGATIVE_INFINITY, "'-Infinity'"),
                form(DataType.DOUBLE, -0.0, "-0.0"),
                form(DataType.DOUBLE, Double.NaN, "'NaN'"),
                form(DataType.CHAR, 'é', "'é'"),
                form(DataType.STRING, "a/\n\"𝄞", "'a/\\n\\\"𝄞'"),
                form(DataType.BYTES, new byte[] {1, 2, -1}, "'AQL/'"),
                form(DataType.DECIMAL, new BigDecimal("1.0E-9"), "0.0000000010"),
                form(DataType.DECIMAL, new BigDecimal("12345678901234567890.10"), "12345678901234567890.10"),
                form(DataType.UUID, new UUID(1, 2), "'00000000-0000-0001-0000-000000000002'"),
                form(DataType.INSTANT, noon.toInstant(), "'2027-01-02T11:00:00Z'"),
                form(DataType.INSTANT, Instant.MIN, "'-1000000000-01-01T00:00:00Z'"),
                form(DataType.DURATION, Duration.ofSeconds(90), "'PT1M30S'"),
                form(DataType.PERIOD, Period.ofDays(3), "'P3D'"),
                form(DataType.LOCAL_DATE, LocalDate.from(noon), "'2027-01-02'"),
                form(DataType.LOCAL_TIME, LocalTime.from(noon), "'12:00:00'"),
                form(DataType.LOCAL_DATE_TIME, LocalDateTime.from(noon), "'2027-01-02T12:00:00'"),
                form(DataType.OFFSET_TIME, OffsetTime.from(noon), "'12:00:00+01:00'"),
                form(DataType.OFFSET_DATE_TIME, noon, "'2027-01-02T12:00:00+01:00'"),
                form(
                        DataType.ZONED_DATE_TIME,
                        ZonedDateTime.ofInstant(noon.toInstant(), ZoneId.of("Europe/Paris")),
                        "'2027-01-02T12:00:00+01:00[Europe/Paris]'"),
                form(DataType.YEAR, Year.from(noon), "2027"),
                form(DataType.YEAR_MONTH, YearMonth.from(noon), "'2027-01'"),
                form(DataType.MONTH_DAY, MonthDay.from(noon), "'--01-02'"),
                form(DataType.ZONE_ID, ZoneId.of("Asia/Tokyo"), "'Asia/Tokyo'"),
                form(DataType.ZONE_OFFSET, ZoneOffset.UTC, "'Z'"),
                form(DataType.of(DayOfWeek.class), DayOfWeek.MONDAY, "'MONDAY'"),
                form(DataType.custom("uri", URI.class, new UriCodec()), URI.create("a:b"), "'YTpi'"),
                form(
                        DataType.listOf(DataType.optionalOf(DataType.INT)),
                        List.of(Optional.of(1), Optional.empty()),
                        "[1,null]"),
                form(DataType.setOf(DataType.STRING), Set.of("a"), "['a']"),
                form(DataType.mapOf(DataType.LONG, DataType.STRING), Map.of(7L, "a"), "{'7':'a'}"),
                form(
                        DataType.mapOf(DataType.of(Point.class), DataType.INT),
                        Map.of(new Point(1, 2), 3),
                        "[[{'x':1,'y':2},3]]"),
                form(row, row.row(1L), "{'größe \\\"a\\\"':1}"),
                form(
                        DataType.of(Profile.class),
                        new Profile("a", null, Optional.empty()),
                        "{'name':'a','nickname':null,'home':null}"),
                form(
                        DataType.of(Shape.class),
                        new Circle(new Point(1, 2), 3),
                        "{'type':'Circle','centre':{'x':1,'y':2},'radius':3.0}"),
                form(DataType.of(Shape.class), new Empty(), "{'type':'Empty'}"),
                form(DataType.of(Signal.class), new Typed("a"), "{'_type':'Typed','type':'a'}"));
    }

    private static <T> Arguments form(DataType<T> type, T value, String json) {
        return arguments(type, value, quoted(json));
    }

    static String quoted(String json) {
        return json.replace('\'', '"');
    }

    @ParameterizedTest
    @MethodSource("forms")
    <T> void writesAndReadsEachForm(DataType<T> type, T value, String text) {
        Json<T> json = Json.of(type);

        assertThat(json.write(value)).isEqualTo(text);
        assertThat(json.read(text)).isEqualTo(value);
    }

    @Test
    void readsANumberInQuotesAndANumberAsAString() {
        assertThat(Json.of(DataType.LONG).read(quoted("'9007199254740993'"))).isEqualTo(9007199254740993L);
        assertThat(Json.of(DataType.INT).read(quoted("'-3.0'"))).isEqualTo(-3);
        assertThat(Json.of(DataType.DECIMAL).read(quoted("'+10.50'"))).isEqualTo(new BigDecimal("10.50"));
        assertThat(Json.of(DataType.DOUBLE).read(quoted("'1e-1'"))).isEqualTo(0.1);
        assertThat(Json.of(DataType.listOf(DataType.STRING)).read("[17, 1.50, -0, 1E3]"))
                .containsExactly("17", "1.50", "-0", "1E3");
    }

    @Test
    void ignoresUnknownFieldsOrderAndSpacing() {
        String text = "\uFEFF { 'z': [{'x': 9}], 'y' : 2.0,\n '\\u0078': 1e1, 'z': 'é' }\r\n";

        assertThat(Json.of(Point.class).read(quoted(text))).isEqualTo(new Point(10, 2));
    }

    @Test
    void takesMissingOptionalFieldsAsAbsent() {
        assertThat(Json.of(Profile.class).read(quoted("{'name':'a'}")))
                .isEqualTo(new Profile("a", null, Optional.empty()));
    }

    @Test
    void findsADiscriminatorThatIsNotFirst() {
        String circle = "{'note':{'type':'Empty'},'radius':3,'type':'Circle','centre':{'x':1,'y':2}}";
        String text = "[{'pad':'" + "x".repeat(20_000) + "','type':'Empty'}, " + circle
                + ",{'radius':4,'centre':{'x':0,'y':0},'type':'Circle'}]";
        Json<List<Shape>> json = Json.of(DataType.listOf(DataType.of(Shape.class)));

        for (int i = 0; i < 3; i++) {
            assertThat(json.read(quoted(text)))
                    .containsExactly(new Empty(), new Circle(new Point(1, 2), 3), new Circle(new Point(0, 0), 4));
        }
    }

    @Test
    void letsAConstructorUseJsonItself() {
        Envelope envelope = new Envelope(quoted("{'x':1,'y':2}"));
        Json<List<Envelope>> json = Json.of(DataType.listOf(DataType.of(Envelope.class)));

        assertThat(json.read(json.write(List.of(envelope, envelope)))).containsExactly(envelope, envelope);
    }

    @Test
    void readsMessagesOfEverySizeAroundTheParsersBuffer() {
        Json<Profile> json = Json.of(Profile.class);
        IntStream.range(7900, 8300).parallel().forEach(length -> {
            Profile profile = new Profile("x".repeat(length), "é", Optional.of(new Point(length, 0)));

            assertThat(json.read(json.write(profile))).isEqualTo(profile);
            assertThat(Json.of(DataType.INT).read(" ".repeat(length) + "12")).isEqualTo(12);
        });
    }
}
