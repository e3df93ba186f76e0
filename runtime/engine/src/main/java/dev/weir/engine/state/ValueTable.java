package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.store.Block;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A value per key. */
final class ValueTable<T> implements StateTable {
    final Cells<T> cells;
    final Marks marks = new Marks();

    private final String name;
    private final KeySlots keys;

    @SuppressWarnings("unused") // keeps the JIT from dropping the reads that prefetch
    private long touched;

    ValueTable(String name, KeySlots keys, Cells<T> cells) {
        this.name = name;
        this.keys = keys;
        this.cells = cells;
    }

    void clear(int slot) {
        if (marks.isPresent(slot)) {
            marks.removed(slot);
        }
        cells.clear(slot);
    }

    @Override
    public void grow(int capacity) {
        cells.grow(capacity);
        marks.grow(capacity);
    }

    @Override
    public boolean holds(int slot) {
        return marks.isPresent(slot);
    }

    @Override
    public long touch(int[] slots, int from, int to) {
        return cells.touch(slots, from, to) + marks.touch(slots, from, to);
    }

    @Override
    public void commit(CommitScope scope, Consumer<Block> blocks) {
        BlockWriter puts = new BlockWriter(name, Block.Op.PUT, blocks);
        BlockWriter deletes = new BlockWriter(name, Block.Op.DELETE, blocks);
        marks.commit(scope, new Marks.Changes() {
            @Override
            public void put(int slot) {
                keys.encode(slot, puts.keys);
                cells.encode(slot, puts.values);
                puts.endRow();
            }

            @Override
            public void putAll(int[] slots, int count) {
                // A commit holds up its worker, and for counts and sums a column at a time is several times as quick.
                if (keys.format().isNumeric() && (Cells<?>) cells instanceof LongCells longs) {
                    keys.encodeNumbers(slots, count, puts.keys);
                    longs.encode(slots, count, puts.values);
                    puts.endRows(count);
                } else {
                    touched += keys.touch(slots, 0, count) + cells.touch(slots, 0, count);
                    Marks.Changes.super.putAll(slots, count);
                }
            }

            @Override
            public void removed(int slot, boolean mustRecord) {
                if (mustRecord) {
                    keys.encode(slot, deletes.keys);
                    deletes.endRow();
                }
                // A newcomer's slot may have been freed since.
                if (marks.isLogged(slot)) {
                    keys.mayBeEmpty(slot);
                }
            }
        });
        deletes.flush();
        puts.flush();
    }

    @Override
    public long rows() {
        return marks.loggedRows();
    }

    @Override
    @SuppressWarnings("unchecked")
    public void restore(int slot, Block.Op op, @Nullable Object subKey, @Nullable Object value) {
        if (op == Block.Op.PUT) {
            cells.set(slot, (T) requireNonNull(value));
            marks.written(slot);
        } else {
            clear(slot);
        }
    }

    @Override
    public int rows(int slot) {
        return holds(slot) ? 1 : 0;
    }

    @Override
    public void export(int slot, Parcel out, Runnable endRow) {
        if (holds(slot)) {
            cells.encode(slot, out.values);
            endRow.run();
        }
    }

    @Override
    public void drop(int slot) {
        cells.clear(slot);
        marks.forget(slot);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void adopt(int slot, @Nullable Object subKey, Object value) {
        cells.set(slot, (T) value);
        marks.adopted(slot);
    }

    @Override
    public int ids() {
        return keys.size();
    }

    @Override
    public int idCapacity() {
        return keys.capacity();
    }

    @Override
    public long arrayBytes() {
        return (long) ids() * cells.width();
    }

    @Override
    public long objectBytes(int id) {
        return holds(id) ? cells.objectBytes(id) : 0;
    }
}
