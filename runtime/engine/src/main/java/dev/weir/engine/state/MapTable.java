package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.KeyOrder;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A map per key. An entry that the log has stays among the {@link MapEntries} until the commit that records its deletion. */
final class MapTable implements StateTable {
    static final int NONE = MapEntries.NONE;

    /** Its run, that run's room, and its size. */
    private static final int BYTES_PER_SLOT = Long.BYTES + 2 * Integer.BYTES;

    final Cells<Object> cells;
    private final String name;
    private final KeySlots keys;
    private final KeyFormat subKeys;
    private final Comparator<Object> order;
    private final Marks marks = new Marks();
    private final MapEntries entries;
    private final Runs runs;
    private final BitSet clearedSlots = new BitSet();
    private int[] sizeBySlot = new int[0];

    MapTable(String name, KeySlots keys, DataType<?> subKeyType, Cells<Object> cells) {
        this.name = name;
        this.keys = keys;
        this.subKeys = new KeyFormat(subKeyType);
        this.order = KeyOrder.of(subKeyType);
        this.cells = cells;
        this.entries = new MapEntries(subKeys, cells, marks);
        this.runs = entries.runs;
    }

    /** A cell that no entry has. */
    int spareCell() {
        return entries.spareCell();
    }

    Map<Object, Object> toMap(int slot) {
        // The run's order depends on when the state was last committed, and what a function sees must not.
        Map<Object, Object> copy = new LinkedHashMap<>();
        entriesOf(slot)
                .boxed()
                .sorted(Comparator.comparing(entries::subKeyOf, order))
                .forEach(entry -> copy.put(subKeys.freezer().expose(entries.subKeyOf(entry)), cells.get(entry)));
        return Collections.unmodifiableMap(copy);
    }

    int find(int slot, Object subKey) {
        int entry = subKeys.isNumber(subKey)
                ? entries.find(slot, ((Number) subKey).longValue(), null)
                : findObject(slot, subKey);
        return entry != NONE && marks.isPresent(entry) ? entry : NONE;
    }

    private int findObject(int slot, Object subKey) {
        Object frozen = subKeys.freezer().freeze(subKey);
        return entries.find(slot, subKeys.codeOf(frozen), frozen);
    }

    /** The sub-key's entry, which is new if need be. Set its cell, then call {@link #written}. */
    int reserve(int slot, Object subKey) {
        if (subKeys.isNumber(subKey)) {
            return entryOf(slot, ((Number) subKey).longValue(), null);
        }
        Object frozen = subKeys.freezer().freeze(subKey);
        return entryOf(slot, subKeys.codeOf(frozen), frozen);
    }

    private int entryOf(int slot, long code, @Nullable Object subKey) {
        int entry = entries.find(slot, code, subKey);
        if (entry == NONE) {
            entry = entries.add(slot, code, subKey);
            // If the value is refused, this has the next commit free the entry.
            marks.removed(entry);
        }
        return entry;
    }

    void written(int slot, int entry) {
        if (!marks.isPresent(entry)) {
            sizeBySlot[slot]++;
        }
        marks.written(entry);
    }

    void remove(int slot, Object subKey) {
        int entry = find(slot, subKey);
        if (entry == NONE) {
            return;
        }
        sizeBySlot[slot]--;
        if (marks.isLogged(entry)) {
            cells.clear(entry);
            marks.removed(entry);
        } else {
            entries.remove(entry);
        }
    }

    void clear(int slot) {
        for (int entry = runs.start(slot); entry < runs.end(slot); entry++) {
            if (marks.isLogged(entry)) {
                clearedSlots.set(slot);
                break;
            }
        }
        drop(slot);
    }

    private IntStream entriesOf(int slot) {
        return holds(slot) ? marks.presentIn(runs.start(slot), runs.end(slot)) : IntStream.empty();
    }

    @Override
    public void grow(int capacity) {
        runs.growSlots(capacity);
        sizeBySlot = Arrays.copyOf(sizeBySlot, capacity);
    }

    @Override
    public boolean holds(int slot) {
        return sizeBySlot[slot] > 0;
    }

    @Override
    public long touch(int[] slots, int from, int to) {
        return entries.touch(slots, from, to);
    }

    @Override
    public void commit(CommitScope scope, Consumer<Block> blocks) {
        keys.commitCleared(clearedSlots, name, scope, blocks);
        BlockWriter puts = new BlockWriter(name, Block.Op.PUT, blocks);
        BlockWriter deletes = new BlockWriter(name, Block.Op.DELETE, blocks);
        IntList gone = new IntList();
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
                    keys.mayBeEmpty(runs.slotOf(entry));
                }
                gone.add(entry);
            }
        });
        deletes.flush();
        puts.flush();
        // From the highest down, so that none of those still to go is moved.
        while (gone.size() > 0) {
            entries.remove(gone.removeLast());
        }
    }

    private void endRow(int entry, BlockWriter block) {
        keys.encode(runs.slotOf(entry), block.keys);
        entries.writeSubKey(entry, block.subKeys);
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

    private int put(int slot, Object subKey, Object value) {
        int entry = reserve(slot, subKey);
        cells.set(entry, value);
        written(slot, entry);
        return entry;
    }

    @Override
    public int rows(int slot) {
        return sizeBySlot[slot];
    }

    @Override
    public void export(int slot, Parcel out, Runnable endRow) {
        entriesOf(slot).forEach(entry -> {
            entries.writeSubKey(entry, out.subKeys);
            cells.encode(entry, out.values);
            endRow.run();
        });
    }

    @Override
    public void drop(int slot) {
        entries.removeAll(slot);
        sizeBySlot[slot] = 0;
    }

    @Override
    public void adopt(int slot, @Nullable Object subKey, Object value) {
        marks.adopted(put(slot, requireNonNull(subKey), value));
    }

    @Override
    public int ids() {
        return entries.size();
    }

    @Override
    public int idCapacity() {
        return runs.capacity();
    }

    @Override
    public long arrayBytes() {
        return entries.arrayBytes() + (long) keys.size() * BYTES_PER_SLOT;
    }

    @Override
    public long objectBytes(int id) {
        return entries.objectBytes(id);
    }
}
