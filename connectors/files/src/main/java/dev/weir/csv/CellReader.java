package dev.weir.csv;

import dev.weir.error.WeirException;
import dev.weir.json.Json;
import dev.weir.text.Excerpts;
import dev.weir.text.FieldType;
import dev.weir.text.Spelling;
import dev.weir.type.EnumType;
import dev.weir.type.ScalarType;
import dev.weir.type.ScalarType.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** Makes a field's value of a cell. There is one class for all types, so that a row takes no virtual call. */
final class CellReader {
    private static final int MAX_SAFE_LONG_DIGITS = 18;
    private static final Set<String> NO_VALUE = Set.of("null", "na", "n/a", "#n/a", "none", "nan", "\\n", "-");

    final FieldType type;
    private final String subject;
    private final @Nullable Kind kind;
    private final @Nullable Spelling spelling;
    private final Numerals numerals;
    private final Times times;
    private @Nullable Json<?> json;

    CellReader(FieldType type, Header header, int place, CsvOptions options) {
        this.type = type;
        this.subject = "The column '" + Excerpts.shorten(header.names().get(place)) + "' (cell " + (place + 1) + ")";
        this.kind = type.present() instanceof ScalarType<?> scalar ? scalar.kind() : null;
        this.spelling = Spelling.of(type.present()).orElse(null);
        this.numerals = new Numerals(options.decimalMark, header.separator() == ';' || spelling != null);
        this.times = new Times(options);
    }

    /**
     * Null for a cell that holds no value.
     *
     * @throws WeirException naming the cell, if it holds something else
     */
    @Nullable
    Object read(char[] chars, int offset, int length, boolean quoted) {
        Object usual = length == 0 || kind == null ? null : readUsual(kind, chars, offset, length);
        if (usual != null) {
            return usual;
        }
        String cell = new String(chars, offset, length);
        String text = Cells.unguarded(quoted ? cell : cell.strip());
        if (kind == Kind.STRING) {
            return text.isEmpty() && !quoted && type.mayBeAbsent() ? null : text;
        }
        if (kind == Kind.CHAR && text.length() == 1) {
            return text.charAt(0);
        }
        if (kind == Kind.BYTES && text.isEmpty() && quoted) {
            return new byte[0];
        }
        return text.isBlank() ? null : readAny(RawCells.suit(type) ? text : text.strip());
    }

    WeirException noValue() {
        return new WeirException(
                subject + " has no value. Give it one, or declare the field as Optional or @Nullable.");
    }

    /** Null unless the cell is spelt as a program would, which can be read without a string in between. */
    private @Nullable Object readUsual(Kind kind, char[] chars, int offset, int length) {
        return switch (kind) {
            case STRING ->
                chars[offset] <= ' ' || chars[offset + length - 1] <= ' ' || chars[offset] == '\''
                        ? null
                        : new String(chars, offset, length);
            case LONG, INT -> usualWhole(chars, offset, length);
            case DECIMAL -> numerals.isPlain(chars, offset, length) ? new BigDecimal(chars, offset, length) : null;
            case DOUBLE -> numerals.isPlain(chars, offset, length) ? plainDouble(chars, offset, length) : null;
            default -> null;
        };
    }

    /** Several times faster than the JDK's parser, with the same results. */
    private static @Nullable Object plainDouble(char[] chars, int offset, int length) {
        double number = NumberInput.parseDouble(chars, offset, length, true);
        return Double.isInfinite(number) ? null : number;
    }

    private @Nullable Object usualWhole(char[] chars, int offset, int length) {
        int sign = chars[offset] == '-' ? 1 : 0;
        if (length == sign || length - sign > MAX_SAFE_LONG_DIGITS) {
            return null;
        }
        long size = 0;
        for (int i = offset + sign; i < offset + length; i++) {
            int digit = chars[i] - '0';
            if (digit < 0 || digit > 9) {
                return null;
            }
            size = size * 10 + digit;
        }
        long value = sign == 0 ? size : -size;
        if (kind == Kind.LONG) {
            return value;
        }
        return value == (int) value ? Integer.valueOf((int) value) : null;
    }

    private @Nullable Object readAny(String text) {
        Object value;
        try {
            value = kind != null ? scalar(kind, text) : other(text);
        } catch (Doubt doubt) {
            throw new WeirException(holds(text) + ", which " + doubt.getMessage(), doubt);
        }
        if (value == null && !(type.mayBeAbsent() && NO_VALUE.contains(text.toLowerCase(Locale.ROOT)))) {
            throw new WeirException(holds(text) + ", but must be " + description() + ".");
        }
        return value;
    }

    private @Nullable Object scalar(Kind kind, String text) {
        return switch (kind) {
            case BOOLEAN -> truth(text);
            case BYTE, SHORT, INT, LONG, UINT64, YEAR -> whole(text);
            case DECIMAL -> numerals.parse(text);
            case FLOAT, DOUBLE -> anyFloating(text);
            default -> Times.reads(kind) ? time(kind, text) : spelt(text);
        };
    }

    /** ISO 8601 is much the quickest to read, but slow to fail, so it is tried only on what looks like it. */
    private @Nullable Object time(Kind kind, String text) {
        boolean zoneless = kind == Kind.LOCAL_DATE || kind == Kind.LOCAL_DATE_TIME || kind == Kind.LOCAL_TIME;
        boolean looksIso = text.indexOf('-', 1) >= 4
                && (zoneless
                        || text.endsWith("Z")
                        || text.indexOf('+') > 0
                        || text.lastIndexOf('-') > text.indexOf(':'));
        Object iso = looksIso ? spelt(text) : null;
        return iso != null ? iso : times.parse(kind, text);
    }

    private @Nullable Object other(String text) {
        if (RawCells.suit(type)) {
            return RawCells.read(text);
        }
        if (spelling == null) {
            return nested(text);
        }
        Object value = spelt(text);
        if (value == null && type.present() instanceof EnumType<?> choice) {
            List<String> alike =
                    choice.names().stream().filter(text::equalsIgnoreCase).toList();
            return alike.size() == 1 ? spelt(alike.get(0)) : null;
        }
        return value;
    }

    private @Nullable Object nested(String text) {
        Json<?> parser = json; // threads may race to make it, which is harmless
        if (parser == null) {
            json = parser = Json.of(type.present());
        }
        try {
            return parser.read(text);
        } catch (WeirException e) {
            throw new WeirException(
                    subject + " must hold JSON of type " + type.present().schema() + ". " + e.getMessage(), e);
        }
    }

    private @Nullable Object spelt(String text) {
        return spelling == null ? null : spelling.parse(text);
    }

    private static @Nullable Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> null;
        };
    }

    private @Nullable Object whole(String text) {
        BigDecimal number = numerals.parse(text);
        if (number != null && number.scale() < 0 && number.precision() > 1) {
            throw new Doubt("has lost digits if a spreadsheet wrote it. Write the number in full.");
        }
        return number == null ? null : spelt(number.stripTrailingZeros().toPlainString());
    }

    private @Nullable Object anyFloating(String text) {
        double special = switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "infinity", "inf" -> Double.POSITIVE_INFINITY;
            case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            case "-0.0" -> -0.0;
            default -> 1;
        };
        if (special != 1) {
            return kind == Kind.FLOAT ? (Object) (float) special : (Object) special;
        }
        BigDecimal number = numerals.parse(text);
        return number == null ? null : floating(number.toString());
    }

    private @Nullable Object floating(String numeral) {
        Number number = kind == Kind.FLOAT ? (Number) Float.valueOf(numeral) : (Number) Double.valueOf(numeral);
        return Double.isInfinite(number.doubleValue()) ? null : number;
    }

    private String holds(String text) {
        return subject + " is '" + Excerpts.shorten(text) + "'";
    }

    private String description() {
        if (spelling != null) {
            return spelling.description();
        }
        return kind == Kind.BOOLEAN
                ? "true or false"
                : "a number that a " + type.present().schema() + " can hold";
    }
}
