package dev.weir.benchmarks.host;

import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;

/** Threads that each wait for one increment before they make the next. */
final class Clients {
    private static final int KEYS = 10_000;

    private final Counters counters;
    private long acknowledged;

    Clients(Counters counters) {
        this.counters = counters;
    }

    /** Returns the increments a second of so many clients together. */
    double run(int clients, Duration time) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        long start = System.nanoTime();
        Callable<Long> client = () -> incrementUntil(start + time.toNanos());
        long increments = 0;
        for (Future<Long> made : threads.invokeAll(Collections.nCopies(clients, client))) {
            increments += made.get();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        threads.shutdown();
        acknowledged += increments;
        return increments / seconds;
    }

    private long incrementUntil(long endNanos) throws Exception {
        long increments = 0;
        for (; System.nanoTime() - endNanos < 0; increments++) {
            counters.increment(ThreadLocalRandom.current().nextInt(KEYS));
        }
        return increments;
    }

    void verify() throws Exception {
        if (counters.total() != acknowledged) {
            throw new IllegalStateException(
                    acknowledged + " increments were acknowledged, but " + counters.total() + " stored.");
        }
    }
}
