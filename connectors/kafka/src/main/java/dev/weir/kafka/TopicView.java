package dev.weir.kafka;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * A topic as it was at one moment.
 *
 * @param firsts the earliest offset of each partition
 * @param ends the offset before which each partition's transactions are all decided
 */
record TopicView(String id, List<Long> firsts, List<Long> ends, long takenAtNanos) {
    static TopicView take(Admin admin, Subscription what) {
        long now = System.nanoTime();
        TopicDescription topic = requireNonNull(
                Clients.await(admin.describeTopics(List.of(what.topic())).allTopicNames())
                        .get(what.topic()));
        List<TopicPartition> partitions = IntStream.range(0, topic.partitions().size())
                .mapToObj(what::partition)
                .toList();
        return new TopicView(
                topic.topicId().toString(),
                offsets(admin, partitions, OffsetSpec.earliest()),
                offsets(admin, partitions, OffsetSpec.latest()),
                now);
    }

    int partitions() {
        return ends.size();
    }

    void requireId(String known, String topic) {
        if (!id.equals(known)) {
            throw new WeirException(
                    "The topic '" + topic + "' is not the one that this state has read: it was deleted and"
                            + " created again, or this is another cluster. Check the servers, or start over with --fresh.");
        }
    }

    private static List<Long> offsets(Admin admin, List<TopicPartition> partitions, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> request = new HashMap<>();
        partitions.forEach(partition -> request.put(partition, which));
        var answer = admin.listOffsets(request, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED));
        return partitions.stream()
                .map(partition ->
                        Clients.await(answer.partitionResult(partition)).offset())
                .toList();
    }
}
