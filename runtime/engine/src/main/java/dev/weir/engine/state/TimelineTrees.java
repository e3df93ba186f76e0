package dev.weir.engine.state;

import static dev.weir.core.operator.Timeline.NONE;

import dev.weir.core.codec.KeyEquality;
import java.util.Arrays;

/**
 * Search trees over those of the {@link TimelineLists} that need one.
 *
 * <p>Each is a treap: in the list's order from left to right, and a heap by a hash of the entry's id, which keeps it
 * balanced whatever the order of insertion. Entries know their parent, so adding one beside a known neighbour or
 * removing one needs no search and, on average, under two rotations.
 */
final class TimelineTrees {
    /** An entry has three ints: its two children and its parent. */
    static final int LEFT = 0;

    static final int RIGHT = 1;
    private static final int PARENT = 2;
    private static final int LINKS = 3;

    private int[] roots = new int[0];
    private int[] links = new int[0];

    int root(int slot) {
        return roots[slot];
    }

    int child(int entry, int side) {
        return links[entry * LINKS + side];
    }

    /** Adds an entry between its neighbours in the tree. With neither, it starts the slot's tree anew. */
    void insert(int slot, int entry, int predecessor, int successor) {
        makeRoom(slot, entry);
        links[entry * LINKS + LEFT] = NONE;
        links[entry * LINKS + RIGHT] = NONE;
        if (successor != NONE && child(successor, LEFT) == NONE) {
            attach(slot, successor, LEFT, entry);
        } else {
            attach(slot, predecessor, RIGHT, entry);
        }
        while (parent(entry) != NONE && priority(entry) > priority(parent(entry))) {
            rotateUp(slot, entry);
        }
    }

    void remove(int slot, int entry) {
        while (child(entry, LEFT) != NONE && child(entry, RIGHT) != NONE) {
            boolean leftRises = priority(child(entry, LEFT)) > priority(child(entry, RIGHT));
            rotateUp(slot, child(entry, leftRises ? LEFT : RIGHT));
        }
        int onlyChild = child(entry, child(entry, LEFT) != NONE ? LEFT : RIGHT);
        attach(slot, parent(entry), sideOf(entry), onlyChild);
    }

    private void makeRoom(int slot, int entry) {
        if (slot >= roots.length) {
            roots = Arrays.copyOf(roots, Growth.capacityFor(slot));
        }
        if (entry >= links.length / LINKS) {
            links = Arrays.copyOf(links, Math.multiplyExact(Growth.capacityFor(entry), LINKS));
        }
    }

    private void rotateUp(int slot, int entry) {
        int parent = parent(entry);
        int side = sideOf(entry);
        attach(slot, parent(parent), sideOf(parent), entry);
        attach(slot, parent, side, child(entry, side ^ 1));
        attach(slot, entry, side ^ 1, parent);
    }

    private void attach(int slot, int parent, int side, int child) {
        if (parent == NONE) {
            roots[slot] = child;
        } else {
            links[parent * LINKS + side] = child;
        }
        if (child != NONE) {
            links[child * LINKS + PARENT] = parent;
        }
    }

    private int sideOf(int entry) {
        return parent(entry) != NONE && child(parent(entry), RIGHT) == entry ? RIGHT : LEFT;
    }

    private int parent(int entry) {
        return links[entry * LINKS + PARENT];
    }

    private static int priority(int entry) {
        return KeyEquality.hashLong(entry);
    }
}
