package dev.weir.kafka;

import dev.weir.connector.Chunk;
import dev.weir.connector.OutageException;
import dev.weir.connector.SplitReader;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Cuts a partition's fetched batches into chunks. */
final class PartitionReader<T> implements SplitReader<T, Position> {
    private final TopicPartition partition;
    private final Fetcher fetcher;
    private final TopicWatch watch;
    private final Decoders<T> decoders;
    private final Backlog backlog;
    private Position position;
    private Backlog.@Nullable Batch batch;
    private int taken;

    PartitionReader(TopicPartition partition, Position start, Fetcher fetcher, TopicWatch watch, Decoders<T> decoders) {
        this.partition = partition;
        this.position = start;
        this.fetcher = fetcher;
        this.watch = watch;
        this.decoders = decoders;
        this.backlog = new Backlog(start);
        fetcher.add(partition, backlog);
    }

    @Override
    public Optional<Chunk<T, Position>> poll(int maxRecords) throws OutageException {
        if (hasEnded()) {
            return Optional.empty();
        }
        if (batch == null) {
            batch = backlog.take();
            taken = 0;
        }
        Backlog.Batch current = batch;
        watch.check(current == null);
        fetcher.check();
        return current == null ? Optional.empty() : Optional.of(cut(current, maxRecords));
    }

    private Chunk<T, Position> cut(Backlog.Batch current, int maxRecords) {
        List<ConsumerRecord<byte[], byte[]>> records = current.records();
        int from = taken;
        taken += Math.min(maxRecords, records.size() - from);
        if (taken == records.size()) {
            position = position.at(current.next());
            batch = null;
        } else {
            position = position.at(records.get(taken).offset());
        }
        long bytes = current.bytes() * (taken - from) / Math.max(1, records.size());
        return new RecordChunk<>(records.subList(from, taken), position, bytes, decoders);
    }

    @Override
    public boolean hasEnded() {
        return position.next() >= position.end();
    }

    @Override
    public boolean isCaughtUp() {
        return backlog.fetchedTo() == position.next() && watch.endsBy(partition.partition(), position.next());
    }

    @Override
    public void close() {
        fetcher.remove(partition, backlog);
    }
}
