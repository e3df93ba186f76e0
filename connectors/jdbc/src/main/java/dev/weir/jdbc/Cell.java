package dev.weir.jdbc;

import dev.weir.error.WeirException;
import dev.weir.text.Excerpts;
import dev.weir.text.FieldType;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.RecordType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of a key or a value that goes into one column. Null text is SQL's NULL. */
final class Cell {
    private static final Pattern WORD_BREAK = Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})");

    final String name;
    final DataType<?> type;
    final Kind kind;
    final boolean mayBeAbsent;

    private final FieldType declared;
    private final @Nullable Field field;
    private final Notation notation;

    /** @param field null if the cell holds the whole key or value */
    private Cell(String name, FieldType declared, @Nullable Field field) {
        this.name = name;
        this.field = field;
        this.declared = declared;
        this.mayBeAbsent = declared.mayBeAbsent();
        this.type = declared.present();
        this.kind = Kind.of(type);
        this.notation = Notation.of(type);
    }

    /** A cell for each field of a record, or one of this name for any other type. */
    static List<Cell> allOf(DataType<?> type, String name) {
        return type instanceof RecordType<?> record
                ? record.fields().stream()
                        .map(field -> new Cell(snakeCase(field.name()), FieldType.of(field.type()), field))
                        .toList()
                : List.of(new Cell(name, FieldType.of(type), null));
    }

    private static String snakeCase(String name) {
        return WORD_BREAK.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    }

    Cell named(String newName) {
        return new Cell(newName, declared, field);
    }

    boolean answersTo(String column) {
        return name.replace("_", "").equalsIgnoreCase(column.replace("_", ""));
    }

    /** This cell's part of a key or a value, or null if that is absent. */
    @Nullable
    Object partOf(Object whole) {
        Object present = declared.unwrap(field == null ? whole : field.get(whole));
        if (present == null && !mayBeAbsent) {
            throw new WeirException(
                    "The field for column " + name + " is null. Give it a value, or mark it @Nullable.");
        }
        return present;
    }

    String write(Object part) {
        return notation.writer().apply(part);
    }

    @Nullable
    Object read(@Nullable String text) {
        if (text == null) {
            if (!mayBeAbsent) {
                throw new WeirException(
                        "The column " + name + " is NULL. Give it a value, or make its field Optional.");
            }
            return declared.wrap(null);
        }
        try {
            return declared.wrap(notation.reader().apply(text));
        } catch (RuntimeException e) {
            throw new WeirException(
                    "The column " + name + " holds '" + Excerpts.shorten(text) + "', which is no " + type + " ("
                            + e.getMessage() + ").",
                    e);
        }
    }

    /** Whether two texts spell the same value. */
    boolean isSame(@Nullable String one, @Nullable String other) {
        if (one == null || other == null || one.equals(other)) {
            return Objects.equals(one, other);
        }
        try {
            return Objects.deepEquals(meaningOf(one), meaningOf(other));
        } catch (RuntimeException unreadable) {
            return false;
        }
    }

    private Object meaningOf(String text) {
        Object part = notation.reader().apply(text);
        return switch (kind) {
            case DECIMAL -> ((BigDecimal) part).stripTrailingZeros();
            case FLOAT, DOUBLE -> ((Number) part).doubleValue() + 0.0; // SQLite may drop the sign of zero
            case JSON -> JsonTrees.of(write(part));
            default -> part;
        };
    }
}
