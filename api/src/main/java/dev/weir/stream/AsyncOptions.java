package dev.weir.stream;

import dev.weir.error.PipelineException;
import dev.weir.function.Condition;
import java.io.Serializable;
import java.time.Duration;

/**
 * The limits of one {@link EventStream#mapAsync} step. They hold for the step as a whole, at any worker count. Options
 * are immutable: each {@code with} method returns a changed copy.
 *
 * @param concurrency how many elements may be in a call or between two tries at once
 * @param timeout how long one try may take
 * @param backlog with this many elements waiting for their call or their turn, the sources pause
 */
public record AsyncOptions(int concurrency, Duration timeout, Retries retries, Rate rate, int backlog)
        implements Serializable {
    private static final Duration LONGEST = Duration.ofDays(365);

    /** 32 calls at once, 30 seconds for each, no retries, no rate limit, and a backlog of 10,000. */
    public static AsyncOptions defaults() {
        Retries none = new Retries(0, Duration.ofMillis(100), Duration.ofSeconds(30), failure -> true);
        return new AsyncOptions(32, Duration.ofSeconds(30), none, Rate.UNLIMITED, 10_000);
    }

    public AsyncOptions {
        requireAtLeast(1, concurrency, "concurrency");
        requireAtLeast(1, backlog, "backlog");
        requireInRange(timeout, "time-out");
    }

    /**
     * When a failed try is repeated.
     *
     * @param count how many tries may follow the first
     * @param firstPause the pause after the first failure; it doubles each time, up to {@code longestPause}
     */
    public record Retries(int count, Duration firstPause, Duration longestPause, Condition<? super Exception> condition)
            implements Serializable {
        public Retries {
            requireAtLeast(0, count, "number of retries");
            requireInRange(firstPause, "first pause");
            requireInRange(longestPause, "longest pause");
            if (firstPause.compareTo(longestPause) > 0) {
                throw new PipelineException("The first pause of mapAsync, " + firstPause + ", is above its longest, "
                        + longestPause + ". Pass the shorter one first.");
            }
        }
    }

    /** At most {@code tries} begin in any span of {@code period}. */
    public record Rate(int tries, Duration period) implements Serializable {
        public static final Rate UNLIMITED = new Rate(Integer.MAX_VALUE, Duration.ofMillis(1));

        public Rate {
            requireAtLeast(1, tries, "rate limit");
            requireInRange(period, "rate limit's period");
        }
    }

    /** Raises the backlog too, if that is smaller. */
    public AsyncOptions withConcurrency(int calls) {
        return new AsyncOptions(calls, timeout, retries, rate, Math.max(backlog, calls));
    }

    /** A try that takes longer is cancelled, and fails with a {@link java.util.concurrent.TimeoutException}. */
    public AsyncOptions withTimeout(Duration perTry) {
        return new AsyncOptions(concurrency, perTry, retries, rate, backlog);
    }

    /** Repeats a failed try up to {@code count} times. */
    public AsyncOptions withRetries(int count) {
        return with(new Retries(count, retries.firstPause, retries.longestPause, retries.condition));
    }

    /** Sets the pauses between tries, which by default double from 100 milliseconds to 30 seconds. */
    public AsyncOptions withBackoff(Duration firstPause, Duration longestPause) {
        return with(new Retries(retries.count, firstPause, longestPause, retries.condition));
    }

    /** Retries only the failures that meet the condition. It sees the cause, not a {@code CompletionException}. */
    public AsyncOptions withRetryCondition(Condition<? super Exception> condition) {
        return with(new Retries(retries.count, retries.firstPause, retries.longestPause, condition));
    }

    /** Begins at most {@code tries}, retries included, in any span of {@code period}. Each run counts afresh. */
    public AsyncOptions withRateLimit(int tries, Duration period) {
        return new AsyncOptions(concurrency, timeout, retries, new Rate(tries, period), backlog);
    }

    public AsyncOptions withBacklog(int elements) {
        return new AsyncOptions(concurrency, timeout, retries, rate, elements);
    }

    private AsyncOptions with(Retries changed) {
        return new AsyncOptions(concurrency, timeout, changed, rate, backlog);
    }

    private static void requireAtLeast(int least, int value, String what) {
        if (value < least) {
            throw new PipelineException(
                    "The " + what + " of mapAsync must be at least " + least + ", but is " + value + ".");
        }
    }

    private static void requireInRange(Duration time, String what) {
        if (time.compareTo(Duration.ofMillis(1)) < 0 || time.compareTo(LONGEST) > 0) {
            throw new PipelineException("The " + what + " of mapAsync must be from 1ms to 365d, but is " + time + ".");
        }
    }
}
