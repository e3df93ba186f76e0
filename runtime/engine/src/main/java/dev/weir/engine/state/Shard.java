package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.spi.ClassCopies;
import dev.weir.state.KeyTimer;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** All that one worker holds for one keyed step. */
public final class Shard {
    /** Keys are resolved this many at a time, so that what a first pass fetched is still cached for the second. */
    private static final int RESOLVE_ROWS = 512;

    /** With fewer slots than this, the tables stay in the cache by themselves. */
    private static final int PREFETCH_FROM_SLOTS = 1 << 15;

    private final KeySlots keys;
    private final ClassCopies copies;
    private final Cursor cursor = new Cursor();
    private final Schedule eventTimers = new Schedule();
    private final Map<String, StateTable> tablesByName = new HashMap<>();
    private StateTable[] tables = new StateTable[0];
    private int[] slots = new int[0];
    private int capacity;

    /** Keeps the JIT from dropping the reads that prefetch. */
    @SuppressWarnings("unused")
    private long touched;

    public Shard(KeyFormat format, ClassCopies copies) {
        this.keys = new KeySlots(format);
        this.copies = copies;
    }

    @SuppressWarnings("unchecked")
    public <T> ValueState<T> value(String name, DataType<T> type) {
        ValueTable<T> table = add(name, new ValueTable<>(name, keys, Cells.of(type, copies)));
        return copies.create(ValueState.class, ValueHandle.TEMPLATE, type, cursor, table);
    }

    public <K, V> MapState<K, V> map(String name, DataType<K> keyType, DataType<V> valueType) {
        return add(name, new MapTable<>(name, keys, cursor, keyType, Cells.of(valueType, copies)));
    }

    public KeyTimer eventTimer(String name, Runnable callback) {
        Timer timer = new Timer(name, callback, keys, cursor, eventTimers);
        add(name, timer.table());
        eventTimers.add(timer);
        return timer;
    }

    private <T extends StateTable> T add(String name, T table) {
        tablesByName.put(name, table);
        tables = Arrays.copyOf(tables, tables.length + 1);
        tables[tables.length - 1] = table;
        return table;
    }

    public Set<String> tableNames() {
        return tablesByName.keySet();
    }

    public Cursor cursor() {
        return cursor;
    }

    public Schedule eventTimers() {
        return eventTimers;
    }

    public Object key(int slot) {
        return keys.key(slot);
    }

    public int keyCount() {
        return keys.size();
    }

    public long rowCount() {
        long rows = 0;
        for (StateTable table : tables) {
            rows += table.rows();
        }
        return rows;
    }

    /**
     * Returns the slot of each key, in an array that the next call reuses, and fetches their state. Doing this for a
     * whole batch before any user code runs lets the cache misses overlap.
     */
    public int[] resolve(Keys batch) {
        if (slots.length < batch.size) {
            slots = new int[batch.codes.length];
        }
        for (int from = 0; from < batch.size; from += RESOLVE_ROWS) {
            keys.resolve(batch, from, Math.min(batch.size, from + RESOLVE_ROWS), slots);
        }
        if (capacity < keys.capacity()) {
            grow(keys.capacity());
        }
        if (capacity >= PREFETCH_FROM_SLOTS) {
            touched += eventTimers.touch(slots, 0, batch.size);
            for (StateTable table : tables) {
                touched += table.touch(slots, 0, batch.size);
            }
        }
        return slots;
    }

    private void grow(int newCapacity) {
        capacity = newCapacity;
        eventTimers.grow(capacity);
        for (StateTable table : tables) {
            table.grow(capacity);
        }
    }

    /** Encodes the state for a commit, then frees the slots of keys that have none left. */
    public void commit(CommitScope scope, Consumer<Block> blocks) {
        for (StateTable table : tables) {
            table.commit(scope, blocks);
        }
        keys.freeEmpty(this::holds);
        eventTimers.dropLeftOvers();
    }

    /** Ends a restore. */
    public void restored() {
        commit(CommitScope.NOTHING, block -> {});
        eventTimers.rebuild();
    }

    public KeyScan scan(BitSet visitedGroups) {
        return new KeyScan(keys, this::holds, visitedGroups);
    }

    StateTable table(String name) {
        return requireNonNull(tablesByName.get(name));
    }

    private boolean holds(int slot) {
        for (StateTable table : tables) {
            if (table.holds(slot)) {
                return true;
            }
        }
        return false;
    }
}
