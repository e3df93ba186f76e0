package dev.weir.engine.state;

import dev.weir.core.operator.Time;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys of a shard whose timers may be due.
 *
 * <p>A slot is queued once, no later than its earliest timer. Moving a timer later, or cancelling it, leaves the queue
 * alone: when the slot comes up and nothing is due, it is queued again. So a time-out that every event pushes back
 * costs one queue operation per time-out period, not one per event.
 */
public final class Schedule {
    public static final int NO_SLOT = -1;

    private final TimeQueue queue = new TimeQueue();
    private Timer[] timers = new Timer[0];

    /** The time of each slot's valid entry in the queue. Entries at other times are left-overs. */
    private long[] queuedAt = new long[0];

    void add(Timer timer) {
        timers = Arrays.copyOf(timers, timers.length + 1);
        timers[timers.length - 1] = timer;
    }

    public boolean hasTimers() {
        return timers.length > 0;
    }

    /** No timer of any key is earlier than this. */
    public long earliest() {
        return queue.earliest();
    }

    /** False if none of the slot's timers is due by {@code time}. */
    public boolean mayBeDue(int slot, long time) {
        return queuedAt[slot] <= time;
    }

    /** The slot's earliest timer, if that is due by {@code time}. */
    public @Nullable Timer due(int slot, long time) {
        Timer first = null;
        long limit = time;
        for (Timer timer : timers) {
            long at = timer.timeOf(slot);
            if (at <= limit && at != Time.END) {
                first = timer;
                limit = at - 1;
            }
        }
        return first;
    }

    /** Takes the slot queued for {@link #earliest}, or {@link #NO_SLOT} for a left-over. Pass it to {@link #requeue}. */
    public int take() {
        long time = queue.earliest();
        int slot = queue.remove();
        return queuedAt[slot] == time ? slot : NO_SLOT;
    }

    public void requeue(int slot) {
        long earliest = Time.END;
        for (Timer timer : timers) {
            earliest = Math.min(earliest, timer.timeOf(slot));
        }
        queuedAt[slot] = Time.END;
        wakeBy(earliest, slot);
    }

    void wakeBy(long time, int slot) {
        if (time < queuedAt[slot]) {
            queuedAt[slot] = queue.add(time, slot);
        }
    }

    /** Builds the queue anew, after a restore. */
    void rebuild() {
        queue.clear();
        for (int slot = 0; slot < queuedAt.length; slot++) {
            requeue(slot);
        }
    }

    /** Timers that keep moving earlier leave an entry behind each time. */
    void dropLeftOvers() {
        if (queue.size() > 2L * queuedAt.length) {
            rebuild();
        }
    }

    void grow(int capacity) {
        if (hasTimers()) {
            int before = queuedAt.length;
            queuedAt = Arrays.copyOf(queuedAt, capacity);
            Arrays.fill(queuedAt, before, capacity, Time.END);
        }
    }

    long touch(int[] slots, int from, int to) {
        return Packing.touch(queuedAt, hasTimers() ? 1 : 0, slots, from, to);
    }
}
