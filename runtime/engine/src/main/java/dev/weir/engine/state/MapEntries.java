package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteWriter;
import dev.weir.engine.memory.Weights;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a map per key, each key's in a {@linkplain Runs run}. A short run is searched from its start, and can be
 * fetched whole before the function says which entry it wants. Longer ones share an index.
 *
 * <p>A sub-key is a code and, unless it is a number, a frozen object; see {@link KeyFormat}. Adding or removing an entry
 * may change the ids of all.
 */
final class MapEntries implements Runs.Contents {
    static final int NONE = -1;

    private static final int INDEX_ABOVE = 32;
    private static final int INDEX_DOWN_TO = 8;
    private static final int CODES_PER_CACHE_LINE = 8;

    /** A cell of the index at its usual load. */
    private static final int INDEX_BYTES = 20;

    final Runs runs = new Runs(this);
    private final KeyFormat format;
    private final Cells<Object> cells;
    private final Marks marks;

    /** Leads to places within runs, which stay when a run moves. */
    private final IdTable index = new IdTable();

    private final Flags indexedSlots = new Flags();
    private final Crowds crowds;
    private final Weights weights = new Weights();
    private long[] codes = new long[0];
    private @Nullable Object[] objects = new Object[0];
    private int[] fetched = new int[0];
    private int size;

    MapEntries(KeyFormat format, Cells<Object> cells, Marks marks) {
        this.format = format;
        this.cells = cells;
        this.marks = marks;
        this.crowds = new Crowds(format, index);
        cells.grow(1);
    }

    /** A cell that no entry has. */
    int spareCell() {
        return codes.length;
    }

    int size() {
        return size;
    }

    Object subKeyOf(int entry) {
        return format.isNumeric() ? format.box(codes[entry]) : requireNonNull(objects[entry]);
    }

    void writeSubKey(int entry, ByteWriter out) {
        if (format.isNumeric()) {
            out.writeSignedVarLong(codes[entry]);
        } else {
            format.codec().write(subKeyOf(entry), out);
        }
    }

    int find(int slot, long code, @Nullable Object subKey) {
        int entry = search(slot, code, subKey);
        return entry == NONE && subKey != null && crowds.contains(indexCode(slot, code))
                ? search(slot, crowds.digestOf(subKey), subKey)
                : entry;
    }

    private int search(int slot, long code, @Nullable Object subKey) {
        if (runs.length(slot) >= INDEX_DOWN_TO && indexedSlots.get(slot)) {
            return lookUp(slot, code, subKey);
        }
        for (int entry = runs.start(slot), end = runs.end(slot); entry < end; entry++) {
            if (matches(entry, code, subKey)) {
                return entry;
            }
        }
        return NONE;
    }

    private int lookUp(int slot, long code, @Nullable Object subKey) {
        long wanted = indexCode(slot, code);
        for (int cell = index.first(wanted); index.idAt(cell) != IdTable.ABSENT; cell = index.next(wanted, cell)) {
            int entry = runs.start(slot) + index.idAt(cell);
            if (entry < runs.end(slot) && matches(entry, code, subKey)) {
                return entry;
            }
        }
        return NONE;
    }

    private boolean matches(int entry, long code, @Nullable Object subKey) {
        return codes[entry] == code
                && (subKey == null || code < 0 || format.equality().equal(requireNonNull(objects[entry]), subKey));
    }

    /** Adds an entry that {@link #find} did not find. */
    int add(int slot, long code, @Nullable Object subKey) {
        boolean isIndexed = indexedSlots.get(slot);
        boolean isCrowded = isIndexed && subKey != null && code >= 0 && crowds.isFull(indexCode(slot, code));
        int entry = runs.append(slot);
        codes[entry] = isCrowded ? crowds.digestOf(requireNonNull(subKey)) : code;
        if (subKey != null) {
            objects[entry] = subKey;
        }
        size++;
        if (isIndexed) {
            addToIndex(slot, entry);
        } else if (runs.length(slot) > INDEX_ABOVE) {
            indexedSlots.set(slot);
            for (int each = runs.start(slot); each <= entry; each++) {
                addToIndex(slot, each);
            }
        }
        return entry;
    }

    /** The last entry of the run takes its place. */
    void remove(int entry) {
        int slot = runs.slotOf(entry);
        if (runs.length(slot) == INDEX_DOWN_TO) {
            dropIndex(slot);
        }
        int last = runs.end(slot) - 1;
        if (indexedSlots.get(slot)) {
            removeFromIndex(slot, last);
            if (entry != last) {
                removeFromIndex(slot, entry);
                index.add(indexCode(slot, codes[last]), entry - runs.start(slot));
            }
        }
        erase(entry);
        if (entry != last) {
            move(last, entry);
        }
        runs.truncate(slot, runs.length(slot) - 1);
    }

    void removeAll(int slot) {
        dropIndex(slot);
        for (int entry = runs.start(slot); entry < runs.end(slot); entry++) {
            erase(entry);
        }
        runs.truncate(slot, 0);
    }

    private void erase(int entry) {
        cells.clear(entry);
        marks.forget(entry);
        if (!format.isNumeric()) {
            objects[entry] = null;
        }
        size--;
    }

    private void dropIndex(int slot) {
        if (indexedSlots.get(slot)) {
            indexedSlots.clear(slot);
            for (int entry = runs.start(slot); entry < runs.end(slot); entry++) {
                removeFromIndex(slot, entry);
            }
        }
    }

    private void addToIndex(int slot, int entry) {
        index.add(indexCode(slot, codes[entry]), entry - runs.start(slot));
    }

    private void removeFromIndex(int slot, int entry) {
        index.remove(indexCode(slot, codes[entry]), entry - runs.start(slot));
    }

    private static long indexCode(int slot, long code) {
        return code + slot * 0xC2B2AE3D27D4EB4FL;
    }

    @Override
    public void grow(int capacity) {
        codes = Arrays.copyOf(codes, capacity);
        objects = Arrays.copyOf(objects, format.isNumeric() ? 0 : capacity);
        cells.grow(capacity + 1);
        marks.grow(capacity);
    }

    @Override
    public void move(int from, int to) {
        codes[to] = codes[from];
        if (!format.isNumeric()) {
            objects[to] = objects[from];
            objects[from] = null;
        }
        cells.copy(cells, from, to);
        cells.clear(from);
        marks.move(from, to);
    }

    /** Fetches the short runs among these; see {@link Prefetching}. */
    long touch(int[] slots, int from, int to) {
        int most = (to - from) * (INDEX_ABOVE / CODES_PER_CACHE_LINE + 1);
        if (fetched.length < most) {
            fetched = new int[most];
        }
        long sum = runs.touch(slots, from, to);
        int count = 0;
        for (int row = from; row < to; row++) {
            int length = runs.length(slots[row]);
            if (length > 0 && length <= INDEX_ABOVE) {
                int last = runs.end(slots[row]) - 1;
                for (int entry = runs.start(slots[row]); entry < last; entry += CODES_PER_CACHE_LINE) {
                    fetched[count++] = entry;
                }
                fetched[count++] = last;
            }
        }
        return sum
                + Prefetching.touch(codes, 1, fetched, 0, count)
                + cells.touch(fetched, 0, count)
                + marks.touch(fetched, 0, count);
    }

    long arrayBytes() {
        int width = Long.BYTES + Integer.BYTES + (format.isNumeric() ? 0 : Integer.BYTES) + cells.width();
        return (long) runs.reserved() * width + (long) index.size() * INDEX_BYTES;
    }

    long objectBytes(int entry) {
        return (format.isNumeric() ? 0 : weights.of(objects[entry])) + cells.objectBytes(entry);
    }
}
