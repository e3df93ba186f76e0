package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.KeyOrder;
import dev.weir.state.MapState;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A map per key. The entries of all keys share one index, under their key's slot and their sub-key, and each key's are
 * linked in a list. A removed entry keeps its id until the commit that records its deletion.
 */
final class MapTable<K, V> implements StateTable, MapState<K, V> {
    private static final int NONE = -1;

    private final String name;
    private final KeySlots keys;
    private final Cursor cursor;
    private final KeyFormat subKeys;
    private final Comparator<Object> order;
    private final Interner entries;
    private final Cells<V> cells;
    private final Marks marks = new Marks();
    private final BitSet clearedSlots = new BitSet();
    private int[] firstBySlot = new int[0];
    private int[] sizeBySlot = new int[0];
    private int[] next = new int[0];
    private int[] previous = new int[0];

    MapTable(String name, KeySlots keys, Cursor cursor, DataType<K> subKeyType, Cells<V> cells) {
        this.name = name;
        this.keys = keys;
        this.cursor = cursor;
        this.subKeys = new KeyFormat(subKeyType);
        this.order = KeyOrder.of(subKeyType);
        this.entries = new Interner(subKeys, true);
        this.cells = cells;
    }

    @Override
    public @Nullable V get(K subKey) {
        int entry = find(cursor.slot(), subKey);
        return entry == NONE ? null : cells.get(entry);
    }

    @Override
    public void put(K subKey, V value) {
        put(cursor.slot(), subKey, value);
    }

    @Override
    public void remove(K subKey) {
        remove(cursor.slot(), subKey);
    }

    @Override
    public int size() {
        return sizeBySlot[cursor.slot()];
    }

    @Override
    @SuppressWarnings("unchecked")
    public Map<K, V> toMap() {
        // The list's order depends on when the state was last restored, and what a function sees must not.
        List<Integer> sorted = new ArrayList<>();
        for (int entry = firstBySlot[cursor.slot()]; entry != NONE; entry = next[entry]) {
            sorted.add(entry);
        }
        sorted.sort(Comparator.comparing(entries::object, order));
        Map<K, V> copy = new LinkedHashMap<>();
        sorted.forEach(entry -> copy.put((K) subKeys.freezer().expose(entries.object(entry)), cells.get(entry)));
        return Collections.unmodifiableMap(copy);
    }

    @Override
    public void clear() {
        clear(cursor.slot());
    }

    private long codeOf(int slot, Object subKey) {
        return (long) slot << 32 | (subKeys.equality().hash(subKeys.freezer().freeze(subKey)) & 0xFFFFFFFFL);
    }

    private int slotOf(int entry) {
        return (int) (entries.code(entry) >>> 32);
    }

    private int find(int slot, Object subKey) {
        int entry = entries.find(codeOf(slot, subKey), subKey);
        return entry != IdTable.ABSENT && marks.isPresent(entry) ? entry : NONE;
    }

    private void put(int slot, Object subKey, V value) {
        long code = codeOf(slot, subKey);
        int entry = entries.find(code, subKey);
        if (entry == IdTable.ABSENT) {
            entry = entries.add(code, subKey);
            growEntries();
            // If the value is refused, this has the next commit free the entry.
            marks.removed(entry);
        }
        cells.set(entry, value);
        if (!marks.isPresent(entry)) {
            link(slot, entry);
        }
        marks.written(entry);
    }

    private void remove(int slot, Object subKey) {
        int entry = find(slot, subKey);
        if (entry != NONE) {
            unlink(slot, entry);
            cells.clear(entry);
            marks.removed(entry);
        }
    }

    private void clear(int slot) {
        for (int entry = firstBySlot[slot]; entry != NONE; entry = next[entry]) {
            cells.clear(entry);
            marks.forget(entry);
            entries.remove(entry);
            clearedSlots.set(slot);
        }
        firstBySlot[slot] = NONE;
        sizeBySlot[slot] = 0;
    }

    private void link(int slot, int entry) {
        int first = firstBySlot[slot];
        next[entry] = first;
        previous[entry] = NONE;
        if (first != NONE) {
            previous[first] = entry;
        }
        firstBySlot[slot] = entry;
        sizeBySlot[slot]++;
    }

    private void unlink(int slot, int entry) {
        if (previous[entry] == NONE) {
            firstBySlot[slot] = next[entry];
        } else {
            next[previous[entry]] = next[entry];
        }
        if (next[entry] != NONE) {
            previous[next[entry]] = previous[entry];
        }
        sizeBySlot[slot]--;
    }

    private void growEntries() {
        int capacity = entries.capacity();
        if (next.length < capacity) {
            next = Arrays.copyOf(next, capacity);
            previous = Arrays.copyOf(previous, capacity);
            cells.grow(capacity);
            marks.grow(capacity);
        }
    }

    @Override
    public void grow(int capacity) {
        int before = firstBySlot.length;
        firstBySlot = Arrays.copyOf(firstBySlot, capacity);
        Arrays.fill(firstBySlot, before, capacity, NONE);
        sizeBySlot = Arrays.copyOf(sizeBySlot, capacity);
    }

    @Override
    public boolean holds(int slot) {
        return firstBySlot[slot] != NONE;
    }

    @Override
    public long touch(int[] slots, int from, int to) {
        return 0;
    }

    @Override
    public void commit(CommitScope scope, Consumer<Block> blocks) {
        keys.commitCleared(clearedSlots, name, scope, blocks);
        BlockWriter puts = new BlockWriter(name, Block.Op.PUT, blocks);
        BlockWriter deletes = new BlockWriter(name, Block.Op.DELETE, blocks);
        marks.commit(scope, new Marks.Changes() {
            @Override
            public void put(int entry) {
                cells.encode(entry, puts.values);
                endRow(entry, puts);
            }

            @Override
            public void removed(int entry, boolean wasLogged) {
                if (wasLogged) {
                    endRow(entry, deletes);
                }
                keys.mayBeEmpty(slotOf(entry));
                entries.remove(entry);
            }
        });
        deletes.flush();
        puts.flush();
    }

    private void endRow(int entry, BlockWriter block) {
        keys.encode(slotOf(entry), block.keys);
        subKeys.codec().write(entries.object(entry), block.subKeys);
        block.endRow();
    }

    @Override
    public long rows() {
        return marks.loggedRows();
    }

    @Override
    @SuppressWarnings("unchecked")
    public void restore(int slot, Block.Op op, @Nullable Object subKey, @Nullable Object value) {
        switch (op) {
            case PUT -> put(slot, requireNonNull(subKey), (V) requireNonNull(value));
            case DELETE -> remove(slot, requireNonNull(subKey));
            default -> clear(slot);
        }
    }
}
