package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteWriter;
import dev.weir.engine.memory.Weights;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives each distinct key a dense id, and reuses the ids of removed keys. A key is a code and, unless the code says it
 * all, an object. A negative code says it all too; any other is the object's hash.
 */
final class Interner {

    /** A code, a cell of the table at its usual load, and the slack of growing arrays. */
    private static final int BYTES_PER_ID = 32;

    private final IdTable table = new IdTable();
    private final KeyFormat format;
    private final boolean hasObjects;
    private final IntList freeIds = new IntList();
    private final Crowds crowds;
    private final Weights weights = new Weights();
    private long[] codes = new long[0];
    private @Nullable Object[] objects = new Object[0];
    private int idLimit;
    private int[] doubtfulRows = new int[0];

    @SuppressWarnings("unused") // keeps the JIT from dropping the reads that prefetch
    private int touched;

    Interner(KeyFormat format) {
        this.format = format;
        this.hasObjects = !format.isNumeric();
        this.crowds = new Crowds(format, table);
    }

    /** The length of arrays that can be indexed by any id. */
    int capacity() {
        return codes.length;
    }

    int size() {
        return idLimit - freeIds.size();
    }

    long arrayBytes() {
        return (long) size() * (BYTES_PER_ID + (hasObjects ? Integer.BYTES : 0));
    }

    long objectBytes(int id) {
        return hasObjects ? weights.of(objects[id]) : 0;
    }

    long code(int id) {
        return codes[id];
    }

    void writeCodes(int[] ids, int count, ByteWriter out) {
        out.writeSignedVarLongs(codes, ids, count);
    }

    Object object(int id) {
        return requireNonNull(objects[id]);
    }

    /** See {@link Prefetching}. */
    long touch(int[] ids, int from, int to) {
        return hasObjects ? Prefetching.touch(objects, 1, ids, from, to) : Prefetching.touch(codes, 1, ids, from, to);
    }

    /** Finds most of a batch's ids at once, and leaves {@link IdTable#ABSENT} where {@link #find} has to be asked. */
    void guess(long[] keyCodes, @Nullable Object[] keys, int from, int to, int[] ids) {
        table.guess(keyCodes, from, to, ids);
        if (hasObjects) {
            // Those that are not at home too, since comparing objects one at a time is what costs.
            for (int row = from; row < to; row++) {
                if (ids[row] == IdTable.ABSENT) {
                    ids[row] = table.idAt(table.first(keyCodes[row]));
                }
            }
            verify(keyCodes, keys, from, to, ids);
        }
    }

    @SuppressWarnings("ReferenceEquality") // the same object needs no comparing
    private void verify(long[] keyCodes, @Nullable Object[] keys, int from, int to, int[] ids) {
        if (doubtfulRows.length <= to - from) {
            doubtfulRows = new int[to - from + 1];
        }
        int doubts = 0;
        for (int row = from; row < to; row++) {
            doubtfulRows[doubts] = row;
            doubts += (int) (~(keyCodes[row] | ids[row]) >>> 63);
        }
        // Comparing has branches that keep cache misses from overlapping, so both sides are fetched first.
        for (int doubt = 0; doubt < doubts; doubt++) {
            int row = doubtfulRows[doubt];
            Object stored = objects[ids[row]];
            touched += stored == keys[row] ? 0 : Prefetching.touch(stored) + Prefetching.touch(keys[row]);
        }
        for (int doubt = 0; doubt < doubts; doubt++) {
            int row = doubtfulRows[doubt];
            if (!matches(ids[row], keys[row])) {
                ids[row] = IdTable.ABSENT;
            }
        }
    }

    int find(long code, @Nullable Object key) {
        int id = search(code, key);
        return id == IdTable.ABSENT && crowds.contains(code) ? search(crowds.digestOf(requireNonNull(key)), key) : id;
    }

    /** Adds a key that {@link #find} did not find. */
    int add(long code, @Nullable Object key) {
        Object frozen = hasObjects && key != null ? format.freezer().freeze(key) : null;
        if (frozen != null && code >= 0 && crowds.isFull(code)) {
            code = crowds.digestOf(frozen);
        }

        int id = freeIds.size() > 0 ? freeIds.removeLast() : newId();
        table.add(code, id);
        codes[id] = code;
        if (hasObjects) {
            objects[id] = frozen;
        }
        return id;
    }

    void remove(int id) {
        table.remove(codes[id], id);
        if (hasObjects) {
            objects[id] = null;
        }
        freeIds.add(id);
    }

    private int newId() {
        if (idLimit == codes.length) {
            codes = Arrays.copyOf(codes, Growth.capacityFor(idLimit));
            if (hasObjects) {
                objects = Arrays.copyOf(objects, codes.length);
            }
        }
        return idLimit++;
    }

    private int search(long code, @Nullable Object key) {
        for (int cell = table.first(code); ; cell = table.next(code, cell)) {
            int id = table.idAt(cell);
            if (id == IdTable.ABSENT || !hasObjects || code < 0 || matches(id, key)) {
                return id;
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean matches(int id, @Nullable Object key) {
        return objects[id] == key || format.equality().equal(object(id), requireNonNull(key));
    }
}
