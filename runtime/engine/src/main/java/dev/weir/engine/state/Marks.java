package dev.weir.engine.state;

import java.util.Arrays;
import java.util.stream.IntStream;

/** For each row of a table: whether it has a value, whether that changed since the last commit, and whether the log has one. */
final class Marks {
    private static final long PRESENT = 1;
    private static final long CHANGED = 2;
    private static final long ALL_PRESENT = 0x5555555555555555L;

    /** Two bits a row, side by side, so that a write sets both at once. */
    private long[] words = new long[0];

    /** The present bits as they were at the last commit. */
    private long[] logged = new long[0];

    private long loggedRows;

    /** Where rows may have changed. */
    private final Cards cards = new Cards();

    private int[] putIds = new int[0];

    /** Receives the rows that a commit must record. */
    interface Changes {
        void put(int id);

        /** Takes the first {@code count} of these, which are at most {@link Cards#IDS}. */
        default void putAll(int[] ids, int count) {
            for (int index = 0; index < count; index++) {
                put(ids[index]);
            }
        }

        /**
         * Is called while {@link Marks#isLogged} still answers for the last commit.
         *
         * @param mustRecord false if the log never heard of the row, or this commit is not one of changes
         */
        void removed(int id, boolean mustRecord);
    }

    void grow(int capacity) {
        words = Arrays.copyOf(words, (capacity >>> 5) + 1);
        logged = Arrays.copyOf(logged, words.length);
        cards.cover(capacity);
        putIds = new int[Math.min(capacity, Cards.IDS)];
    }

    boolean isPresent(int id) {
        return (words[id >>> 5] >>> (id << 1) & PRESENT) != 0;
    }

    /** See {@link Prefetching}. */
    long touch(int[] ids, int from, int to) {
        long sum = 0;
        for (int row = from; row < to; row++) {
            sum += words[ids[row] >>> 5];
        }
        return sum;
    }

    /** The present rows in a range. A stretch without any costs little. */
    IntStream presentIn(int from, int to) {
        IntStream.Builder ids = IntStream.builder();
        for (int index = from >>> 5; index << 5 < to; index++) {
            for (long bits = words[index] & ALL_PRESENT; bits != 0; bits &= bits - 1) {
                int id = lowestId(index, bits);
                if (id >= from && id < to) {
                    ids.add(id);
                }
            }
        }
        return ids.build();
    }

    boolean isChanged(int id) {
        return ((words[id >>> 5] >>> (id << 1)) & CHANGED) != 0;
    }

    boolean isLogged(int id) {
        return ((logged[id >>> 5] >>> (id << 1)) & PRESENT) != 0;
    }

    void written(int id) {
        cards.mark(id);
        words[id >>> 5] |= (PRESENT | CHANGED) << (id << 1);
    }

    void removed(int id) {
        cards.mark(id);
        words[id >>> 5] = (words[id >>> 5] & ~(PRESENT << (id << 1))) | (CHANGED << (id << 1));
    }

    /** Notes a removal that the log learns of by other means. */
    void forget(int id) {
        loggedRows -= logged[id >>> 5] >>> (id << 1) & PRESENT;
        logged[id >>> 5] &= ~(PRESENT << (id << 1));
        words[id >>> 5] &= ~((PRESENT | CHANGED) << (id << 1));
    }

    /** Gives a row another id, which is not in use. */
    void move(int from, int to) {
        if (isChanged(from)) {
            cards.mark(to);
        }
        move(words, from, to);
        move(logged, from, to);
    }

    private static void move(long[] bits, int from, int to) {
        long pair = bits[from >>> 5] >>> (from << 1) & (PRESENT | CHANGED);
        bits[from >>> 5] ^= pair << (from << 1);
        bits[to >>> 5] |= pair << (to << 1);
    }

    /** Notes a row that the log has already. */
    void adopted(int id) {
        loggedRows++;
        logged[id >>> 5] |= PRESENT << (id << 1);
        words[id >>> 5] = (words[id >>> 5] & ~(CHANGED << (id << 1))) | (PRESENT << (id << 1));
    }

    /** The number of rows at the last commit. */
    long loggedRows() {
        return loggedRows;
    }

    /** Reports the rows that {@code scope} asks for, and counts all changes as committed. */
    void commit(CommitScope scope, Changes changes) {
        if (scope == CommitScope.EVERYTHING) {
            markCardsInUse();
        }
        // Masks, where branches would have the JIT throw its code away at the first image, in the middle of the pause.
        long listed = scope == CommitScope.NOTHING ? 0 : ALL_PRESENT;
        long anyway = scope == CommitScope.EVERYTHING ? ALL_PRESENT : 0;
        long deleted = scope == CommitScope.CHANGES ? ALL_PRESENT : 0;
        cards.drain(firstId -> {
            int from = firstId >>> 5;
            int to = Math.min(words.length, from + (Cards.IDS >>> 5));
            changes.putAll(putIds, listPuts(from, to, anyway, listed));
            settle(from, to, deleted, changes);
        });
    }

    private void markCardsInUse() {
        for (int index = 0; index < words.length; index++) {
            if (words[index] != 0) {
                cards.mark(index << 5);
            }
        }
    }

    /** Of the present rows among {@code listed}, notes those that have changed or are among {@code anyway}, and counts them. */
    private int listPuts(int from, int to, long anyway, long listed) {
        int[] ids = putIds;
        int count = 0;
        for (int index = from; index < to; index++) {
            long word = words[index];
            for (long puts = word & (word >>> 1 | anyway) & listed; puts != 0; puts &= puts - 1) {
                ids[count++] = lowestId(index, puts);
            }
        }
        return count;
    }

    private void settle(int from, int to, long deleted, Changes changes) {
        for (int index = from; index < to; index++) {
            long present = words[index] & ALL_PRESENT;
            long changed = words[index] >>> 1 & ALL_PRESENT;
            long deletes = logged[index] & deleted;
            for (long gone = changed & ~present; gone != 0; gone &= gone - 1) {
                changes.removed(lowestId(index, gone), (deletes & gone & -gone) != 0);
            }
            loggedRows += Long.bitCount(present) - Long.bitCount(logged[index]);
            logged[index] = present;
            words[index] = present;
        }
    }

    private static int lowestId(int index, long bits) {
        return index << 5 | Long.numberOfTrailingZeros(bits) >>> 1;
    }
}
