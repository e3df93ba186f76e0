package dev.weir.engine.state;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.operator.Timeline;
import java.util.Arrays;

/**
 * One sorted tree of entries per slot, all in two flat arrays.
 *
 * <p>Each tree is a treap: a search tree by (time, sequence), and a heap by a hash of the entry's id, which keeps it
 * balanced whatever the order of insertion. Entries know their parent and each slot knows its ends, so adding after the
 * last entry or removing the first needs no search and, on average, under two rotations.
 */
final class TimelineTrees {
    static final int NONE = Timeline.NONE;

    /** A slot has four ints: its root, first entry, last entry and size. */
    private static final int ROOT = 0;

    private static final int FIRST = 1;
    private static final int LAST = 2;
    private static final int SIZE = 3;

    /** An entry has four ints, its two children, parent and slot; and two longs, its time and sequence. */
    private static final int LEFT = 0;

    private static final int RIGHT = 1;
    private static final int PARENT = 2;
    private static final int SLOT = 3;

    private int[] heads = new int[0];
    private int[] links = new int[0];
    private long[] moments = new long[0];

    void growSlots(int capacity) {
        int before = heads.length;
        heads = Arrays.copyOf(heads, Math.multiplyExact(capacity, 4));
        for (int slot = before / 4; slot < capacity; slot++) {
            reset(slot);
        }
    }

    void growEntries(int capacity) {
        links = Arrays.copyOf(links, Math.multiplyExact(capacity, 4));
        moments = Arrays.copyOf(moments, capacity * 2);
    }

    /** Empties a slot. Its entries keep their links until they are inserted again. */
    void reset(int slot) {
        Arrays.fill(heads, slot * 4, slot * 4 + SIZE, NONE);
        heads[slot * 4 + SIZE] = 0;
    }

    int size(int slot) {
        return heads[slot * 4 + SIZE];
    }

    int first(int slot) {
        return heads[slot * 4 + FIRST];
    }

    int last(int slot) {
        return heads[slot * 4 + LAST];
    }

    long time(int entry) {
        return moments[entry * 2];
    }

    long sequence(int entry) {
        return moments[entry * 2 + 1];
    }

    int slotOf(int entry) {
        return link(entry, SLOT);
    }

    int next(int entry) {
        return neighbour(entry, RIGHT);
    }

    int previous(int entry) {
        return neighbour(entry, LEFT);
    }

    int ceiling(int slot, long time, long sequence) {
        int found = last(slot);
        int order = found == NONE ? -1 : compare(found, time, sequence);
        if (order <= 0) {
            return order == 0 ? found : NONE;
        }
        if (compare(first(slot), time, sequence) >= 0) {
            return first(slot);
        }
        for (int entry = heads[slot * 4 + ROOT]; entry != NONE; ) {
            if (compare(entry, time, sequence) >= 0) {
                found = entry;
                entry = link(entry, LEFT);
            } else {
                entry = link(entry, RIGHT);
            }
        }
        return found;
    }

    /** @param successor the entry's {@link #ceiling}, which is not at the same place */
    void insert(int slot, int entry, long time, long sequence, int successor) {
        moments[entry * 2] = time;
        moments[entry * 2 + 1] = sequence;
        links[entry * 4 + LEFT] = NONE;
        links[entry * 4 + RIGHT] = NONE;
        links[entry * 4 + SLOT] = slot;
        if (successor != NONE && link(successor, LEFT) == NONE) {
            attach(slot, successor, LEFT, entry);
        } else {
            attach(slot, successor == NONE ? last(slot) : previous(successor), RIGHT, entry);
        }
        if (successor == first(slot)) {
            heads[slot * 4 + FIRST] = entry;
        }
        if (successor == NONE) {
            heads[slot * 4 + LAST] = entry;
        }
        heads[slot * 4 + SIZE]++;
        while (link(entry, PARENT) != NONE && priority(entry) > priority(link(entry, PARENT))) {
            rotateUp(slot, entry);
        }
    }

    void remove(int entry) {
        int slot = slotOf(entry);
        if (entry == first(slot)) {
            heads[slot * 4 + FIRST] = next(entry);
        }
        if (entry == last(slot)) {
            heads[slot * 4 + LAST] = previous(entry);
        }
        heads[slot * 4 + SIZE]--;
        while (link(entry, LEFT) != NONE && link(entry, RIGHT) != NONE) {
            boolean leftRises = priority(link(entry, LEFT)) > priority(link(entry, RIGHT));
            rotateUp(slot, link(entry, leftRises ? LEFT : RIGHT));
        }
        int onlyChild = link(entry, link(entry, LEFT) != NONE ? LEFT : RIGHT);
        attach(slot, link(entry, PARENT), sideOf(entry), onlyChild);
    }

    /** Reads each entry's time; see {@link Cells#touch}. */
    long touch(int[] entries, int from, int to) {
        return Packing.touch(moments, 2, entries, from, to);
    }

    private void rotateUp(int slot, int entry) {
        int parent = link(entry, PARENT);
        int side = sideOf(entry);
        attach(slot, link(parent, PARENT), sideOf(parent), entry);
        attach(slot, parent, side, link(entry, side ^ 1));
        attach(slot, entry, side ^ 1, parent);
    }

    private void attach(int slot, int parent, int side, int child) {
        if (parent == NONE) {
            heads[slot * 4 + ROOT] = child;
        } else {
            links[parent * 4 + side] = child;
        }
        if (child != NONE) {
            links[child * 4 + PARENT] = parent;
        }
    }

    private int neighbour(int entry, int side) {
        if (link(entry, side) == NONE) {
            while (link(entry, PARENT) != NONE && sideOf(entry) == side) {
                entry = link(entry, PARENT);
            }
            return link(entry, PARENT);
        }
        entry = link(entry, side);
        while (link(entry, side ^ 1) != NONE) {
            entry = link(entry, side ^ 1);
        }
        return entry;
    }

    private int sideOf(int entry) {
        int parent = link(entry, PARENT);
        return parent != NONE && link(parent, RIGHT) == entry ? RIGHT : LEFT;
    }

    private int link(int entry, int field) {
        return links[entry * 4 + field];
    }

    private int compare(int entry, long time, long sequence) {
        return time(entry) != time ? Long.compare(time(entry), time) : Long.compare(sequence(entry), sequence);
    }

    private static int priority(int entry) {
        return KeyEquality.hashLong(entry);
    }
}
