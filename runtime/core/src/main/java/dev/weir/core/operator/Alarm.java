package dev.weir.core.operator;

import org.jspecify.annotations.Nullable;

/** A runner's timer: one pending call per key. Times are milliseconds since 1970, within {@link Time#LIMIT}. */
public interface Alarm {
    /** A row of a timer's table. */
    record Setting(long time, @Nullable Long outputTime) {}

    /** Replaces an earlier setting. A time that has come fires right after the current call. */
    void set(long time);

    /** The call's results get {@code outputTime} as their timestamp, and until then the watermark passed on stays at or below it. */
    void set(long time, long outputTime);

    /** When it fires, or {@link Time#END} if it is not set. */
    long time();

    /** Its output time, or {@link Time#END} if it has none. */
    long outputTime();

    void cancel();
}
