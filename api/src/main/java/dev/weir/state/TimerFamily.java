package dev.weir.state;

import java.time.Instant;
import java.util.Optional;

/**
 * Any number of timers per key, told apart by tags that are made up at run time and compare as keys do. Each behaves as
 * a {@link KeyTimer}. Those set for the same time fire in the order of setting.
 */
public interface TimerFamily<T> {
    /** See {@link KeyTimer#set(long)}. */
    void set(T tag, long epochMillis);

    default void set(T tag, Instant time) {
        set(tag, time.toEpochMilli());
    }

    /** See {@link KeyTimer#set(Instant, Instant)}. */
    void set(T tag, Instant time, Instant outputTime);

    Optional<Instant> time(T tag);

    void cancel(T tag);

    /** Cancels all of the current key's timers in this family. */
    void cancelAll();
}
