package dev.weir.type;

import dev.weir.error.WeirException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An immutable value of a {@link RowType}. Rows are equal when their types and values are. */
public final class Row {
    private static final int INLINE = 3;
    private static final Object[] NONE = {};

    private final RowType type;

    // The first values are fields, so that a narrow row is one object, which the JIT can often do without.
    private final @Nullable Object first;
    private final @Nullable Object second;
    private final @Nullable Object third;
    private final @Nullable Object[] rest;

    /** The array is not kept. */
    Row(RowType type, @Nullable Object[] values) {
        this.type = type;
        this.first = values.length > 0 ? values[0] : null;
        this.second = values.length > 1 ? values[1] : null;
        this.third = values.length > 2 ? values[2] : null;
        this.rest = values.length > INLINE ? Arrays.copyOfRange(values, INLINE, values.length, Object[].class) : NONE;
    }

    public RowType type() {
        return type;
    }

    public @Nullable Object get(int index) {
        return switch (Objects.checkIndex(index, type.width)) {
            case 0 -> first;
            case 1 -> second;
            case 2 -> third;
            default -> rest[index - INLINE];
        };
    }

    public @Nullable Object get(String field) {
        return get(indexOf(field));
    }

    /** A row like this one with another value in one field. */
    public Row with(String field, @Nullable Object value) {
        @Nullable Object[] changed = new Object[type.width];
        Arrays.setAll(changed, this::get);
        changed[indexOf(field)] = value;
        return new Row(type, changed);
    }

    private int indexOf(String field) {
        int index = type.indexOf(field);
        if (index < 0) {
            throw new WeirException("The row has no field '" + field + "'. Use one of " + type.fields() + ".");
        }
        return index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row that
                && type.equals(that.type)
                && Objects.deepEquals(first, that.first)
                && Objects.deepEquals(second, that.second)
                && Objects.deepEquals(third, that.third)
                && Arrays.deepEquals(rest, that.rest);
    }

    @Override
    public int hashCode() {
        int hash = 1;
        for (int i = 0; i < type.width; i++) {
            hash = 31 * hash + (get(i) instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(get(i)));
        }
        return hash;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", type.name() + "[", "]");
        for (int i = 0; i < type.width; i++) {
            Object shown = get(i) instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : get(i);
            text.add(type.fields().get(i).name() + "=" + shown);
        }
        return text.toString();
    }
}
