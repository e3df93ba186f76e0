package dev.weir.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.json.Json;
import dev.weir.spi.Fingerprint;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * The compacted topic that holds one writer's last {@link Fingerprint}. Each writer has its own, since another's open
 * transaction would hide everything behind it from a reader.
 */
record MarkerTopic(Target target) {
    private static final Json<Fingerprint> JSON = Json.of(Fingerprint.class);
    private static final int FIRST_LOOK_OFFSETS = 16;
    private static final Duration POLL = Duration.ofMillis(100);

    static byte[] encode(Fingerprint fingerprint) {
        return JSON.writeBytes(fingerprint);
    }

    static Fingerprint decode(byte[] bytes) {
        return JSON.read(bytes, 0, bytes.length);
    }

    ProducerRecord<byte[], byte[]> recordOf(Fingerprint fingerprint) {
        return new ProducerRecord<>(target.id(), 0, target.writer().getBytes(UTF_8), encode(fingerprint));
    }

    /** The last committed fingerprint. It is final only once a new producer has settled its predecessor's transaction. */
    Fingerprint read() {
        TopicPartition partition = new TopicPartition(target.id(), 0);
        List<TopicPartition> only = List.of(partition);
        KafkaConsumer<byte[], byte[]> consumer = Clients.consumer(target.kafka());
        try {
            consumer.assign(only);
            long first = requireNonNull(consumer.beginningOffsets(only).get(partition));
            long end = requireNonNull(consumer.endOffsets(only).get(partition));
            Fingerprint found = Fingerprint.NONE;
            // Any number of aborted transactions may follow it.
            for (long span = FIRST_LOOK_OFFSETS; found.equals(Fingerprint.NONE) && end > first; span *= 2) {
                long from = Math.max(first, end - span);
                found = lastBetween(consumer, partition, from, end);
                end = from;
            }
            return found;
        } finally {
            Clients.drop(consumer);
        }
    }

    private Fingerprint lastBetween(
            KafkaConsumer<byte[], byte[]> consumer, TopicPartition partition, long from, long end) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Clients.timeoutMillis(target.kafka()));
        Fingerprint last = Fingerprint.NONE;
        consumer.seek(partition, from);
        while (consumer.position(partition) < end) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("The topic '" + target.id() + "' was not read in time.");
            }
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
                last = decode(record.value());
            }
        }
        return last;
    }
}
