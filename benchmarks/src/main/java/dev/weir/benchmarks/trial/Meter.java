package dev.weir.benchmarks.trial;

import dev.weir.benchmarks.workload.Workload;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Watches what comes out of an engine. Progress is judged here, at the sink, and never by what a source generated. */
public final class Meter {
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(3);

    /** The moment at which results showed that so many events had passed. */
    public record Mark(long nanos, long events, long commits) {}

    private final Workload workload;
    private final Tally total = new Tally();
    private Mark latest = new Mark(System.nanoTime(), 0, 0);
    private long commits;
    private long awaitedEvents = Long.MAX_VALUE;

    Meter(Workload workload) {
        this.workload = workload;
    }

    /** Takes units from {@link Tally#take} that reached the sink together. */
    public synchronized void record(List<byte[]> units) {
        units.forEach(total::merge);
        long events = workload.eventsBehind(total.results(), total.greatest());
        if (events > latest.events()) {
            latest = new Mark(System.nanoTime(), events, commits);
        }
        if (events >= awaitedEvents) {
            notifyAll();
        }
    }

    public synchronized void countCommit() {
        commits++;
    }

    /** Waits until at least so many events have passed. */
    public synchronized Mark await(long events) throws InterruptedException {
        awaitedEvents = events;
        while (latest.events() < events) {
            long patience = latest.nanos() + PATIENCE_NANOS - System.nanoTime();
            if (patience <= 0) {
                throw new IllegalStateException("The engine has stalled after " + latest.events() + " events.");
            }
            TimeUnit.NANOSECONDS.timedWait(this, patience);
        }
        awaitedEvents = Long.MAX_VALUE;
        return latest;
    }

    /** Waits for more results. They come in bursts, so a rate is true only from one burst to another. */
    public synchronized Mark awaitMore() throws InterruptedException {
        return await(latest.events() + 1);
    }

    /** Fails unless the results so far are those of the events from {@code from} up to {@code to}. */
    public synchronized void verify(long from, long to) {
        long expected = workload.checksum(to) - workload.checksum(from);
        if (total.sum() != expected) {
            throw new IllegalStateException("The checksum of " + workload + " after " + to + " events is " + total.sum()
                    + ", but a plain recomputation gives " + expected + ".");
        }
    }
}
