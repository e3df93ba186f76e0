package dev.weir.testkit;

import dev.weir.engine.task.Clock;
import java.time.Duration;
import java.time.Instant;

/** A clock that moves only when it is told to. */
public final class ManualClock implements Clock {
    private final Instant start;
    private long nanos;

    public ManualClock(Instant start) {
        this.start = start;
    }

    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("a clock cannot go back, but was asked to move by " + time);
        }
        nanos = Math.addExact(nanos, time.toNanos());
    }

    @Override
    public long millis() {
        return start.plusNanos(nanos).toEpochMilli();
    }

    @Override
    public long nanos() {
        return nanos;
    }
}
