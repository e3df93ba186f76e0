package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.operator.Timeline;
import dev.weir.store.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sorted values per key. A removed entry that the log knows of keeps its id until the commit that records its deletion. */
final class TimelineTable implements StateTable {
    /** About what the order takes for an entry, with the ids that lie idle between rounds, and for a slot. */
    private static final int ENTRY_BYTES = 48;

    private static final int SLOT_BYTES = 24;

    final TimelineLists lists = new TimelineLists();
    final Cells<Object> cells;
    final Marks marks = new Marks();
    Timeline.Reach reachOfEvents = Timeline.Reach.LAST;

    private final String name;
    private final KeySlots keys;
    private final boolean hasSequences;
    private final EntryIds ids = new EntryIds();
    private final BitSet clearedSlots = new BitSet();
    private final int[] upcoming = new int[PREFETCH_ROWS];
    private int entryCapacity;

    TimelineTable(String name, KeySlots keys, Timeline.Layout layout, Cells<Object> cells) {
        this.name = name;
        this.keys = keys;
        this.hasSequences = layout == Timeline.Layout.MOMENTS;
        this.cells = cells;
    }

    /** An entry that is not in use, and stays so until {@link #insert} is called for it. */
    int spareEntry() {
        int entry = ids.spare();
        if (entry == entryCapacity) {
            entryCapacity = Growth.capacityFor(entry);
            lists.growEntries(entryCapacity);
            cells.grow(entryCapacity);
            marks.grow(entryCapacity);
        }
        return entry;
    }

    /** Puts the spare entry, whose value has been set, in a slot's list. */
    void insert(int slot, long time, long sequence, int successor) {
        lists.insert(slot, ids.take(), time, sequence, successor);
    }

    void remove(int entry) {
        lists.remove(entry);
        if (marks.isLogged(entry)) {
            cells.clear(entry);
            marks.removed(entry);
        } else {
            free(entry);
        }
        if (!holds(lists.slotOf(entry))) {
            keys.mayBeEmpty(lists.slotOf(entry));
        }
    }

    void clear(int slot) {
        for (int entry = lists.first(slot); entry != Timeline.NONE; entry = lists.next(entry)) {
            if (marks.isLogged(entry)) {
                clearedSlots.set(slot);
            }
            free(entry);
        }
        lists.reset(slot);
        keys.mayBeEmpty(slot);
    }

    private void free(int entry) {
        cells.clear(entry);
        marks.forget(entry);
        ids.free(entry);
    }

    @Override
    public void grow(int capacity) {
        lists.growSlots(capacity);
    }

    @Override
    public boolean holds(int slot) {
        return lists.size(slot) > 0;
    }

    @Override
    public long touch(int[] slots, int from, int to) {
        return switch (reachOfEvents) {
            case NOTHING -> 0;
            case LAST_VALUE -> touchLastValues(slots, from, to);
            case LAST -> touchEnd(false, slots, from, to);
            case BOTH_ENDS -> touchEnd(false, slots, from, to) + touchEnd(true, slots, from, to);
        };
    }

    /** A timer tends to remove the first entry, and then to look at the next. */
    @Override
    public long touchForTimers(int[] slots, int from, int to) {
        if (entryCapacity == 0) {
            return 0;
        }
        long sum = touchEnd(false, slots, from, to) + touchEnd(true, slots, from, to);
        lists.listSuccessors(upcoming, to - from);
        return sum + lists.touch(upcoming, to - from);
    }

    private long touchLastValues(int[] slots, int from, int to) {
        if (entryCapacity == 0) {
            return 0;
        }
        lists.listEnds(false, slots, from, to, upcoming);
        return cells.touch(upcoming, 0, to - from);
    }

    private long touchEnd(boolean first, int[] slots, int from, int to) {
        if (entryCapacity == 0) {
            return 0;
        }
        lists.listEnds(first, slots, from, to, upcoming);
        return lists.touch(upcoming, to - from) + cells.touch(upcoming, 0, to - from);
    }

    @Override
    public void commit(CommitScope scope, Consumer<Block> blocks) {
        keys.commitCleared(clearedSlots, name, scope, blocks);
        // A place that was emptied and filled again has two entries, and the old one's deletion must come first.
        List<Block> putBlocks = new ArrayList<>();
        BlockWriter puts = new BlockWriter(name, Block.Op.PUT, putBlocks::add);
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
                ids.free(entry);
            }
        });
        deletes.flush();
        puts.flush();
        putBlocks.forEach(blocks);
    }

    private void endRow(int entry, BlockWriter block) {
        keys.encode(lists.slotOf(entry), block.keys);
        encodePlace(entry, block.subKeys);
        block.endRow();
    }

    private void encodePlace(int entry, ByteWriter out) {
        out.writeSignedVarLong(lists.time(entry));
        if (hasSequences) {
            out.writeSignedVarLong(lists.sequence(entry));
        }
    }

    @Override
    public long rows() {
        return marks.loggedRows();
    }

    @Override
    public void restore(int slot, Block.Op op, @Nullable Object subKey, @Nullable Object value) {
        if (subKey == null) {
            clear(slot);
            return;
        }
        Timeline.Moment place = placeOf(subKey);
        int entry = lists.ceiling(slot, place.time(), place.sequence());
        boolean exists = isAt(entry, place.time(), place.sequence());
        if (op == Block.Op.PUT) {
            int target = exists ? entry : spareEntry();
            cells.set(target, requireNonNull(value));
            marks.written(target);
            if (!exists) {
                insert(slot, place.time(), place.sequence(), entry);
            }
        } else if (exists) {
            remove(entry);
        }
    }

    boolean isAt(int entry, long time, long sequence) {
        return entry != Timeline.NONE && lists.time(entry) == time && lists.sequence(entry) == sequence;
    }

    @Override
    public int rows(int slot) {
        return lists.size(slot);
    }

    @Override
    public void export(int slot, Parcel out, Runnable endRow) {
        for (int entry = lists.first(slot); entry != Timeline.NONE; entry = lists.next(entry)) {
            encodePlace(entry, out.subKeys);
            cells.encode(entry, out.values);
            endRow.run();
        }
    }

    @Override
    public void drop(int slot) {
        for (int entry = lists.first(slot); entry != Timeline.NONE; entry = lists.next(entry)) {
            free(entry);
        }
        lists.reset(slot);
    }

    @Override
    public void adopt(int slot, @Nullable Object subKey, Object value) {
        Timeline.Moment place = placeOf(requireNonNull(subKey));
        int entry = spareEntry();
        cells.set(entry, value);
        marks.adopted(entry);
        insert(slot, place.time(), place.sequence(), lists.ceiling(slot, place.time(), place.sequence()));
    }

    @Override
    public int ids() {
        return ids.size();
    }

    @Override
    public int idCapacity() {
        return entryCapacity;
    }

    @Override
    public long arrayBytes() {
        return (long) ids() * (ENTRY_BYTES + cells.width()) + (long) keys.size() * SLOT_BYTES;
    }

    @Override
    public long objectBytes(int id) {
        return cells.objectBytes(id);
    }

    static Timeline.Moment placeOf(Object subKey) {
        return subKey instanceof Timeline.Moment moment ? moment : new Timeline.Moment((Long) subKey, 0);
    }
}
