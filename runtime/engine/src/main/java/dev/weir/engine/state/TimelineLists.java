package dev.weir.engine.state;

import static dev.weir.core.operator.Timeline.NONE;

import java.util.Arrays;

/**
 * One linked list of entries per slot, sorted by (time, sequence), all in two flat arrays.
 *
 * <p>Most lists are short or are used only near their ends, where a few steps find any place. One that needs a longer
 * search gets a tree as an index, and keeps it until it is short again.
 */
final class TimelineLists {
    private static final int MAX_STEPS = 12;

    /** A slot has six ints: its first entry, its last, that one's time in halves, its size, and 1 if it has a tree. */
    private static final int HEAD = 6;

    private static final int FIRST = 0;
    private static final int LAST = 1;
    private static final int LAST_TIME = 2;
    private static final int SIZE = 4;
    private static final int INDEXED = 5;

    /** An entry has seven ints: its two neighbours, its time and sequence in halves, and its slot. */
    private static final int NODE = 7;

    private static final int PREVIOUS = 0;
    private static final int NEXT = 1;
    private static final int TIME = 2;
    private static final int SEQUENCE = 4;
    private static final int SLOT = 6;

    private final TimelineTrees trees = new TimelineTrees();
    private int[] heads = new int[0];
    private int[] nodes = new int[0];

    void growSlots(int capacity) {
        int before = heads.length / HEAD;
        heads = Arrays.copyOf(heads, Math.multiplyExact(capacity, HEAD));
        for (int slot = before; slot < capacity; slot++) {
            reset(slot);
        }
    }

    void growEntries(int capacity) {
        nodes = Arrays.copyOf(nodes, Math.multiplyExact(capacity, NODE));
    }

    /** Empties a slot. Its entries keep their links until they are inserted again. */
    void reset(int slot) {
        heads[slot * HEAD + FIRST] = NONE;
        heads[slot * HEAD + LAST] = NONE;
        heads[slot * HEAD + SIZE] = 0;
        heads[slot * HEAD + INDEXED] = 0;
    }

    int size(int slot) {
        return heads[slot * HEAD + SIZE];
    }

    int first(int slot) {
        return heads[slot * HEAD + FIRST];
    }

    int last(int slot) {
        return heads[slot * HEAD + LAST];
    }

    /** Answers from the head, so that the entry need not be fetched. */
    int lastAt(int slot, long time) {
        return longAt(heads, slot * HEAD + LAST_TIME) == time ? last(slot) : NONE;
    }

    int next(int entry) {
        return nodes[entry * NODE + NEXT];
    }

    int previous(int entry) {
        return nodes[entry * NODE + PREVIOUS];
    }

    long time(int entry) {
        return longAt(nodes, entry * NODE + TIME);
    }

    long sequence(int entry) {
        return longAt(nodes, entry * NODE + SEQUENCE);
    }

    int slotOf(int entry) {
        return nodes[entry * NODE + SLOT];
    }

    int ceiling(int slot, long time, long sequence) {
        int last = last(slot);
        if (last == NONE || isBefore(last, time, sequence)) {
            return NONE;
        }
        if (time(last) == time && sequence(last) == sequence) {
            return last;
        }
        return isBefore(first(slot), time, sequence) ? search(slot, time, sequence) : first(slot);
    }

    /** The ceiling of a place that lies between the list's ends. */
    private int search(int slot, long time, long sequence) {
        if (!isIndexed(slot)) {
            int found = walk(slot, time, sequence);
            if (found != NONE) {
                return found;
            }
            index(slot);
        }
        int found = NONE;
        for (int entry = trees.root(slot); entry != NONE; ) {
            boolean before = isBefore(entry, time, sequence);
            found = before ? found : entry;
            entry = trees.child(entry, before ? TimelineTrees.RIGHT : TimelineTrees.LEFT);
        }
        return found;
    }

    /** Searches from the end that is nearer in time, and gives up after a few steps. */
    private int walk(int slot, long time, long sequence) {
        boolean forward = Long.compareUnsigned(time - time(first(slot)), time(last(slot)) - time) < 0;
        int entry = forward ? first(slot) : last(slot);
        for (int step = 0; step < MAX_STEPS; step++) {
            int beyond = forward ? next(entry) : previous(entry);
            if (isBefore(beyond, time, sequence) != forward) {
                return forward ? beyond : entry;
            }
            entry = beyond;
        }
        return NONE;
    }

    private void index(int slot) {
        heads[slot * HEAD + INDEXED] = 1;
        for (int entry = first(slot); entry != NONE; entry = next(entry)) {
            trees.insert(slot, entry, previous(entry), NONE);
        }
    }

    /** @param successor the entry's {@link #ceiling}, which is not at the same place */
    void insert(int slot, int entry, long time, long sequence, int successor) {
        int predecessor = successor == NONE ? last(slot) : previous(successor);
        setLong(nodes, entry * NODE + TIME, time);
        setLong(nodes, entry * NODE + SEQUENCE, sequence);
        nodes[entry * NODE + SLOT] = slot;
        link(slot, predecessor, entry);
        link(slot, entry, successor);
        heads[slot * HEAD + SIZE]++;
        if (isIndexed(slot)) {
            trees.insert(slot, entry, predecessor, successor);
        }
    }

    void remove(int entry) {
        int slot = slotOf(entry);
        link(slot, previous(entry), next(entry));
        heads[slot * HEAD + SIZE]--;
        if (isIndexed(slot)) {
            trees.remove(slot, entry);
            heads[slot * HEAD + INDEXED] = size(slot) > MAX_STEPS / 2 ? 1 : 0;
        }
    }

    /** Fills {@code entries} with the first or the last entry of each slot; any entry stands in where there is none. */
    void listEnds(boolean firsts, int[] slots, int from, int to, int[] entries) {
        int end = firsts ? FIRST : LAST;
        for (int row = from; row < to; row++) {
            entries[row - from] = atLeastZero(heads[slots[row] * HEAD + end]);
        }
    }

    /** Moves each of these entries on to its successor, or to a stand-in. */
    void listSuccessors(int[] entries, int count) {
        for (int row = 0; row < count; row++) {
            entries[row] = atLeastZero(next(entries[row]));
        }
    }

    /** Reads both ends of each entry, which may lie in two cache lines; see {@link Prefetching}. */
    long touch(int[] entries, int count) {
        int sum = 0;
        for (int row = 0; row < count; row++) {
            sum += previous(entries[row]) ^ slotOf(entries[row]);
        }
        return sum;
    }

    /** Unlike {@link Math#max}, never compiled to a branch. */
    private static int atLeastZero(int entry) {
        return entry & ~(entry >> 31);
    }

    private void link(int slot, int earlier, int later) {
        if (earlier == NONE) {
            heads[slot * HEAD + FIRST] = later;
        } else {
            nodes[earlier * NODE + NEXT] = later;
        }
        if (later == NONE) {
            heads[slot * HEAD + LAST] = earlier;
            setLong(heads, slot * HEAD + LAST_TIME, earlier == NONE ? 0 : time(earlier));
        } else {
            nodes[later * NODE + PREVIOUS] = earlier;
        }
    }

    private boolean isIndexed(int slot) {
        return heads[slot * HEAD + INDEXED] != 0;
    }

    private boolean isBefore(int entry, long time, long sequence) {
        return time(entry) != time ? time(entry) < time : sequence(entry) < sequence;
    }

    private static long longAt(int[] ints, int index) {
        return (ints[index] & 0xFFFFFFFFL) | ((long) ints[index + 1] << 32);
    }

    private static void setLong(int[] ints, int index, long value) {
        ints[index] = (int) value;
        ints[index + 1] = (int) (value >>> 32);
    }
}
