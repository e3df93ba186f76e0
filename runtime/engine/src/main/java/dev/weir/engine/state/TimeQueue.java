package dev.weir.engine.state;

import java.util.Arrays;

/**
 * Slots in order of time, as a radix heap: it needs time to move only forward, and in return adds in constant time and
 * touches memory only in sequence.
 *
 * <p>Bucket {@code b} holds the entries whose time first differs from {@link #floor} in bit {@code b - 1}, so bucket 0
 * holds those at the floor. When it runs empty the floor rises to the least time of the next bucket, whose entries then
 * fall into lower ones. An entry moves at most once per bit of its distance from the floor.
 */
final class TimeQueue {
    private final Bucket[] buckets = new Bucket[Long.SIZE + 1];
    private long floor = Long.MIN_VALUE;

    /** Bit {@code b - 1} is set if bucket {@code b} has entries. */
    private long occupied;

    private int size;

    private long bound = Long.MAX_VALUE;

    TimeQueue() {
        Arrays.setAll(buckets, unused -> new Bucket());
    }

    int size() {
        return size;
    }

    /** No entry was added for a time before this, even if it was filed under a later one. */
    long bound() {
        return bound;
    }

    /** Returns the time under which the slot is filed: no earlier than the last one removed. */
    long add(long time, int slot) {
        long filed = Math.max(time, floor);
        file(filed, slot);
        size++;
        bound = Math.min(bound, time);
        return filed;
    }

    /** The least time, or {@link Long#MAX_VALUE} if there is none. */
    long earliest() {
        if (buckets[0].size > 0) {
            return floor;
        }
        return occupied == 0 ? Long.MAX_VALUE : buckets[Long.numberOfTrailingZeros(occupied) + 1].least;
    }

    /** Gathers the entries whose time is {@link #earliest} in bucket 0. */
    private void advance() {
        if (buckets[0].size > 0) {
            return;
        }
        Bucket lowest = buckets[Long.numberOfTrailingZeros(occupied) + 1];
        occupied &= occupied - 1;
        floor = lowest.least;
        for (int index = 0; index < lowest.size; index++) {
            file(lowest.times[index], lowest.slots[index]);
        }
        lowest.clear();
    }

    /** Lists the slots of the next entries to be removed, at least one and in no order, and returns how many. */
    int listNext(int[] slots) {
        advance();
        int count = Math.min(slots.length, buckets[0].size);
        System.arraycopy(buckets[0].slots, buckets[0].size - count, slots, 0, count);
        for (long rest = occupied; rest != 0; rest &= rest - 1) {
            Bucket bucket = buckets[Long.numberOfTrailingZeros(rest) + 1];
            if (bucket.size > slots.length - count) {
                break;
            }
            System.arraycopy(bucket.slots, 0, slots, count, bucket.size);
            count += bucket.size;
        }
        return count;
    }

    /** Removes an entry whose time is {@link #earliest}, and returns its slot. */
    int remove() {
        advance();
        size--;
        int slot = buckets[0].slots[--buckets[0].size];
        if (buckets[0].size == 0) {
            bound = earliest();
        }
        return slot;
    }

    interface Visitor {
        void visit(long time, int slot);
    }

    /** Shows up to {@code limit} entries, roughly in the order in which they will be removed. */
    void peek(int limit, Visitor visitor) {
        int left = limit;
        for (Bucket bucket : buckets) {
            for (int index = bucket.size - 1; index >= 0 && left > 0; index--, left--) {
                visitor.visit(bucket.times[index], bucket.slots[index]);
            }
        }
    }

    void clear() {
        for (Bucket bucket : buckets) {
            bucket.clear();
        }
        occupied = 0;
        size = 0;
        bound = Long.MAX_VALUE;
    }

    private void file(long time, int slot) {
        long difference = time ^ floor;
        buckets[Long.SIZE - Long.numberOfLeadingZeros(difference)].add(time, slot);
        occupied |= Long.highestOneBit(difference);
    }

    private static final class Bucket {
        /** Every entry may pass through many buckets, so an empty one gives back any room beyond this. */
        private static final int KEPT_ENTRIES = 1 << 16;

        long[] times = new long[0];
        int[] slots = new int[0];
        int size;
        long least = Long.MAX_VALUE;

        void add(long time, int slot) {
            if (size == times.length) {
                resize(Math.max(16, size * 2));
            }
            times[size] = time;
            slots[size++] = slot;
            least = Math.min(least, time);
        }

        void clear() {
            size = 0;
            least = Long.MAX_VALUE;
            if (times.length > KEPT_ENTRIES) {
                resize(KEPT_ENTRIES);
            }
        }

        private void resize(int capacity) {
            times = Arrays.copyOf(times, capacity);
            slots = Arrays.copyOf(slots, capacity);
        }
    }
}
