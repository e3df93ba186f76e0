package dev.weir.flow.row;

import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a row that is being built. Builders extend it, since the JIT cannot remove an object that another holds.
 * Nor can it remove an array of unknown length, so a narrow row's cells are fields.
 */
abstract sealed class Draft permits MessageBuilder, PayloadBuilder {
    private static final int NARROW = 3;

    final TableSchema schema;

    private @Nullable Object first;
    private @Nullable Object second;
    private @Nullable Object third;
    private final @Nullable Object @Nullable [] wide;

    Draft(TableSchema schema) {
        this.schema = schema;
        this.wide = schema.getColumnsCount() > NARROW ? new Object[schema.getColumnsCount()] : null;
    }

    final void put(int column, @Nullable Object value) {
        putCell(column, Cells.write(schema, column, value));
    }

    final void putCell(int column, @Nullable Object cell) {
        if (wide != null) {
            wide[column] = cell;
        } else if (column == 0) {
            first = cell;
        } else if (column == 1) {
            second = cell;
        } else {
            third = cell;
        }
    }

    /** Returns the row, and starts again from nulls. */
    final Row take() {
        RowType type = schema.rowType();
        Row row = wide != null
                ? type.create(wide)
                : switch (schema.getColumnsCount()) {
                    case 0 -> type.row();
                    case 1 -> type.create(new @Nullable Object[] {first});
                    case 2 -> type.row(first, second);
                    default -> type.row(first, second, third);
                };
        blank();
        return row;
    }

    final void blank() {
        first = null;
        second = null;
        third = null;
        if (wide != null) {
            Arrays.fill(wide, null);
        }
    }
}
