package dev.weir.testkit.machine;

import dev.weir.engine.task.Clock;
import java.time.Duration;
import java.time.Instant;

/** A clock that moves only when it is told to. */
public final class ManualClock implements Clock {
    private Instant now;
    private long nanos;
    private boolean standing;

    ManualClock(Instant start) {
        this.now = start;
    }

    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("a clock cannot go back, but was asked to move by " + time);
        }
        now = now.plus(time);
        nanos += standing ? 0 : time.toNanos();
    }

    /** From now on the engine's pacing and the wall clock move apart: one by {@link #tick}, one by {@link #advance}. */
    void standStill() {
        standing = true;
    }

    /** Lets the time pass that the engine takes to work or to wait. */
    void tick(Duration time) {
        nanos += time.toNanos();
        now = standing ? now : now.plus(time);
    }

    @Override
    public long millis() {
        return now.toEpochMilli();
    }

    @Override
    public long nanos() {
        return nanos;
    }
}
