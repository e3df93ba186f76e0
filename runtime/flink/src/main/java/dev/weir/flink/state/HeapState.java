package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.heap.AbstractHeapState;
import org.apache.flink.runtime.state.heap.StateMap;
import org.jspecify.annotations.Nullable;

/** A value state or a map state of the heap backend, reached through {@link RecentKeys} or the backend's hash tables. */
class HeapState implements org.apache.flink.api.common.state.ValueState<Object>, Entries.Listed {
    interface Maker {
        HeapState make(Cursor cursor, int index, AbstractHeapState<?, ?, ?> state);
    }

    private final Cursor cursor;
    private final int index;
    private final StateMap<Object, Object, Object>[] byGroup;
    private final int firstGroup;

    private long visit = -1;
    private @Nullable Object held;
    private int reads;

    /** @param index its place among the cursor's */
    @SuppressWarnings("unchecked")
    HeapState(Cursor cursor, int index, AbstractHeapState<?, ?, ?> state) {
        this.cursor = cursor;
        this.index = index;
        this.byGroup =
                (StateMap<Object, Object, Object>[]) state.getStateTable().getState();
        this.firstGroup = state.getStateTable().getKeyGroupOffset();
    }

    @Nullable
    Object load(Object key) {
        return tableOf(key).get(key, VoidNamespace.INSTANCE);
    }

    void store(Object key, @Nullable Object next) {
        if (next == null) {
            tableOf(key).remove(key, VoidNamespace.INSTANCE);
        } else {
            tableOf(key).put(key, VoidNamespace.INSTANCE, next);
        }
    }

    /** Reads, of what is held for a key, the part that a call will most likely need. */
    long touch(Object found) {
        return found instanceof Cell cell ? cell.value : 0;
    }

    private StateMap<Object, Object, Object> tableOf(Object key) {
        return byGroup[cursor.groupOfWrapped(key) - firstGroup];
    }

    /**
     * Reads what it holds for some keys, if most of the last so many calls have needed that. The result means nothing.
     *
     * @param slots those of the keys from {@code from} on
     */
    long readAhead(Object[] keys, int from, int[] slots, int lastCalls) {
        @Nullable Object[] found = new Object[2 * reads >= lastCalls ? slots.length : 0];
        reads = 0;
        for (int row = 0; row < found.length; row++) {
            found[row] = slots[row] == RecentKeys.NO_SLOT
                    ? load(keys[from + row])
                    : cursor.recent().get(slots[row], index);
        }
        long sum = 0;
        for (Object each : found) {
            sum += each == null ? 0 : touch(each);
        }
        return sum;
    }

    /** What it holds for the selected key. */
    final @Nullable Object held() {
        if (visit != cursor.visit) {
            held = value();
            visit = cursor.visit;
        }
        return held;
    }

    @Override
    public final @Nullable Object value() {
        reads++;
        return cursor.slot == RecentKeys.NO_SLOT
                ? load(cursor.wrapped())
                : cursor.recent().get(cursor.slot, index);
    }

    @Override
    public final void update(@Nullable Object next) {
        if (cursor.slot == RecentKeys.NO_SLOT) {
            store(cursor.wrapped(), next);
        } else {
            cursor.recent().set(cursor.slot, index, next);
        }
        held = next;
        visit = cursor.visit;
    }

    /** Null if it is empty, as Flink has it. */
    @SuppressWarnings("unchecked")
    private @Nullable Map<Object, Object> map() {
        return (Map<Object, Object>) held();
    }

    @Override
    public @Nullable Object get(Object subKey) {
        Map<Object, Object> entries = map();
        return entries == null ? null : entries.get(subKey);
    }

    @Override
    public void put(Object subKey, Object value) {
        if (map() == null) {
            update(new HashMap<>());
        }
        requireNonNull(map()).put(subKey, value);
    }

    @Override
    public void remove(Object subKey) {
        Map<Object, Object> entries = map();
        if (entries != null && entries.remove(subKey) != null && entries.isEmpty()) {
            clear();
        }
    }

    @Override
    public final Iterable<Map.Entry<Object, Object>> all() {
        Map<Object, Object> entries = map();
        return entries == null ? List.of() : entries.entrySet();
    }

    @Override
    public final int size() {
        Map<Object, Object> entries = map();
        return entries == null ? 0 : entries.size();
    }

    @Override
    public final void clear() {
        update(null);
    }
}
