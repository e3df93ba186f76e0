package dev.weir.text;

import dev.weir.type.CustomType;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.ScalarType;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the values of a type are written as text, and read back. Nothing depends on the JVM's locale or time zone. */
public final class Spelling {
    private static final String BASE64 = "bytes in Base64";

    private static final Map<ScalarType.Kind, Spelling> SCALARS = new ConcurrentHashMap<>();

    private final String description;
    private final Function<String, ?> parser;
    private final Function<Object, String> formatter;

    private Spelling(String description, Function<String, ?> parser, Function<Object, String> formatter) {
        this.description = description;
        this.parser = parser;
        this.formatter = formatter;
    }

    private Spelling(String description, Function<String, ?> parser) {
        this(description, parser, Object::toString);
    }

    /** Empty for a type with parts, and for booleans and fractions, which each format spells in its own way. */
    public static Optional<Spelling> of(DataType<?> type) {
        if (type instanceof EnumType<?> choice) {
            return Optional.of(ofEnum(choice));
        }
        if (type instanceof CustomType<?> custom) {
            return Optional.of(ofCustom(custom));
        }
        return Optional.ofNullable(type instanceof ScalarType<?> scalar ? ofScalar(scalar.kind()) : null);
    }

    /** Completes the sentence "It must be ...". */
    public String description() {
        return description;
    }

    /** Null if the text spells no value of the type. */
    public @Nullable Object parse(String text) {
        try {
            return parser.apply(text);
        } catch (DateTimeException | IllegalArgumentException e) {
            return null;
        }
    }

    public String format(Object value) {
        return formatter.apply(value);
    }

    private static @Nullable Spelling ofScalar(ScalarType.Kind kind) {
        Spelling known = SCALARS.get(kind);
        return known != null ? known : SCALARS.computeIfAbsent(kind, Spelling::newScalar);
    }

    private static @Nullable Spelling newScalar(ScalarType.Kind kind) {
        return switch (kind) {
            case BOOLEAN, FLOAT, DOUBLE, DECIMAL -> null;
            case BYTE -> new Spelling(wholeNumber(Byte.MIN_VALUE, Byte.MAX_VALUE), Byte::valueOf);
            case SHORT -> new Spelling(wholeNumber(Short.MIN_VALUE, Short.MAX_VALUE), Short::valueOf);
            case INT -> new Spelling(wholeNumber(Integer.MIN_VALUE, Integer.MAX_VALUE), Integer::valueOf);
            case LONG -> new Spelling(wholeNumber(Long.MIN_VALUE, Long.MAX_VALUE), Long::valueOf);
            case UINT64 ->
                new Spelling(
                        "a whole number from 0 to " + Long.toUnsignedString(-1),
                        Long::parseUnsignedLong,
                        bits -> Long.toUnsignedString((Long) bits));
            case CHAR -> new Spelling("a string of one character", text -> text.length() == 1 ? text.charAt(0) : null);
            case STRING -> new Spelling("a string", text -> text);
            case BYTES -> new Spelling(BASE64, Base64.getDecoder()::decode, value -> base64((byte[]) value));
            case UUID -> new Spelling("a UUID such as \"123e4567-e89b-12d3-a456-426614174000\"", Spelling::uuid);
            case INSTANT ->
                new Spelling(
                        iso("time with a zone", "2027-01-02T03:04:05Z"),
                        Instants::parse,
                        time -> Instants.format((Instant) time));
            case DURATION -> new Spelling(iso("duration", "PT1M30S"), Duration::parse);
            case PERIOD -> new Spelling(iso("period", "P1Y2M3D"), Period::parse);
            case LOCAL_DATE -> new Spelling(iso("date", "2027-01-02"), LocalDate::parse);
            case LOCAL_TIME -> time(iso("time of day", "03:04:05"), LocalTime::parse, DateTimeFormatter.ISO_LOCAL_TIME);
            case LOCAL_DATE_TIME ->
                time(
                        iso("time without a zone", "2027-01-02T03:04:05"),
                        text -> LocalDateTime.parse(Timestamps.withT(text)),
                        DateTimeFormatter.ISO_LOCAL_DATE_TIME);
            case OFFSET_TIME ->
                time(
                        iso("time of day with an offset", "03:04:05Z"),
                        OffsetTime::parse,
                        DateTimeFormatter.ISO_OFFSET_TIME);
            case OFFSET_DATE_TIME ->
                time(
                        iso("time with an offset", "2027-01-02T03:04:05+01:00"),
                        Timestamps::withOffset,
                        DateTimeFormatter.ISO_OFFSET_DATE_TIME);
            case ZONED_DATE_TIME ->
                time(
                        iso("time with a zone", "2027-01-02T03:04:05+01:00[Europe/Paris]"),
                        text -> ZonedDateTime.parse(Timestamps.withT(text)),
                        DateTimeFormatter.ISO_ZONED_DATE_TIME);
            case YEAR -> new Spelling("a year such as 2027", text -> Year.of(Integer.parseInt(text)));
            case YEAR_MONTH -> time(iso("month", "2027-01"), YearMonth::parse, DateTimeFormatter.ofPattern("uuuu-MM"));
            case MONTH_DAY -> new Spelling(iso("day of the year", "--01-02"), MonthDay::parse);
            case ZONE_ID -> new Spelling("a time zone such as \"Europe/Paris\"", ZoneId::of);
            case ZONE_OFFSET -> new Spelling(iso("offset", "+01:00"), ZoneOffset::of);
        };
    }

    private static Spelling ofEnum(EnumType<?> type) {
        return new Spelling(
                "one of " + String.join(", ", type.names()),
                name -> {
                    int index = type.indexOfName(name);
                    return index < 0 ? null : type.constants().get(index);
                },
                value -> value instanceof Enum<?> constant ? constant.name() : (String) value);
    }

    private static <T> Spelling ofCustom(CustomType<T> type) {
        return new Spelling(
                BASE64,
                text -> type.fromBytes(Base64.getDecoder().decode(text)),
                value -> base64(type.toBytes(type.javaClass().cast(value))));
    }

    /** Unlike {@code toString}, a formatter keeps seconds that are zero, which RFC 3339 requires. */
    private static Spelling time(String description, Function<String, ?> parser, DateTimeFormatter formatter) {
        return new Spelling(description, parser, value -> formatter.format((TemporalAccessor) value));
    }

    private static String wholeNumber(long min, long max) {
        return "a whole number from " + min + " to " + max;
    }

    private static String iso(String noun, String example) {
        return "an ISO 8601 " + noun + ", such as \"" + example + "\"";
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** The JDK also takes groups of other lengths, and drops their excess digits. */
    private static @Nullable UUID uuid(String text) {
        UUID uuid = UUID.fromString(text);
        return uuid.toString().equalsIgnoreCase(text) ? uuid : null;
    }
}
