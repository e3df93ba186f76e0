package dev.weir.engine.state;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** The hashes that so many keys share that it cannot be chance. Further keys are filed under a digest of their bytes. */
final class Crowds {
    private static final int SIZE = 16;

    private final KeyFormat format;
    private final IdTable table;
    private final Set<Long> codes = new HashSet<>();

    Crowds(KeyFormat format, IdTable table) {
        this.format = format;
        this.table = table;
    }

    boolean contains(long code) {
        return !codes.isEmpty() && codes.contains(code);
    }

    /** Whether the table must take no further key under this code. */
    boolean isFull(long code) {
        if (!contains(code) && table.occurrences(code) >= SIZE) {
            codes.add(code);
        }
        return contains(code);
    }

    /** A code that is not negative. */
    long digestOf(Object key) {
        return UUID.nameUUIDFromBytes(format.equality().canonical(key)).getLeastSignificantBits() & Long.MAX_VALUE;
    }
}
