package dev.weir.sql;

import dev.weir.text.Spelling;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** Turns what the driver returns into the plain values that {@link Rows#get} describes. */
final class Values {
    private static final Pattern TIMESTAMP =
            Pattern.compile("(\\d{4,})(-\\d\\d-\\d\\d)( \\(BC\\))? ([\\d:.]+)(?:\\+00)?");
    private static final Pattern INTERVAL = Pattern.compile("(?:(-?\\d+) days? ?)?(?:(-?)(\\d+):(\\d+):([\\d.]+))?");

    private static final Spelling INSTANTS = Spelling.of(DataType.INSTANT).orElseThrow();

    private Values() {}

    static @Nullable Object plain(SqlType type, @Nullable Object value) throws SQLException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return value;
        } else if (value instanceof String text) {
            return fromText(type.name(), text);
        } else if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        } else if (value instanceof Blob blob) {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
        } else if (value instanceof Array array) {
            return list((Object[]) array.getArray(), index -> part(type, 0));
        } else if (value instanceof DuckDBStruct struct) {
            return struct(type, struct.getAttributes());
        } else if (value instanceof Map<?, ?> map) {
            return map(type, map);
        }
        return value instanceof Temporal || value instanceof UUID ? value : value.toString();
    }

    /** The usual text of a scalar. */
    static String text(Object value) {
        if (value instanceof String || value instanceof Long) {
            return value.toString();
        } else if (value instanceof Instant) {
            return INSTANTS.format(value);
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value instanceof List || value instanceof Map ? JsonText.of(value) : value.toString();
    }

    private static List<@Nullable Object> list(Object[] elements, IntFunction<SqlType> types) throws SQLException {
        List<@Nullable Object> list = new ArrayList<>();
        for (Object element : elements) {
            list.add(plain(types.apply(list.size()), element));
        }
        return Collections.unmodifiableList(list);
    }

    /** A struct whose members have no names gives a list. */
    private static Object struct(SqlType type, Object[] members) throws SQLException {
        List<@Nullable Object> values = list(members, index -> part(type, index));
        if (type.labels().size() != members.length) {
            return values;
        }
        Map<String, @Nullable Object> struct = new LinkedHashMap<>();
        for (int index = 0; index < members.length; index++) {
            struct.put(type.memberName(index), values.get(index));
        }
        return Collections.unmodifiableMap(struct);
    }

    private static Object map(SqlType type, Map<?, ?> entries) throws SQLException {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            map.put(plain(part(type, 0), entry.getKey()), plain(part(type, 1), entry.getValue()));
        }
        return Collections.unmodifiableMap(map);
    }

    /** Types that are not taken apart, such as unions, stand for their own parts. */
    private static SqlType part(SqlType type, int index) {
        return index < type.parts().size() ? type.parts().get(index) : type;
    }

    /** Infinite times, and intervals of months, have no class and stay text. */
    static Object fromText(String type, String text) {
        if (type.startsWith("TIMESTAMP")) {
            Matcher time = TIMESTAMP.matcher(text);
            if (time.matches()) {
                return SqlType.isLocalTimestamp(type)
                        ? dateTime(time)
                        : dateTime(time).toInstant(ZoneOffset.UTC);
            }
        } else if (type.equals("INTERVAL")) {
            Matcher interval = INTERVAL.matcher(text);
            if (interval.matches()) {
                return duration(interval);
            }
        }
        return text;
    }

    private static LocalDateTime dateTime(Matcher time) {
        int year = Integer.parseInt(time.group(1));
        return MonthDay.parse("-" + time.group(2))
                .atYear(time.group(3) == null ? year : 1 - year)
                .atTime(LocalTime.parse(time.group(4)));
    }

    private static Duration duration(Matcher interval) {
        Duration days = Duration.ofDays(interval.group(1) == null ? 0 : Long.parseLong(interval.group(1)));
        return interval.group(3) == null
                ? days
                : days.plus(Duration.parse(interval.group(2) + "PT" + interval.group(3) + "H" + interval.group(4) + "M"
                        + interval.group(5) + "S"));
    }
}
