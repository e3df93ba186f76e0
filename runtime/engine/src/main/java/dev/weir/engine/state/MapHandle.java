package dev.weir.engine.state;

import dev.weir.core.operator.Boxes;
import dev.weir.state.MapState;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The user's view of a {@link MapTable}. It is copied per type, so that its calls to the cells are inlined. */
final class MapHandle implements MapState<Object, Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Cursor cursor;
    private final MapTable table;
    private final Cells<Object> cells;

    MapHandle(Cursor cursor, MapTable table) {
        this.cursor = cursor;
        this.table = table;
        this.cells = table.cells;
    }

    @Override
    public @Nullable Object get(Object subKey) {
        int entry = table.find(cursor.slot(), subKey);
        return entry == MapTable.NONE ? null : cells.get(entry);
    }

    @Override
    public Object getOrDefault(Object subKey, Object fallback) {
        int entry = table.find(cursor.slot(), subKey);
        // The fallback goes through a cell too: the JIT cannot remove an object that is one of two choices.
        if (entry == MapTable.NONE) {
            entry = table.spareCell();
            cells.set(entry, fallback);
        }
        return cells.get(entry);
    }

    @Override
    public void put(Object subKey, Object value) {
        Object renewed = Boxes.renew(value);
        int slot = cursor.slot();
        int entry = table.reserve(slot, subKey);
        cells.set(entry, renewed);
        table.written(slot, entry);
    }

    @Override
    public void remove(Object subKey) {
        table.remove(cursor.slot(), subKey);
    }

    @Override
    public int size() {
        return table.rows(cursor.slot());
    }

    @Override
    public Map<Object, Object> toMap() {
        return table.toMap(cursor.slot());
    }

    @Override
    public void clear() {
        table.clear(cursor.slot());
    }
}
