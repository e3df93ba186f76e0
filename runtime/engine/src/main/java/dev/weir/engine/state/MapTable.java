package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.KeyOrder;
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
 *
 * <p>A sub-key that is a whole number within the range of an int is spelt out in its entry's code, and has no object.
 */
final class MapTable implements StateTable {
    static final int NONE = -1;

    /** An entry has two ints, and so has a slot. */
    private static final int LINK_BYTES = 2 * Integer.BYTES;

    final Cells<Object> cells;

    private final String name;
    private final KeySlots keys;
    private final KeyFormat subKeys;
    private final Comparator<Object> order;
    private final Interner entries;
    private final Marks marks = new Marks();
    private final BitSet clearedSlots = new BitSet();
    private int[] firstBySlot = new int[0];
    private int[] sizeBySlot = new int[0];
    private int[] next = new int[0];
    private int[] previous = new int[0];

    MapTable(String name, KeySlots keys, DataType<?> subKeyType, Cells<Object> cells) {
        this.name = name;
        this.keys = keys;
        this.subKeys = new KeyFormat(subKeyType);
        this.order = KeyOrder.of(subKeyType);
        this.entries = new Interner(subKeys, true);
        this.cells = cells;
        cells.grow(1);
    }

    /** A cell that no entry has. */
    int spareCell() {
        return next.length;
    }

    int size(int slot) {
        return sizeBySlot[slot];
    }

    Map<Object, Object> toMap(int slot) {
        // The list's order depends on when the state was last restored, and what a function sees must not.
        List<Integer> sorted = new ArrayList<>();
        for (int entry = firstBySlot[slot]; entry != NONE; entry = next[entry]) {
            sorted.add(entry);
        }
        sorted.sort(Comparator.comparing(this::subKeyOf, order));
        Map<Object, Object> copy = new LinkedHashMap<>();
        sorted.forEach(entry -> copy.put(subKeys.freezer().expose(subKeyOf(entry)), cells.get(entry)));
        return Collections.unmodifiableMap(copy);
    }

    int find(int slot, Object subKey) {
        long code = codeOf(slot, subKey);
        int entry = code < 0 ? entries.find(code, null) : entries.find(code, subKey);
        return entry != IdTable.ABSENT && marks.isPresent(entry) ? entry : NONE;
    }

    /** The sub-key's entry, which is new if need be. Set its cell, then call {@link #written}. */
    int reserve(int slot, Object subKey) {
        long code = codeOf(slot, subKey);
        return code < 0 ? entryOf(code, null) : entryOf(code, subKey);
    }

    void written(int slot, int entry) {
        if (!marks.isPresent(entry)) {
            link(slot, entry);
        }
        marks.written(entry);
    }

    private int entryOf(long code, @Nullable Object subKey) {
        int entry = entries.find(code, subKey);
        return entry == IdTable.ABSENT ? add(code, subKey) : entry;
    }

    private int add(long code, @Nullable Object subKey) {
        int entry = entries.add(code, subKey);
        growEntries();
        // If the value is refused, this has the next commit free the entry.
        marks.removed(entry);
        return entry;
    }

    private long codeOf(int slot, Object subKey) {
        long low = subKeys.isSmallNumber(subKey)
                ? Long.MIN_VALUE | Integer.toUnsignedLong(((Number) subKey).intValue())
                : Integer.toUnsignedLong(
                        subKeys.equality().hash(subKeys.freezer().freeze(subKey)));
        return (long) slot << 32 | low;
    }

    private int slotOf(int entry) {
        return (int) (entries.code(entry) >>> 32) & Integer.MAX_VALUE;
    }

    private Object subKeyOf(int entry) {
        long code = entries.code(entry);
        return code < 0 ? subKeys.box(code << 32 >> 32) : entries.object(entry);
    }

    private void put(int slot, Object subKey, Object value) {
        int entry = reserve(slot, subKey);
        cells.set(entry, value);
        written(slot, entry);
    }

    void remove(int slot, Object subKey) {
        int entry = find(slot, subKey);
        if (entry != NONE) {
            unlink(slot, entry);
            cells.clear(entry);
            marks.removed(entry);
        }
    }

    void clear(int slot) {
        for (int entry = firstBySlot[slot]; entry != NONE; entry = next[entry]) {
            if (marks.isLogged(entry)) {
                clearedSlots.set(slot);
                break;
            }
        }
        drop(slot);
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
            cells.grow(capacity + 1);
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
            public void removed(int entry, boolean mustRecord) {
                if (mustRecord) {
                    endRow(entry, deletes);
                }
                // A newcomer's slot may have been freed since.
                if (marks.isLogged(entry)) {
                    keys.mayBeEmpty(slotOf(entry));
                }
                entries.remove(entry);
            }
        });
        deletes.flush();
        puts.flush();
    }

    private void endRow(int entry, BlockWriter block) {
        keys.encode(slotOf(entry), block.keys);
        subKeys.codec().write(subKeyOf(entry), block.subKeys);
        block.endRow();
    }

    @Override
    public long rows() {
        return marks.loggedRows();
    }

    @Override
    public void restore(int slot, Block.Op op, @Nullable Object subKey, @Nullable Object value) {
        switch (op) {
            case PUT -> put(slot, requireNonNull(subKey), requireNonNull(value));
            case DELETE -> remove(slot, requireNonNull(subKey));
            default -> clear(slot);
        }
    }

    @Override
    public int rows(int slot) {
        return sizeBySlot[slot];
    }

    @Override
    public void export(int slot, Parcel out, Runnable endRow) {
        for (int entry = firstBySlot[slot]; entry != NONE; entry = next[entry]) {
            subKeys.codec().write(subKeyOf(entry), out.subKeys);
            cells.encode(entry, out.values);
            endRow.run();
        }
    }

    @Override
    public void drop(int slot) {
        for (int entry = firstBySlot[slot]; entry != NONE; entry = next[entry]) {
            cells.clear(entry);
            marks.forget(entry);
            entries.remove(entry);
        }
        firstBySlot[slot] = NONE;
        sizeBySlot[slot] = 0;
    }

    @Override
    public void adopt(int slot, @Nullable Object subKey, Object value) {
        restore(slot, Block.Op.PUT, subKey, value);
        marks.adopted(find(slot, requireNonNull(subKey)));
    }

    @Override
    public int ids() {
        return entries.size();
    }

    @Override
    public int idCapacity() {
        return entries.capacity();
    }

    @Override
    public long arrayBytes() {
        return entries.arrayBytes() + (long) ids() * (LINK_BYTES + cells.width()) + (long) keys.size() * LINK_BYTES;
    }

    @Override
    public long objectBytes(int id) {
        return entries.objectBytes(id) + cells.objectBytes(id);
    }
}
