package dev.weir.engine.state;

import java.util.BitSet;

/**
 * Hands out ids in rising order, round after round, so that entries that are made together lie together in memory.
 * They tend to be read and removed together too. A round starts over only if a quarter of the ids are free, which keeps
 * the search short.
 */
final class EntryIds {
    private final BitSet used = new BitSet();
    private int usedCount;
    private int limit;
    private int cursor;

    /** An id that is not in use. It stays the answer until it is taken or another is freed. */
    int spare() {
        cursor = used.nextClearBit(cursor);
        if (cursor >= limit && limit - usedCount > limit / 4) {
            cursor = used.nextClearBit(0);
        }
        return cursor;
    }

    /** Takes the id that {@link #spare} has just given. */
    int take() {
        used.set(cursor);
        usedCount++;
        limit = Math.max(limit, cursor + 1);
        return cursor++;
    }

    void free(int id) {
        used.clear(id);
        usedCount--;
    }

    int size() {
        return usedCount;
    }
}
