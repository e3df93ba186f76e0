package dev.weir.engine.state;

import java.util.Arrays;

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

    /** Receives the rows that a commit must record. */
    interface Changes {
        void put(int id);

        /** @param wasLogged false if the log never heard of the row, and need not hear of its removal */
        void removed(int id, boolean wasLogged);
    }

    void grow(int capacity) {
        words = Arrays.copyOf(words, (capacity >>> 5) + 1);
        logged = Arrays.copyOf(logged, words.length);
    }

    boolean isPresent(int id) {
        return (words[id >>> 5] >>> (id << 1) & PRESENT) != 0;
    }

    /** See {@link Cells#touch}. */
    long touch(int[] ids, int from, int to) {
        long sum = 0;
        for (int row = from; row < to; row++) {
            sum += words[ids[row] >>> 5];
        }
        return sum;
    }

    boolean isChanged(int id) {
        return ((words[id >>> 5] >>> (id << 1)) & CHANGED) != 0;
    }

    boolean isLogged(int id) {
        return ((logged[id >>> 5] >>> (id << 1)) & PRESENT) != 0;
    }

    void written(int id) {
        words[id >>> 5] |= (PRESENT | CHANGED) << (id << 1);
    }

    void removed(int id) {
        words[id >>> 5] = (words[id >>> 5] & ~(PRESENT << (id << 1))) | (CHANGED << (id << 1));
    }

    /** Notes a removal that the log learns of by other means. */
    void forget(int id) {
        loggedRows -= logged[id >>> 5] >>> (id << 1) & PRESENT;
        logged[id >>> 5] &= ~(PRESENT << (id << 1));
        words[id >>> 5] &= ~((PRESENT | CHANGED) << (id << 1));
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
        for (int index = 0; index < words.length; index++) {
            long present = words[index] & ALL_PRESENT;
            long changed = words[index] >>> 1 & ALL_PRESENT;
            long puts =
                    scope == CommitScope.EVERYTHING ? present : scope == CommitScope.CHANGES ? present & changed : 0;
            if ((puts | changed) == 0) {
                continue;
            }
            for (; puts != 0; puts &= puts - 1) {
                changes.put(lowestId(index, puts));
            }
            long deletes = scope == CommitScope.CHANGES ? logged[index] : 0;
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
