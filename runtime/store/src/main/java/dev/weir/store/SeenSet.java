package dev.weir.store;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * An exact set of byte strings, in one array of longs with linear probing.
 *
 * <p>Each string has a <em>code</em>. That of a string of up to seven bytes spells it out, and is its whole cell. That of
 * a longer one is negative and holds 31 bits of hash; its cell adds where its bytes are kept.
 */
final class SeenSet {
    /** What a member takes at most, besides the bytes of a long one. */
    static final int BYTES_PER_MEMBER = 12;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HASH_BITS = 0xFFFFFFFF00000000L;
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    /** Keys come from outside, so nobody may know which of them collide. */
    private static final long SEED = ThreadLocalRandom.current().nextLong();

    private final ByteWriter longMembers = new ByteWriter(0);
    private long[] cells;
    private int size;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the loads of a prefetch.
    private long prefetched;

    SeenSet(long expected) {
        cells = new long[Math.toIntExact(expected * BYTES_PER_MEMBER / Long.BYTES + 16)];
    }

    static long[] codes(EncodedColumn column, int rows) {
        long[] codes = new long[rows];
        for (int row = 0; row < rows; row++) {
            codes[row] = code(column.bytes, column.start(row), column.length(row));
        }
        return codes;
    }

    /** Which of so many equal shares a string belongs to. It is unrelated to the string's place in a set. */
    static int share(long code, int shares) {
        return (int) (((mix(code ^ ~SEED) >>> 32) * shares) >>> 32);
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Loads the cells of some rows in a loop that is short enough for their cache misses to overlap. */
    void prefetch(long[] codes, int[] rows, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += cells[home(codes[rows[i]])];
        }
        prefetched = sum;
    }

    boolean contains(long code, EncodedColumn column, int row) {
        return cells[find(code, column, row)] != 0;
    }

    /** Says whether the string is new. */
    boolean add(long code, EncodedColumn column, int row) {
        int index = find(code, column, row);
        if (cells[index] != 0) {
            return false;
        }
        cells[index] = code > 0 ? code : code | keep(column, row);
        if (++size > cells.length - cells.length / 4) {
            grow();
        }
        return true;
    }

    private int keep(EncodedColumn column, int row) {
        int start = longMembers.size();
        longMembers.writeVarInt(column.length(row));
        longMembers.writeBytes(column.bytes, column.start(row), column.length(row));
        return start;
    }

    private int find(long code, EncodedColumn column, int row) {
        for (int index = home(code); ; index = after(index)) {
            long cell = cells[index];
            if (cell == 0 || (code > 0 ? cell == code : (cell & HASH_BITS) == code && keeps((int) cell, column, row))) {
                return index;
            }
        }
    }

    private boolean keeps(int start, EncodedColumn column, int row) {
        ByteReader kept = new ByteReader(longMembers.array(), start, longMembers.size() - start);
        int length = kept.readVarInt();
        int from = column.start(row);
        return Arrays.equals(
                longMembers.array(),
                kept.position(),
                kept.position() + length,
                column.bytes,
                from,
                from + column.length(row));
    }

    private void grow() {
        long[] old = cells;
        cells = new long[old.length + old.length / 2];
        for (long cell : old) {
            if (cell != 0) {
                int index = home(cell > 0 ? cell : cell & HASH_BITS);
                while (cells[index] != 0) {
                    index = after(index);
                }
                cells[index] = cell;
            }
        }
    }

    private int home(long code) {
        return (int) (((mix(code ^ SEED) >>> 32) * cells.length) >>> 32);
    }

    private int after(int index) {
        return index + 1 == cells.length ? 0 : index + 1;
    }

    private static long code(byte[] bytes, int start, int length) {
        if (length < Long.BYTES) {
            return shortWord(bytes, start, length) | 1L << (Byte.SIZE * length);
        }
        long hash = SEED + length;
        int last = start + length - Long.BYTES;
        for (int at = start; at < last; at += Long.BYTES) {
            hash = mix(hash ^ (long) LONGS.get(bytes, at));
        }
        return (mix(hash ^ (long) LONGS.get(bytes, last)) & HASH_BITS) | Long.MIN_VALUE;
    }

    private static long shortWord(byte[] bytes, int start, int length) {
        long word = start + Long.BYTES <= bytes.length
                ? (long) LONGS.get(bytes, start)
                : (long) LONGS.get(Arrays.copyOfRange(bytes, start, start + Long.BYTES), 0);
        return word & ((1L << (Byte.SIZE * length)) - 1);
    }

    private static long mix(long bits) {
        long mixed = (bits ^ (bits >>> 32)) * MIXER;
        return (mixed ^ (mixed >>> 29)) * MIXER;
    }
}
