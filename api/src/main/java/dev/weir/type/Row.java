package dev.weir.type;

import dev.weir.error.WeirException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An immutable value of a {@link RowType}. Rows are equal when their types and values are. */
public final class Row {
    private final RowType type;
    private final @Nullable Object[] values;

    Row(RowType type, @Nullable Object[] values) {
        this.type = type;
        this.values = values;
    }

    public RowType type() {
        return type;
    }

    public @Nullable Object get(int index) {
        return values[index];
    }

    public @Nullable Object get(String field) {
        return values[indexOf(field)];
    }

    /** A row like this one with another value in one field. */
    public Row with(String field, @Nullable Object value) {
        @Nullable Object[] changed = values.clone();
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
        return other instanceof Row that && type.equals(that.type) && Arrays.deepEquals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", type.name() + "[", "]");
        for (int i = 0; i < values.length; i++) {
            Object shown = values[i] instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : values[i];
            text.add(type.fields().get(i).name() + "=" + shown);
        }
        return text.toString();
    }
}
