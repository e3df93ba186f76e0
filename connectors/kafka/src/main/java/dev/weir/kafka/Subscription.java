package dev.weir.kafka;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What a source reads, whatever it decodes that to.
 *
 * @param group the consumer group that is told the committed offsets
 */
record Subscription(
        Kafka kafka,
        String topic,
        boolean bounded,
        boolean startsAtLatest,
        boolean skipsRemoved,
        @Nullable String group)
        implements Serializable {
    Subscription withBounded(boolean ends) {
        return new Subscription(kafka, topic, ends, startsAtLatest, skipsRemoved, group);
    }

    Subscription withStartAtLatest() {
        return new Subscription(kafka, topic, bounded, true, skipsRemoved, group);
    }

    Subscription withRemovedSkipped() {
        return new Subscription(kafka, topic, bounded, startsAtLatest, true, group);
    }

    Subscription withGroup(String name) {
        return new Subscription(kafka, topic, bounded, startsAtLatest, skipsRemoved, name);
    }

    TopicPartition partition(int number) {
        return new TopicPartition(topic, number);
    }

    /** A split has the name that Kafka's tools give its partition, such as {@code orders-3}. */
    TopicPartition partitionOf(String split) {
        return partition(Integer.parseInt(split.substring(topic.length() + 1)));
    }
}
