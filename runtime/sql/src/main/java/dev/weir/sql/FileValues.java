package dev.weir.sql;

import dev.weir.error.WeirException;
import dev.weir.text.Spelling;
import dev.weir.type.CustomType;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.NullableType;
import dev.weir.type.OptionalType;
import dev.weir.type.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file's cells, in which any value may come as text, and a number in another width.
 *
 * @param longsAreTimes whether a long may be given as a time, for its milliseconds since 1970
 */
record FileValues(boolean longsAreTimes, boolean commaMayBeDecimal) implements Binder.Origin {
    private static final Pattern NUMERAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("\\A(-?\\d+)\\.00?\\z");
    private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    @Override
    public String remedy() {
        return "Correct the file.";
    }

    @Override
    public Object prepare(DataType<?> type, Object value, String place) {
        if (Shapes.mayBeAbsent(type)) {
            DataType<?> present =
                    type instanceof OptionalType<?> optional ? optional.element() : ((NullableType<?>) type).element();
            return Shapes.mayBeAbsent(present) ? nested(value, place) : prepare(present, value, place);
        } else if (type instanceof ScalarType<?> scalar) {
            return scalar(scalar, value, place);
        } else if (type instanceof CustomType) {
            return prepare(DataType.BYTES, value, place);
        }
        return type instanceof EnumType ? value : nested(value, place);
    }

    private static Object nested(Object value, String place) {
        try {
            return value instanceof String text ? Objects.requireNonNullElse(JsonRows.parse(text), value) : value;
        } catch (WeirException malformed) {
            throw new WeirException("The column '" + place + "' must hold JSON. " + malformed.getMessage(), malformed);
        }
    }

    /** Returns the value as it is, if it is not of the type. */
    private Object scalar(ScalarType<?> type, Object value, String place) {
        if (type.javaClass().isInstance(value) && type.kind() != ScalarType.Kind.UINT64) {
            return value;
        }
        Object read = switch (type.kind()) {
            case BOOLEAN -> truth(value.toString().strip());
            case FLOAT, DOUBLE, DECIMAL ->
                value instanceof String text ? fraction(type, text.strip(), place) : widened(type, value);
            default -> value instanceof String text ? spelt(type, text) : wholeNumber(value);
        };
        if (read == null && longsAreTimes && type.kind() == ScalarType.Kind.LONG) {
            read = millis(value instanceof String text ? spelt(DataType.INSTANT, text) : value);
        }
        if (read == null && (value instanceof String || value instanceof Number)) {
            throw new WeirException("The column '" + place + "' holds '" + Values.text(value) + "'. It must be "
                    + description(type) + ".");
        }
        return read == null ? value : read;
    }

    private static @Nullable Object spelt(DataType<?> type, String text) {
        // Parquet gets a duration as SQL spells it.
        if (type.equals(DataType.DURATION)
                && !text.isEmpty()
                && Values.fromText("INTERVAL", text) instanceof Duration length) {
            return length;
        }
        String bare = type.equals(DataType.CHAR) ? text : text.strip();
        if (bare.endsWith(".0") || bare.endsWith(".00")) {
            bare = WHOLE_WITH_POINT.matcher(bare).replaceFirst("$1");
        }
        return Spelling.of(type).orElseThrow().parse(bare);
    }

    private static @Nullable Boolean truth(String text) {
        return (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) ? Boolean.valueOf(text) : null;
    }

    private @Nullable Object fraction(ScalarType<?> type, String text, String place) {
        if (commaMayBeDecimal && GROUPED.matcher(text).matches()) {
            throw new WeirException("The column '" + place + "' holds " + text + ", which beside semicolons may mean "
                    + text.replace(".", "") + ". Write that, or " + text + "0.");
        }
        boolean isNumeral = NUMERAL.matcher(text).matches();
        try {
            if (type.kind() == ScalarType.Kind.DECIMAL) {
                return isNumeral ? new BigDecimal(text) : null;
            } else if (!isNumeral && !NOT_FINITE.contains(text)) {
                return null;
            }
            Number number =
                    type.kind() == ScalarType.Kind.FLOAT ? (Number) Float.valueOf(text) : (Number) Double.valueOf(text);
            boolean lost = Double.isInfinite(number.doubleValue())
                    || (number.doubleValue() == 0 && isNumeral && new BigDecimal(text).signum() != 0);
            return isNumeral && lost ? null : number;
        } catch (NumberFormatException hugeExponent) {
            return null;
        }
    }

    /** A number of another class, if this type holds it exactly. */
    private static @Nullable Object widened(ScalarType<?> type, Object value) {
        if (!(value instanceof Number number)) {
            return null;
        }
        boolean isFloating = value instanceof Double || value instanceof Float;
        if (type.kind() == ScalarType.Kind.DECIMAL) {
            return isFloating ? null : new BigDecimal(value.toString());
        }
        Number held =
                type.kind() == ScalarType.Kind.FLOAT ? (Number) number.floatValue() : (Number) number.doubleValue();
        boolean same = isFloating
                ? Double.compare(held.doubleValue(), number.doubleValue()) == 0
                : Double.isFinite(held.doubleValue())
                        && new BigDecimal(held.toString()).compareTo(new BigDecimal(value.toString())) == 0;
        return same ? held : null;
    }

    /** {@link Binder} checks its range. */
    private static @Nullable BigInteger wholeNumber(Object value) {
        return value instanceof BigDecimal number && number.stripTrailingZeros().scale() <= 0
                ? number.toBigInteger()
                : Binder.wholeNumber(value);
    }

    private static @Nullable Long millis(@Nullable Object value) {
        try {
            return value instanceof Instant time
                            && Instant.ofEpochMilli(time.toEpochMilli()).equals(time)
                    ? time.toEpochMilli()
                    : null;
        } catch (ArithmeticException tooFar) {
            return null;
        }
    }

    private String description(ScalarType<?> type) {
        return switch (type.kind()) {
            case BOOLEAN -> "true or false";
            case FLOAT, DOUBLE, DECIMAL -> "a number such as -1234.5 that a " + type.schema() + " holds exactly";
            default ->
                Spelling.of(type).orElseThrow().description()
                        + (longsAreTimes && type.kind() == ScalarType.Kind.LONG
                                ? ", or an ISO 8601 time with a zone, in whole milliseconds"
                                : "");
        };
    }
}
