package dev.weir.engine.state;

import dev.weir.core.operator.Boxes;
import dev.weir.state.ValueState;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The user's view of a {@link ValueTable}. It is copied per type, so that its calls to the cells are inlined. */
final class ValueHandle implements ValueState<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Cursor cursor;
    private final ValueTable<Object> table;
    private final Cells<Object> cells;
    private final Marks marks;

    ValueHandle(Cursor cursor, ValueTable<Object> table) {
        this.cursor = cursor;
        this.table = table;
        this.cells = table.cells;
        this.marks = table.marks;
    }

    @Override
    public @Nullable Object get() {
        int slot = cursor.slot();
        return marks.isPresent(slot) ? cells.get(slot) : null;
    }

    @Override
    public Object getOrDefault(Object fallback) {
        int slot = cursor.slot();
        // The fallback goes through the unused cell too: the JIT cannot remove an object that is one of two choices.
        if (!marks.isPresent(slot)) {
            cells.set(slot, fallback);
        }
        return cells.get(slot);
    }

    @Override
    public boolean isPresent() {
        return marks.isPresent(cursor.slot());
    }

    @Override
    public void set(Object value) {
        Object renewed = Boxes.renew(value);
        int slot = cursor.slot();
        cells.set(slot, renewed);
        marks.written(slot);
    }

    @Override
    public void clear() {
        table.clear(cursor.slot());
    }
}
