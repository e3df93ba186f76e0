package dev.weir.kafka;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One partition's records on their way from the fetching thread to the engine. */
final class Backlog {
    /** About what Kafka's objects for one record take, besides its bytes. */
    private static final int RECORD_OVERHEAD_BYTES = 160;

    /** @param next the offset after these records, and after any aborted ones and transaction markers behind them */
    record Batch(List<ConsumerRecord<byte[], byte[]>> records, long next, long bytes) {}

    private final Queue<Batch> batches = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytes = new AtomicLong();
    private final long end;
    private volatile long fetchedTo;

    Backlog(Position start) {
        this.end = start.end();
        this.fetchedTo = start.next();
    }

    /** Adds what was fetched, as far as it lies before the end. */
    void add(List<ConsumerRecord<byte[], byte[]>> fetched, long next) {
        int count = 0;
        long size = RECORD_OVERHEAD_BYTES;
        for (; count < fetched.size() && fetched.get(count).offset() < end; count++) {
            size += sizeOf(fetched.get(count));
        }
        Batch batch = new Batch(fetched.subList(0, count), Math.min(next, end), size);
        bytes.addAndGet(size);
        batches.add(batch);
        fetchedTo = batch.next();
    }

    @Nullable
    Batch take() {
        Batch batch = batches.poll();
        if (batch != null) {
            bytes.addAndGet(-batch.bytes());
        }
        return batch;
    }

    long fetchedTo() {
        return fetchedTo;
    }

    boolean wantsMore(long limitBytes) {
        return fetchedTo < end && bytes.get() < limitBytes;
    }

    private static long sizeOf(ConsumerRecord<?, ?> record) {
        long size = (long) RECORD_OVERHEAD_BYTES + record.serializedKeySize() + record.serializedValueSize();
        for (var header : record.headers().toArray()) {
            size += RECORD_OVERHEAD_BYTES + (header.value() == null ? 0 : header.value().length);
        }
        return size;
    }
}
