package dev.weir.engine.state;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.store.Block;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The keys that one worker holds for one step, each with its slot. */
final class KeySlots implements Weighable {
    /** Hears what {@link Spill} must know to keep the disk in step. */
    interface Observer {
        void added(int slot);

        /** A commit has recorded a change to one of its rows. */
        void changed(int slot);

        /** It holds nothing any more. */
        void freeing(int slot);
    }

    private final KeyFormat format;
    private final Interner interner;

    /** Slots that were added, or lost a row, since the last commit: those that it might free. */
    private final Flags mayBeEmpty = new Flags();

    private final Cards withDoubts = new Cards();
    private final Newcomers newcomers = new Newcomers();

    private int[] missedRows = new int[0];
    private @Nullable Observer observer;

    KeySlots(KeyFormat format) {
        this.format = format;
        this.interner = new Interner(format);
    }

    void observe(Observer newObserver) {
        observer = newObserver;
        newcomers.clear();
    }

    KeyFormat format() {
        return format;
    }

    int capacity() {
        return interner.capacity();
    }

    int size() {
        return interner.size();
    }

    /** Finds the slots of some of the keys, and adds those that have none. */
    void resolve(Keys keys, int from, int to, int[] slots) {
        interner.guess(keys.codes, keys.objects, from, to, slots);
        if (missedRows.length <= to - from) {
            missedRows = new int[to - from + 1];
        }
        // Listing the misses without a branch costs less than mispredicting which rows they are.
        int misses = 0;
        for (int row = from; row < to; row++) {
            missedRows[misses] = row;
            misses += slots[row] >>> 31;
        }
        for (int miss = 0; miss < misses; miss++) {
            int row = missedRows[miss];
            slots[row] = slotOf(keys.codes[row], format.isNumeric() ? null : keys.objects[row]);
        }
    }

    /** Negative if the key has no slot. */
    int find(Object key) {
        return interner.find(format.codeOf(key), key);
    }

    int slotOf(Object key) {
        return slotOf(format.codeOf(key), key);
    }

    private int slotOf(long code, @Nullable Object key) {
        int slot = interner.find(code, key);
        if (slot == IdTable.ABSENT) {
            slot = interner.add(code, key);
            mayBeEmpty(slot);
            if (observer != null) {
                observer.added(slot);
            } else {
                newcomers.add(slot);
            }
        }
        return slot;
    }

    /** See {@link Prefetching}. */
    long touch(int[] slots, int from, int to) {
        return interner.touch(slots, from, to);
    }

    Object key(int slot) {
        return format.isNumeric()
                ? format.box(interner.code(slot))
                : format.freezer().expose(interner.object(slot));
    }

    int group(int slot) {
        return KeyGroups.of(format.isNumeric() ? interner.code(slot) : format.codeOf(interner.object(slot)));
    }

    /** Writes the key of a row that a commit records. */
    void encode(int slot, ByteWriter out) {
        write(slot, out);
        if (observer != null) {
            observer.changed(slot);
        }
    }

    /** The same for several keys of a numeric format. */
    void encodeNumbers(int[] slots, int count, ByteWriter out) {
        interner.writeCodes(slots, count, out);
        for (int index = 0; observer != null && index < count; index++) {
            observer.changed(slots[index]);
        }
    }

    Object decode(byte[] encoded) {
        return format.codec().read(new ByteReader(encoded));
    }

    void write(int slot, ByteWriter out) {
        if (format.isNumeric()) {
            out.writeSignedVarLong(interner.code(slot));
        } else {
            format.codec().write(interner.object(slot), out);
        }
    }

    void mayBeEmpty(int slot) {
        withDoubts.cover(slot);
        withDoubts.mark(slot);
        mayBeEmpty.set(slot);
    }

    /** Records that these slots lost all their rows of a table, ahead of any rows that they have gained since. */
    void commitCleared(BitSet slots, String table, CommitScope scope, Consumer<Block> blocks) {
        if (scope == CommitScope.CHANGES) {
            BlockWriter deletes = new BlockWriter(table, Block.Op.DELETE_KEY, blocks);
            slots.stream().forEach(slot -> {
                encode(slot, deletes.keys);
                deletes.endRow();
            });
            deletes.flush();
        }
        slots.stream().forEach(this::mayBeEmpty);
        slots.clear();
    }

    /** Frees the slots that hold nothing. Their deletions must have been encoded. */
    void freeEmpty(IntPredicate holds) {
        newcomers.clear();
        withDoubts.drain(first -> mayBeEmpty.drain(first, first + Cards.IDS, slot -> {
            if (!holds.test(slot)) {
                if (observer != null) {
                    observer.freeing(slot);
                }
                interner.remove(slot);
            }
        }));
    }

    /** Now and then frees the {@link Newcomers} that hold nothing. */
    void freePassing(IntPredicate holds) {
        if (newcomers.isSweepDue()) {
            newcomers.sweep(holds, slot -> {
                mayBeEmpty.clear(slot);
                interner.remove(slot);
            });
        }
    }

    /** Frees a slot whose rows were dropped since {@link #freeEmpty}. */
    void remove(int slot) {
        interner.remove(slot);
    }

    @Override
    public int ids() {
        return size();
    }

    @Override
    public int idCapacity() {
        return capacity();
    }

    @Override
    public long arrayBytes() {
        return interner.arrayBytes();
    }

    @Override
    public long objectBytes(int id) {
        return interner.objectBytes(id);
    }
}
