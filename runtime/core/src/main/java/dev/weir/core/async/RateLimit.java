package dev.weir.core.async;

import dev.weir.core.operator.Workload;
import dev.weir.stream.AsyncOptions;
import java.util.ArrayDeque;

/** Allows so many tries in any span of a period, by remembering when the recent ones began. */
final class RateLimit {
    private final int tries;
    private final long periodMillis;
    private final boolean unlimited;
    private final ArrayDeque<Long> recent = new ArrayDeque<>();

    RateLimit(AsyncOptions.Rate rate) {
        this.tries = rate.tries();
        this.periodMillis = rate.period().toMillis();
        this.unlimited = rate.equals(AsyncOptions.Rate.UNLIMITED);
    }

    /** The earliest time at which the next try may begin. */
    long opensAtMillis() {
        return recent.size() < tries ? Workload.NOW : recent.getFirst() + periodMillis;
    }

    void take(long nowMillis) {
        if (unlimited) {
            return;
        }
        while (!recent.isEmpty() && recent.getFirst() + periodMillis <= nowMillis) {
            recent.removeFirst();
        }
        recent.add(nowMillis);
    }
}
