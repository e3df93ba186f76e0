package dev.weir.engine.state;

import java.util.Arrays;

/**
 * Gives each slot a run of neighbouring ids, so that all of a key's rows lie in a few cache lines. A run that outgrows
 * its room moves to the end, or pushes the later ones there. Before the arrays grow, the gaps are closed if they make up a quarter of them, so an id that
 * is handed out costs only a few moves in all.
 */
final class Runs {
    /** Whatever is stored by id. */
    interface Contents {
        void grow(int capacity);

        /** Leaves {@code from} empty. */
        void move(int from, int to);
    }

    private static final int DOUBLE_UNTIL = 16;

    /** A run grows in place, by this part of its room, unless so many times its room lies behind it. */
    private static final int SHIFT_FACTOR = 4;

    private final Contents contents;

    /** By slot, its first id in the high half and its length in the low. */
    private long[] spans = new long[0];

    private int[] rooms = new int[0];

    /** By id, the slot in whose room it is or was. */
    private int[] owners = new int[0];

    private int limit;
    private int gaps;

    Runs(Contents contents) {
        this.contents = contents;
    }

    void growSlots(int capacity) {
        spans = Arrays.copyOf(spans, capacity);
        rooms = Arrays.copyOf(rooms, capacity);
    }

    int start(int slot) {
        return (int) (spans[slot] >>> 32);
    }

    int length(int slot) {
        return (int) spans[slot];
    }

    int end(int slot) {
        return start(slot) + length(slot);
    }

    int slotOf(int id) {
        return owners[id];
    }

    /** All ids are below this. */
    int capacity() {
        return owners.length;
    }

    /** The ids that the runs have or may grow into. */
    int reserved() {
        return limit - gaps;
    }

    /** See {@link Prefetching}. */
    long touch(int[] slots, int from, int to) {
        return Prefetching.touch(spans, 1, slots, from, to);
    }

    /** Adds an id at the end of a slot's run. Any run may move, but keeps its order. */
    int append(int slot) {
        if (length(slot) == rooms[slot]) {
            enlarge(slot);
        }
        spans[slot]++;
        return end(slot) - 1;
    }

    /** Gives up the last ids of a slot's run, which must be empty. */
    void truncate(int slot, int length) {
        place(slot, start(slot), length);
        if (length <= rooms[slot] / 4) {
            gaps += rooms[slot] - 2 * length;
            rooms[slot] = 2 * length;
        }
    }

    private void enlarge(int slot) {
        int room = rooms[slot];
        int behind = limit - start(slot) - room;
        // Moving a run that makes up much of the arrays would leave them far larger than their contents.
        if (room > 0 && behind / SHIFT_FACTOR < room) {
            growInPlace(slot, behind == 0 ? 1 : 1 + room / SHIFT_FACTOR);
            return;
        }
        int wanted = room < DOUBLE_UNTIL ? Math.max(1, 2 * room) : room + room / 2;
        provide(wanted);
        gaps += room;
        rooms[slot] = wanted;
        moveToLimit(slot);
    }

    /** Shifts all later runs out of the way. */
    private void growInPlace(int slot, int extra) {
        provide(extra);
        int end = start(slot) + rooms[slot];
        for (int id = limit - 1; id >= end; id--) {
            int owner = owners[id];
            owners[id + extra] = owner;
            if (id >= start(owner) && id < end(owner)) {
                contents.move(id, id + extra);
            }
            if (id == start(owner)) {
                place(owner, id + extra, length(owner));
            }
        }
        Arrays.fill(owners, end, end + extra, slot);
        rooms[slot] += extra;
        limit += extra;
    }

    private void provide(int ids) {
        if (limit + ids > capacity() && gaps > capacity() / 4) {
            closeGaps();
        }
        if (limit + ids > capacity()) {
            owners = Arrays.copyOf(owners, Growth.capacityFor(Math.addExact(limit, ids)));
            contents.grow(capacity());
        }
    }

    private void closeGaps() {
        int formerLimit = limit;
        limit = 0;
        gaps = 0;
        for (int id = 0; id < formerLimit; ) {
            int slot = owners[id];
            if (rooms[slot] > 0 && start(slot) == id) {
                id += rooms[slot];
                moveToLimit(slot);
            } else {
                id++;
            }
        }
    }

    private void moveToLimit(int slot) {
        int start = start(slot);
        for (int index = 0; start != limit && index < length(slot); index++) {
            contents.move(start + index, limit + index);
        }
        place(slot, limit, length(slot));
        Arrays.fill(owners, limit, limit + rooms[slot], slot);
        limit += rooms[slot];
    }

    private void place(int slot, int start, int length) {
        spans[slot] = (long) start << 32 | length;
    }
}
