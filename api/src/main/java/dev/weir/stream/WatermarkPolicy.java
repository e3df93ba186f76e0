package dev.weir.stream;

import dev.weir.error.PipelineException;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a source's watermark follows from its timestamps. A policy is immutable: each {@code with} method returns a
 * changed copy. An option that is null is off.
 */
public record WatermarkPolicy(
        Duration delay,
        @Nullable Duration idleTimeout,
        @Nullable Duration clockAdvanceAfter,
        @Nullable Duration maxDrift)
        implements Serializable {
    private static final Duration SHORTEST = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofDays(36_500);

    public WatermarkPolicy {
        requireInRange(idleTimeout, "idle time-out");
        requireInRange(clockAdvanceAfter, "quiet time before the clock advances it");
        requireInRange(maxDrift, "maximum drift");
    }

    /**
     * Each split's watermark trails its greatest timestamp by {@code delay}, and the source's is the least of them. No
     * option is on.
     */
    public static WatermarkPolicy delayedBy(Duration delay) {
        return new WatermarkPolicy(delay, null, null, null);
    }

    /**
     * A split that has been found caught up for this long is idle, and holds no watermark until it has records again.
     * Those may then be late. A source whose splits are all idle does not hold a step that has other inputs.
     */
    public WatermarkPolicy withIdleTimeout(Duration timeout) {
        return new WatermarkPolicy(delay, timeout, clockAdvanceAfter, maxDrift);
    }

    /**
     * Once all splits have been found caught up for this long, time goes on from the greatest timestamp at the pace of
     * the wall clock, so that the last window closes with no further traffic. It never overtakes the wall clock.
     */
    public WatermarkPolicy withClockAdvanceAfter(Duration quietTime) {
        return new WatermarkPolicy(delay, idleTimeout, quietTime, maxDrift);
    }

    /**
     * Pauses a split while its watermark is more than this ahead of another split's, or of a source that it meets in
     * some step. A quiet split then stops the others until it is idle; see {@link #withIdleTimeout}.
     */
    public WatermarkPolicy withMaxDrift(Duration drift) {
        return new WatermarkPolicy(delay, idleTimeout, clockAdvanceAfter, drift);
    }

    private static void requireInRange(@Nullable Duration time, String what) {
        if (time != null && (time.compareTo(SHORTEST) < 0 || time.compareTo(LONGEST) > 0)) {
            throw new PipelineException("A watermark's " + what
                    + " must be between a millisecond and a hundred years, but is " + time + ".");
        }
    }
}
