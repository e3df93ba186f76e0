package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Time;
import dev.weir.core.stage.Timetable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The timers on one clock, or all timers' output times, in order. It lives on the heap, and is rebuilt from the tables
 * after a restore. The only slot is the cursor's key.
 *
 * <p>A timer that is cancelled or moved later leaves its entry, which is found out when it comes up.
 */
public final class Agenda implements Timetable {
    /** The slot of whichever key is selected. */
    public static final int SELECTED = 0;

    private static final int TOLERATED_LEFT_OVERS = 1 << 16;

    private final Cursor cursor;
    private final boolean byOutputTime;
    private final TimerQueue queue = new TimerQueue();
    private TimerTable[] timers = {};
    private long live;
    private @Nullable TimerTable taken;
    private long takenAt;

    Agenda(Cursor cursor, boolean byOutputTime) {
        this.cursor = cursor;
        this.byOutputTime = byOutputTime;
    }

    void add(TimerTable timer) {
        timers = Arrays.copyOf(timers, timers.length + 1);
        timers[timers.length - 1] = timer;
    }

    void enqueue(long time, TimerTable timer) {
        queue.add(time, cursor.wrapped(), timer);
    }

    void count(TimerTable.@Nullable Pending old, TimerTable.@Nullable Pending next) {
        live += (queuedAt(next) == Time.END ? 0 : 1) - (queuedAt(old) == Time.END ? 0 : 1);
    }

    private long queuedAt(TimerTable.@Nullable Pending pending) {
        if (pending == null) {
            return Time.END;
        }
        return byOutputTime ? pending.outputTime() : pending.queuedAt();
    }

    @Override
    public long earliest() {
        return queue.earliest();
    }

    @Override
    public long least(long limit) {
        while (earliest() <= Math.min(limit, Time.END - 1)) {
            cursor.selectWrapped(queue.firstKey());
            if (timeOf(queue.firstTimer()) == earliest()) {
                break;
            }
            int unused = takeFirst();
        }
        return earliest();
    }

    @Override
    public boolean isDue(int slot, long time) {
        return earliest() <= time && timeOf(slot) <= time;
    }

    @Override
    public long timeOf(int slot) {
        long earliest = Time.END;
        for (TimerTable timer : timers) {
            earliest = Math.min(earliest, timeOf(timer));
        }
        return earliest;
    }

    private long timeOf(TimerTable timer) {
        return byOutputTime ? timer.outputTime() : timer.time();
    }

    @Override
    public Timetable.@Nullable Entry due(int slot, long time) {
        TimerTable first = null;
        long limit = Math.min(time, Time.END - 1);
        for (TimerTable timer : timers) {
            if (timer.time() <= limit) {
                first = timer;
                limit = timer.time() - 1;
            }
        }
        return first;
    }

    @Override
    public int take() {
        queue.readAhead(cursor);
        return takeFirst();
    }

    private int takeFirst() {
        cursor.selectWrapped(queue.firstKey());
        taken = queue.firstTimer();
        takenAt = earliest();
        queue.removeFirst();
        if (timeOf(taken) == takenAt) {
            return SELECTED;
        }
        requeue(SELECTED);
        return NO_SLOT;
    }

    @Override
    public void requeue(int slot) {
        TimerTable timer = requireNonNull(taken);
        TimerTable.Pending pending = timer.pending();
        if (!byOutputTime && pending != null && pending.queuedAt() == takenAt) {
            timer.requeue(pending);
        }
    }

    /** Shows the keys of up to {@code limit} timers from among the earliest. */
    public void peek(int limit, Consumer<Object> keys) {
        for (int index = 0; index < Math.min(limit, queue.size()); index++) {
            keys.accept(cursor.unwrap(queue.key(index)));
        }
    }

    void dropLeftOvers() {
        if (queue.size() > 2 * live + TOLERATED_LEFT_OVERS) {
            rebuild();
        }
    }

    void rebuild() {
        queue.clear();
        for (TimerTable timer : timers) {
            cursor.forEachKey(List.of(timer.name()), () -> {
                if (queuedAt(timer.pending()) != Time.END) {
                    enqueue(queuedAt(timer.pending()), timer);
                }
            });
        }
        live = queue.size();
    }
}
