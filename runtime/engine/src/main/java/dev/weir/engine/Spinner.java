package dev.weir.engine;

import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * How one worker waits for its next task before it sleeps. Under load that is microseconds away, and sleeping and
 * waking cost more.
 *
 * <p>It lends its core between tries. On a busy machine the borrower keeps that for a whole time slice, which no waking
 * cuts short, and every step of a wave would wait that long. So after such a loss it does not spin for a while.
 */
final class Spinner {
    private static final long SPIN_NANOS = 50_000;
    private static final long TIME_SLICE_NANOS = 500_000;
    private static final int REST_PER_LOSS = 32;
    private static final long MAX_REST_NANOS = 1_000_000_000;

    private final LongSupplier clock;
    private final Runnable lendCore;
    private long restsUntilNanos;

    Spinner(LongSupplier clock, Runnable lendCore) {
        this.clock = clock;
        this.lendCore = lendCore;
        this.restsUntilNanos = clock.getAsLong();
    }

    /** Whether {@code step} found work in time. */
    boolean spin(BooleanSupplier step) {
        long start = clock.getAsLong();
        if (start - restsUntilNanos < 0) {
            return false;
        }
        long now = start;
        while (now - start < SPIN_NANOS) {
            if (step.getAsBoolean()) {
                return true;
            }
            lendCore.run();
            now = clock.getAsLong();
        }
        if (now - start >= TIME_SLICE_NANOS) {
            restsUntilNanos = now + Math.min(REST_PER_LOSS * (now - start), MAX_REST_NANOS);
        }
        return false;
    }
}
