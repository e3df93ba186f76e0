package dev.weir.engine.state;

import dev.weir.core.operator.Time;
import dev.weir.state.KeyTimer;
import java.time.Instant;
import java.util.Optional;

/** One named timer: a table of times, and the user's handle on it. */
public final class Timer implements KeyTimer {
    private final String name;
    private final Runnable callback;
    private final Cursor cursor;
    private final Schedule schedule;
    private final LongCells times = new LongCells();
    private final ValueTable<Object> table;

    Timer(String name, Runnable callback, KeySlots keys, Cursor cursor, Schedule schedule) {
        this.name = name;
        this.callback = callback;
        this.cursor = cursor;
        this.schedule = schedule;
        this.table = new ValueTable<>(name, keys, times);
    }

    public String name() {
        return name;
    }

    /** When it fires for this slot, or {@link Time#END} if it is not set. */
    public long timeOf(int slot) {
        return table.holds(slot) ? times.getLong(slot) : Time.END;
    }

    /** Fires it for the slot at the cursor. */
    public void fire() {
        cancel();
        callback.run();
    }

    @Override
    public void set(long epochMillis) {
        int slot = cursor.slot();
        times.setLong(slot, epochMillis);
        table.marks.written(slot);
        schedule.wakeBy(epochMillis, slot);
    }

    @Override
    public Optional<Instant> time() {
        long time = timeOf(cursor.slot());
        return time == Time.END ? Optional.empty() : Optional.of(Instant.ofEpochMilli(time));
    }

    @Override
    public void cancel() {
        table.clear(cursor.slot());
    }

    StateTable table() {
        return table;
    }
}
