package dev.weir.core.source;

import dev.weir.core.operator.Time;
import dev.weir.stream.WatermarkPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches a source's polls for what its policy makes of quiet: idle splits, an idle source, and time that goes on by
 * the wall clock. Polling runs ahead of {@link FeedTime}, so each finding becomes a <em>mark</em>, which travels with
 * the next wave and takes effect after all earlier pieces.
 */
final class Lulls {
    private static final long NEVER = Long.MAX_VALUE;

    /** How often the clock moves the watermark for a timer that the last move should have reached, and did not. */
    private static final long RETRY_MILLIS = 1_000;

    private final FeedTime time;
    private final long idleMillis;
    private final long clockAfterMillis;
    private final List<Runnable> marks = new ArrayList<>();
    private final Quiet quiet = new Quiet();
    private boolean idle;
    private long advancedTo = Time.NONE;

    Lulls(FeedTime time, WatermarkPolicy policy) {
        this.time = time;
        this.idleMillis = millisOrNever(policy.idleTimeout());
        this.clockAfterMillis = millisOrNever(policy.clockAdvanceAfter());
    }

    /** Whether the policy makes anything of quiet. */
    boolean matter() {
        return idleMillis != NEVER || clockAfterMillis != NEVER;
    }

    /** The split has records, or may have. */
    void noteActive(Split split) {
        split.quiet.interrupt();
        quiet.interrupt();
        setIdle(split, false);
        setIdle(false);
    }

    void noteCaughtUp(Split split, Now now, long restNanos) {
        setIdle(split, split.quiet.extend(now, restNanos) >= idleMillis);
    }

    /** @param nextTimer the earliest event time that some step waits for; the clock launches no wave for less */
    void noteAllCaughtUp(Now now, long nextTimer) {
        long quietMillis = quiet.extend(now, 0);
        setIdle(quietMillis >= idleMillis);
        if (quietMillis >= clockAfterMillis) {
            long target = time.byClock(quietMillis, now.millis());
            long reached = Math.max(advancedTo, time.watermark());
            if (target >= nextTimer && (reached < nextTimer || target >= reached + RETRY_MILLIS)) {
                advancedTo = target;
                marks.add(() -> time.raise(target));
            }
        }
    }

    void moveMarksTo(List<Runnable> wave) {
        wave.addAll(marks);
        marks.clear();
    }

    private void setIdle(Split split, boolean isIdle) {
        if (split.idle != isIdle) {
            split.idle = isIdle;
            marks.add(() -> time.setIdle(split, isIdle));
        }
    }

    private void setIdle(boolean isIdle) {
        if (idle != isIdle) {
            idle = isIdle;
            marks.add(() -> time.setIdle(isIdle));
        }
    }

    private static long millisOrNever(@Nullable Duration time) {
        return time == null ? NEVER : time.toMillis();
    }
}
