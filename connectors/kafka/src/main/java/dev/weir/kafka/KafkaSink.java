package dev.weir.kafka;

import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.function.Mapper;
import dev.weir.type.DataType;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Writes to a topic, exactly once for those who read it with {@code isolation.level=read_committed}. Output is durable
 * in Weir's commit before its transaction begins, so a transaction that is lost is made again.
 */
public final class KafkaSink<T> implements Sink<T> {
    private final Target target;
    private final RecordPreparer.Part<T, ?> value;
    private final RecordPreparer.@Nullable Part<T, ?> key;
    private final @Nullable Mapper<? super T, Instant> timestamp;
    private final @Nullable Mapper<? super T, List<Header>> headers;

    private KafkaSink(
            Target target,
            RecordPreparer.Part<T, ?> value,
            RecordPreparer.@Nullable Part<T, ?> key,
            @Nullable Mapper<? super T, Instant> timestamp,
            @Nullable Mapper<? super T, List<Header>> headers) {
        this.target = target;
        this.value = value;
        this.key = key;
        this.timestamp = timestamp;
        this.headers = headers;
    }

    /**
     * Writes each element as a record's value.
     *
     * @param writer a name, such as the pipeline's, that no other sink of this topic has. Kafka keeps under it how far
     *     this state has delivered, and only one process at a time can write under it.
     */
    public static <T> KafkaSink<T> to(Kafka kafka, String topic, String writer, Format<T> format) {
        return to(kafka, topic, writer, (T element) -> element, format);
    }

    /** The same with a part of each element as the value. Null makes a tombstone. */
    public static <T, V> KafkaSink<T> to(
            Kafka kafka, String topic, String writer, Mapper<T, ? extends @Nullable V> value, Format<V> format) {
        return new KafkaSink<>(
                new Target(kafka, topic, writer), new RecordPreparer.Part<>(value, format), null, null, null);
    }

    /** Gives the records keys, by which the producer also chooses their partitions. */
    public <K> KafkaSink<T> withKey(Mapper<? super T, ? extends K> function, Format<K> format) {
        return new KafkaSink<>(target, value, new RecordPreparer.Part<T, K>(function, format), timestamp, headers);
    }

    /** Gives the records timestamps, in place of the time of delivery. */
    public KafkaSink<T> withTimestamp(Mapper<? super T, Instant> function) {
        return new KafkaSink<>(target, value, key, function, headers);
    }

    public KafkaSink<T> withHeaders(Mapper<? super T, List<Header>> function) {
        return new KafkaSink<>(target, value, key, timestamp, function);
    }

    /** Leaves out the servers, whose names may change. Another cluster is noticed by its marker. */
    @Override
    public String destination() {
        return "the Kafka topic '" + target.topic() + "' as '" + target.writer() + "'";
    }

    @Override
    public Preparer<T> preparer(DataType<T> type) {
        return new RecordPreparer<>(target, key, value, timestamp, headers);
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) throws IOException {
        try {
            return new TransactionWriter(target, history);
        } catch (KafkaException e) {
            throw Failures.outageOrThrow(target.kafka(), e);
        }
    }
}
