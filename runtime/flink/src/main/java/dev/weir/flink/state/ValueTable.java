package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.state.ValueState;
import java.io.IOException;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.jspecify.annotations.Nullable;

/** A value per key. It is read from Flink once in a call. */
class ValueTable extends Table implements ValueState<Object> {
    private final Cursor cursor;
    private final org.apache.flink.api.common.state.ValueState<Object> state;
    private final boolean changesInPlace;
    private long visit = -1;

    /** What Flink holds for the key of that visit. */
    private @Nullable Object held;

    ValueTable(Cursor cursor, Column column) {
        super(column);
        this.cursor = cursor;
        this.changesInPlace = cursor.holdsObjects();
        this.state = cursor.openValue(new ValueStateDescriptor<>(column.table, ValueSerializer.of(column)));
    }

    /** The value itself, for a caller that will not change it. */
    @Nullable
    Object stored() {
        Object found = held();
        return found == null ? null : Cell.open(found);
    }

    final @Nullable Object held() {
        if (visit != cursor.visit) {
            cursor.requireKey();
            try {
                held = state.value();
            } catch (IOException cause) {
                throw Cursor.broken(cause);
            }
            visit = cursor.visit;
        }
        return held;
    }

    /** Stores a value that is frozen, or removes the key's. */
    void store(@Nullable Object frozen) {
        cursor.requireKey();
        if (frozen instanceof Long number && visit == cursor.visit && held instanceof Cell cell) {
            cell.value = number;
        } else {
            replace(frozen instanceof Long number && changesInPlace ? new Cell(number) : frozen);
        }
        report(null, frozen);
    }

    private void replace(@Nullable Object next) {
        try {
            state.update(next);
        } catch (IOException cause) {
            throw Cursor.broken(cause);
        }
        held = next;
        visit = cursor.visit;
    }

    @Override
    public @Nullable Object get() {
        Object stored = stored();
        return stored == null ? null : freezer.expose(stored);
    }

    @Override
    public Object getOrDefault(Object fallback) {
        Object stored = stored();
        return freezer.expose(stored == null ? freezer.freeze(fallback) : stored);
    }

    @Override
    public boolean isPresent() {
        return stored() != null;
    }

    @Override
    public void set(Object newValue) {
        store(freezer.freeze(newValue));
    }

    @Override
    public void clear() {
        store(null);
    }

    @Override
    public boolean isEmpty() {
        return !isPresent();
    }

    @Override
    public void forEachRow(Table.Rows rows) {
        if (isPresent()) {
            rows.accept(null, get());
        }
    }

    @Override
    public void apply(@Nullable Object subKey, @Nullable Object newValue) {
        store(newValue == null ? null : freezer.freeze(newValue));
    }

    @Override
    void revive() {
        store(column.current(requireNonNull(stored())));
    }
}
