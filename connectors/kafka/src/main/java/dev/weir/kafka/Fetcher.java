package dev.weir.kafka;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.OutageException;
import dev.weir.error.WeirException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The thread that owns a source's one consumer. It fills each open partition's backlog, and pauses those that are full. */
final class Fetcher {
    /** Shared among the partitions. Each may exceed its share by one batch. */
    private static final long BACKLOG_BYTES = 32L << 20;

    /** A pause ends, and a partition is opened, no later than this after it could. */
    private static final Duration POLL = Duration.ofMillis(10);

    private final Subscription what;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, Backlog> wanted = new ConcurrentHashMap<>();
    private final Thread thread;
    private Map<TopicPartition, Backlog> assigned = Map.of();
    private volatile @Nullable Throwable failure;
    private volatile boolean closed;

    Fetcher(Subscription what) {
        this.what = what;
        this.consumer = Clients.consumer(what.kafka());
        this.thread = Clients.startThread("weir-kafka-fetch-" + what.topic(), this::run);
    }

    void add(TopicPartition partition, Backlog backlog) {
        wanted.put(partition, backlog);
    }

    void remove(TopicPartition partition, Backlog backlog) {
        wanted.remove(partition, backlog);
    }

    /** Throws what ended the thread, if anything has. */
    void check() throws OutageException {
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException cause) {
            throw Failures.outageOrThrow(what.kafka(), cause);
        }
    }

    void close() {
        closed = true;
        consumer.wakeup();
        Clients.join(thread);
    }

    private void run() {
        try {
            while (!closed) {
                stepPatiently();
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            Clients.drop(consumer);
        }
    }

    private void stepPatiently() {
        try {
            step();
        } catch (KafkaException e) {
            // The TopicWatch reports outages.
            if (!Failures.isTemporary(e)) {
                throw e;
            }
            rest();
        }
    }

    private void step() {
        assignWanted();
        if (assigned.isEmpty()) {
            rest();
            return;
        }
        pauseFull();
        try {
            ConsumerRecords<byte[], byte[]> fetched = consumer.poll(POLL);
            fetched.nextOffsets()
                    .forEach((partition, next) ->
                            requireNonNull(assigned.get(partition)).add(fetched.records(partition), next.offset()));
        } catch (OffsetOutOfRangeException e) {
            e.offsetOutOfRangePartitions().forEach(this::meetGap);
        }
    }

    private void assignWanted() {
        if (!wanted.equals(assigned)) {
            Map<TopicPartition, Backlog> now = new HashMap<>(wanted);
            consumer.assign(now.keySet());
            now.forEach((partition, backlog) -> {
                if (!backlog.equals(assigned.get(partition))) {
                    consumer.seek(partition, backlog.fetchedTo());
                }
            });
            assigned = now;
        }
    }

    private void pauseFull() {
        List<TopicPartition> hungry = new ArrayList<>();
        List<TopicPartition> full = new ArrayList<>();
        long share = BACKLOG_BYTES / assigned.size();
        assigned.forEach((partition, backlog) -> (backlog.wantsMore(share) ? hungry : full).add(partition));
        consumer.pause(full);
        consumer.resume(hungry);
    }

    private void meetGap(TopicPartition partition, long offset) {
        long first =
                requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition));
        if (first <= offset) {
            throw new WeirException(
                    "Partition " + partition + " was read up to offset " + offset + ", but has since lost"
                            + " records before that, so the state no longer matches it. Start over with --fresh.");
        }
        String gap = "Offsets " + offset + " to " + (first - 1) + " of partition " + partition
                + " were removed before they were read.";
        if (!what.skipsRemoved()) {
            throw new WeirException(
                    gap + " Go on without them by KafkaSource.withRemovedSkipped(), or start over with --fresh.");
        }
        System.getLogger("dev.weir").log(System.Logger.Level.WARNING, gap);
        consumer.seek(partition, first);
        requireNonNull(assigned.get(partition)).add(List.of(), first);
    }

    private static void rest() {
        LockSupport.parkNanos(POLL.toNanos());
    }
}
