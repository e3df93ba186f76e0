package dev.weir.kafka;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record as it was read from a topic.
 *
 * @param value null for a tombstone
 * @param timestamp milliseconds since 1970, from the producer or the broker as the topic has it
 */
public record KafkaRecord<K, V>(
        @Nullable K key, @Nullable V value, long timestamp, List<Header> headers, int partition, long offset) {
    public boolean isTombstone() {
        return value == null;
    }
}
