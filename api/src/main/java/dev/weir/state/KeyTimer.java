package dev.weir.state;

import java.time.Instant;
import java.util.Optional;

/**
 * One pending call per key. It fires once, when its clock reaches the time set; a time already past fires right after
 * the current call. A key's timers fire in order of time, and before any event that arrives once they are due.
 */
public interface KeyTimer {
    /** Sets the timer, in milliseconds since 1970. This replaces an earlier setting. */
    void set(long epochMillis);

    default void set(Instant time) {
        set(time.toEpochMilli());
    }

    /**
     * Sets the timer so that its results get {@code outputTime} as their timestamp. Until it fires, the watermark that
     * the step passes on stays at or below that, so they are not late.
     *
     * @throws dev.weir.error.WeirException if {@code outputTime} is after an event-time timer's {@code time}; or if it
     *     is before all of the watermark, the current timestamp and the output timestamp that the timer has so far
     */
    void set(Instant time, Instant outputTime);

    /** When the current key's timer will fire, if it is set. */
    Optional<Instant> time();

    void cancel();
}
