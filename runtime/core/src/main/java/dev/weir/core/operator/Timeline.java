package dev.weir.core.operator;

/**
 * The current key's values, sorted by a time and then by a sequence number. An entry is named by an int, which is valid
 * until that entry is removed or the call ends. Work at either end takes constant time, and elsewhere logarithmic.
 */
public interface Timeline<V> {
    /** No entry. */
    int NONE = -1;

    /** What the sub-key is, as stored. */
    enum Layout {
        /** One value per position in a list; the sequence is always 0. */
        POSITIONS,

        /** One value per time; the sequence is always 0. */
        TIMES,

        /** Any number of values per time. */
        MOMENTS
    }

    /** The sub-key of {@link Layout#MOMENTS}. */
    record Moment(long time, long sequence) {}

    /** The entries that a typical event needs. */
    enum Reach {
        NOTHING,
        /** The last entry's value, as found by {@link #lastAt}. */
        LAST_VALUE,
        LAST,
        BOTH_ENDS
    }

    int size();

    int first();

    int last();

    int next(int entry);

    int previous(int entry);

    /** The first entry at or after this place. */
    int ceiling(long time, long sequence);

    long time(int entry);

    long sequence(int entry);

    V get(int entry);

    void set(int entry, V value);

    /** Adds or replaces the entry at this place, and returns it. */
    int put(long time, long sequence, V value);

    void remove(int entry);

    void clear();

    default boolean isEmpty() {
        return size() == 0;
    }

    /** The last entry if it has this time, and else {@link #NONE}. */
    default int lastAt(long time) {
        int last = last();
        return last != NONE && time(last) == time ? last : NONE;
    }

    default int find(long time, long sequence) {
        int entry = ceiling(time, sequence);
        return entry != NONE && time(entry) == time && sequence(entry) == sequence ? entry : NONE;
    }

    /** The last entry whose time is at most {@code time}. */
    default int floor(long time) {
        int after = time == Long.MAX_VALUE ? NONE : ceiling(time + 1, 0);
        return after == NONE ? last() : previous(after);
    }

    /** Adds a value after all others of its time, and returns its entry. */
    default int add(long time, V value) {
        int before = floor(time);
        return put(time, before != NONE && time(before) == time ? sequence(before) + 1 : 0, value);
    }
}
