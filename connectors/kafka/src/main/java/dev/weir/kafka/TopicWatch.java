package dev.weir.kafka;

import dev.weir.connector.OutageException;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a topic every second, on a thread of its own. A consumer is silent about an outage, so this is what tells
 * a quiet partition from one that cannot be reached. It also finds new partitions.
 */
final class TopicWatch {
    private static final long PERIOD_MILLIS = 1000;
    private static final long FRESH_NANOS = Duration.ofMillis(2 * PERIOD_MILLIS).toNanos();

    private final Admin admin;
    private final Subscription what;
    private final Thread thread;
    private volatile TopicView view;
    private volatile @Nullable RuntimeException failure;

    TopicWatch(Admin admin, Subscription what, TopicView first) {
        this.admin = admin;
        this.what = what;
        this.view = first;
        this.thread = Clients.startThread("weir-kafka-watch-" + what.topic(), this::run);
    }

    TopicView view() {
        return view;
    }

    /** Whether the partition was seen just now to end at this offset, or before. */
    boolean endsBy(int partition, long offset) {
        TopicView last = view;
        return System.nanoTime() - last.takenAtNanos() < FRESH_NANOS
                && partition < last.partitions()
                && last.ends().get(partition) <= offset;
    }

    /** Throws if the last look failed; an outage only if {@code starved}, since fetched records can still be read. */
    void check(boolean starved) throws OutageException {
        RuntimeException last = failure;
        if (last != null && (starved || !Failures.isTemporary(last))) {
            throw Failures.outageOrThrow(what.kafka(), last);
        }
    }

    void close() {
        thread.interrupt();
        Clients.join(thread);
    }

    private void run() {
        try {
            while (true) {
                Thread.sleep(PERIOD_MILLIS);
                look();
            }
        } catch (InterruptedException | InterruptException closed) {
            // That is how it ends.
        }
    }

    private void look() {
        try {
            TopicView next = TopicView.take(admin, what);
            next.requireId(view.id(), what.topic());
            view = next;
            failure = null;
        } catch (InterruptException closed) {
            throw closed;
        } catch (RuntimeException e) {
            failure = e;
        }
    }
}
