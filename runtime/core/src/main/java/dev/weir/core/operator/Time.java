package dev.weir.core.operator;

import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import java.time.Duration;

/** The special values of event time, which is otherwise milliseconds since 1970. */
public final class Time {
    /** No timestamp; as a watermark, no progress yet. */
    public static final long NONE = Long.MIN_VALUE;

    /** The watermark once the input has ended. */
    public static final long END = Long.MAX_VALUE;

    /** Timestamps and durations stay within this many milliseconds of zero, so that sums of a few cannot overflow. */
    public static final long LIMIT = 1L << 60;

    private Time() {}

    public static long checked(long millis) {
        if (millis < -LIMIT || millis > LIMIT) {
            throw new WeirException("The time " + millis + " is out of range. Times are milliseconds since 1970.");
        }
        return millis;
    }

    /** @param what names the duration for the user, such as "The delay of withTimestamps" */
    public static long millisOf(Duration duration, String what) {
        if (duration.isNegative()
                || duration.compareTo(Duration.ofMillis(LIMIT)) > 0
                || duration.toNanosPart() % 1_000_000 != 0) {
            throw new PipelineException(
                    what + " must be a whole number of milliseconds, and not negative, but is " + duration + ".");
        }
        return duration.toMillis();
    }

    /** Like {@link #millisOf}, for a shift in either direction, which {@code what} names in lower case. */
    public static long signedMillisOf(Duration shift, String what) {
        return millisOf(shift.abs(), "The size of " + what) * (shift.isNegative() ? -1 : 1);
    }

    /** As {@link #millisOf}, but refuses zero too. */
    public static long positiveMillisOf(Duration duration, String what) {
        if (duration.isZero() || duration.isNegative()) {
            throw new PipelineException(what + " must be at least a millisecond, but is " + duration + ".");
        }
        return millisOf(duration, what);
    }
}
