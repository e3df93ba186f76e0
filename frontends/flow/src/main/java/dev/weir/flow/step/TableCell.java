package dev.weir.flow.step;

import static java.util.Objects.requireNonNull;

import dev.weir.flow.batch.DeclaredState;
import dev.weir.flow.call.Cell;
import dev.weir.state.ValueState;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The current key's row of a table. It is copied per step. */
final class TableCell implements Cell {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final DeclaredState state;
    private final ValueState<Object> rows;

    TableCell(DeclaredState state, ValueState<Object> rows) {
        this.state = state;
        this.rows = rows;
    }

    @Override
    public @Nullable Object get() {
        return rows.get();
    }

    /** It asks whether there is a row before it reads one: a row that may be null would have to be allocated. */
    @Override
    public @Nullable Object onlyColumn() {
        return rows.isPresent() ? ((Row) requireNonNull(rows.get())).get(0) : null;
    }

    /** The JIT cannot remove a box that is one of two choices, so the choice is left to the table. */
    @Override
    public Object onlyColumnOr(RowType type, Object fallback) {
        return requireNonNull(((Row) rows.getOrDefault(type.row(fallback))).get(0));
    }

    @Override
    public void setOnlyColumn(RowType type, Object value) {
        rows.set(type.row(value));
    }

    @Override
    public void set(@Nullable Object value) {
        Object stored = state.storedForm(value);
        if (stored == null) {
            rows.clear();
        } else {
            rows.set(stored);
        }
    }
}
