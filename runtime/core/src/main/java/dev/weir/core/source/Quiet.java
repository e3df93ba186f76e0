package dev.weir.core.source;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** For how long input has been seen to be caught up. Time in which the engine did not look does not count. */
final class Quiet {
    /** The most that one look vouches for. An engine that waits for input looks several times as often. */
    private static final long MAX_GAP_MILLIS = 250;

    private @Nullable Now lastLook;
    private long millis;

    /** Notes a look that found nothing, and returns the quiet time so far. A rest before it counts as watched. */
    long extend(Now now, long restNanos) {
        if (lastLook != null) {
            long unwatched = Math.max(
                    0, TimeUnit.NANOSECONDS.toMillis(now.nanos() - lastLook.nanos() - restNanos) - MAX_GAP_MILLIS);
            millis += Math.max(0, now.millis() - lastLook.millis() - unwatched);
        }
        lastLook = now;
        return millis;
    }

    void interrupt() {
        lastLook = null;
        millis = 0;
    }
}
