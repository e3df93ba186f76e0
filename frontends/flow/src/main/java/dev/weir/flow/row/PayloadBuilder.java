package dev.weir.flow.row;

import dev.weir.type.Row;
import org.jspecify.annotations.Nullable;

/** Fills in a {@link Payload}, whose columns are null at first. */
public final class PayloadBuilder extends Draft {
    public PayloadBuilder(TableSchema schema) {
        super(schema);
    }

    PayloadBuilder(TableSchema schema, Row row) {
        this(schema);
        for (int index = 0; index < schema.getColumnsCount(); index++) {
            putCell(index, row.get(index));
        }
    }

    /**
     * Narrow numbers widen, to uint64 with zeros. A string column takes bytes and Protocol Buffers messages as they are,
     * and any other object as YSON.
     *
     * @throws IllegalArgumentException if there is no such column, or it cannot hold the value
     */
    public PayloadBuilder set(String column, @Nullable Object value) {
        return set(schema.indexOf(column), value);
    }

    public PayloadBuilder set(int column, @Nullable Object value) {
        put(column, value);
        return this;
    }

    /** Returns the payload, and {@link #reset}s. */
    public Payload finish() {
        return new Payload(schema, take());
    }

    /** Makes every column null. */
    public void reset() {
        blank();
    }
}
