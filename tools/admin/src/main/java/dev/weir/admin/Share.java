package dev.weir.admin;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** One of several parts into which keys are divided, so that a set of them can be held a part at a time. */
record Share(int index, int count) {
    /** What a key takes in a hash map, besides its bytes. */
    private static final int BYTES_PER_KEY = 160;

    static List<Share> within(long budgetBytes, long keys, long keyBytes) {
        int count = Math.toIntExact((keys * BYTES_PER_KEY + keyBytes) / budgetBytes + 1);
        return IntStream.range(0, count)
                .mapToObj(index -> new Share(index, count))
                .toList();
    }

    boolean holds(ByteBuffer identity) {
        CRC32C hash = new CRC32C();
        hash.update(identity.duplicate());
        return ((hash.getValue() * count) >>> 32) == index;
    }
}
