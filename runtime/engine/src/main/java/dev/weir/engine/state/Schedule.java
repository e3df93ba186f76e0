package dev.weir.engine.state;

import dev.weir.core.operator.Time;
import dev.weir.core.stage.Timetable;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a shard's slots in order of their earliest timer on one clock, or of their timers' earliest output time.
 *
 * <p>A slot is queued once, no later than that time. Moving a timer later, or cancelling it, leaves the queue alone:
 * when the slot comes up too early, it is queued again. So a time-out that every event pushes back costs one queue
 * operation per time-out period, not one per event.
 */
public final class Schedule implements Timetable {
    /** A slot's time and its entry in the queue, with slack. */
    static final int BYTES_PER_SLOT = 28;

    private final boolean byOutputTime;
    private final Prefetch prefetch;
    private final TimeQueue queue = new TimeQueue();
    private final int[] upcoming = new int[StateTable.PREFETCH_ROWS];
    private int fetchedAhead;
    private Timer[] timers = new Timer[0];

    /** The time of each slot's valid entry in the queue; entries at other times are left-overs. Empty until needed. */
    private long[] queuedAt = new long[0];

    private int capacity;
    private @Nullable SpilledTimes spilled;

    @SuppressWarnings("unused") // keeps the JIT from dropping the reads that prefetch
    private long touched;

    /** Is told of slots that are about to come up. */
    interface Prefetch {
        void fetch(int[] slots, int from, int to);
    }

    Schedule(boolean byOutputTime, Prefetch prefetch) {
        this.prefetch = prefetch;
        this.byOutputTime = byOutputTime;
    }

    void add(Timer timer) {
        timers = Arrays.copyOf(timers, timers.length + 1);
        timers[timers.length - 1] = timer;
    }

    /** From now on, keys that are on disk come up in their turn too. */
    void extendWith(SpilledTimes onDisk) {
        spilled = onDisk;
    }

    public boolean hasTimers() {
        return timers.length > 0;
    }

    @Override
    public long earliest() {
        return spilled == null ? queue.earliest() : Math.min(queue.earliest(), spilled.earliest());
    }

    @Override
    public long least(long limit) {
        for (long time = earliest(); time <= limit && time != Time.END; time = earliest()) {
            int slot = take();
            if (slot != NO_SLOT) {
                requeue(slot);
                if (queuedAt[slot] == time) {
                    return time;
                }
            }
        }
        return earliest();
    }

    @Override
    public boolean isDue(int slot, long time) {
        return queue.bound() <= time && timeOf(slot) <= time;
    }

    @Override
    public long timeOf(int slot) {
        // Most steps have one timer, and even a loop that runs once compiles to several times the code.
        if (timers.length == 1) {
            return timeOf(timers[0], slot);
        }
        long earliest = Time.END;
        for (Timer timer : timers) {
            earliest = Math.min(earliest, timeOf(timer, slot));
        }
        return earliest;
    }

    private long timeOf(Timer timer, int slot) {
        return byOutputTime ? timer.outputTimeOf(slot) : timer.timeOf(slot);
    }

    @Override
    public @Nullable Timer due(int slot, long time) {
        Timer first = null;
        long limit = Math.min(time, Time.END - 1);
        for (Timer timer : timers) {
            long at = timer.timeOf(slot);
            if (at <= limit) {
                first = timer;
                limit = at - 1;
            }
        }
        return first;
    }

    @Override
    public int take() {
        if (spilled != null && spilled.earliest() < queue.earliest() && !spilled.loadEarliest()) {
            return NO_SLOT;
        }
        long time = queue.earliest();
        if (--fetchedAhead < 0) {
            int count = queue.listNext(upcoming);
            touched += Prefetching.touch(queuedAt, 1, upcoming, 0, count);
            prefetch.fetch(upcoming, 0, count);
            fetchedAhead = count - 1;
        }

        int slot = queue.remove();
        return queuedAt[slot] == time ? slot : NO_SLOT;
    }

    /** Shows up to {@code limit} slots from among the earliest, and leaves them queued. */
    public void peek(int limit, IntConsumer slots) {
        queue.peek(limit, (time, slot) -> {
            // A slot whose timers were cancelled stays queued, and may have been freed.
            if (queuedAt[slot] == time && timeOf(slot) != Time.END) {
                slots.accept(slot);
            }
        });
    }

    @Override
    public void requeue(int slot) {
        queuedAt[slot] = Time.END;
        wakeBy(timeOf(slot), slot);
    }

    void wakeBy(long time, int slot) {
        if (slot >= queuedAt.length) {
            int before = queuedAt.length;
            queuedAt = Arrays.copyOf(queuedAt, capacity);
            Arrays.fill(queuedAt, before, capacity, Time.END);
        }
        if (time < queuedAt[slot]) {
            queuedAt[slot] = queue.add(time, slot);
        }
    }

    /** Builds the queue anew, after a restore. */
    void rebuild() {
        queue.clear();
        Arrays.fill(queuedAt, Time.END);
        for (int slot = 0; slot < capacity && hasTimers(); slot++) {
            long time = timeOf(slot);
            if (time != Time.END) {
                wakeBy(time, slot);
            }
        }
    }

    /** Timers that keep moving earlier leave an entry behind each time. */
    void dropLeftOvers() {
        if (queue.size() > 2L * capacity) {
            rebuild();
        }
    }

    void grow(int newCapacity) {
        capacity = newCapacity;
    }
}
