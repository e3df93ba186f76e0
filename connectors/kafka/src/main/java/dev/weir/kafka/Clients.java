package dev.weir.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes Kafka's clients. The user's properties override the defaults given here. */
final class Clients {
    private static final int BATCH_BYTES = 256 * 1024;

    private Clients() {}

    /** How long a request may go unanswered. It is shorter than Kafka's default, so that an outage shows soon. */
    static int timeoutMillis(Kafka kafka) {
        return kafka.number("request.timeout.ms", 10_000);
    }

    static int maxRecordBytes(Kafka kafka) {
        return kafka.number("max.request.size", 1024 * 1024);
    }

    static Admin admin(Kafka kafka) {
        return Admin.create(settings(kafka, Map.of("default.api.timeout.ms", timeoutMillis(kafka))));
    }

    static KafkaConsumer<byte[], byte[]> consumer(Kafka kafka) {
        Map<String, Object> defaults = Map.of(
                "default.api.timeout.ms",
                timeoutMillis(kafka),
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "none",
                "allow.auto.create.topics",
                false,
                "max.poll.records",
                16_384,
                // A fetch that waits on quiet partitions keeps a resumed one on the same broker waiting too.
                "fetch.max.wait.ms",
                50,
                "receive.buffer.bytes",
                -1);
        return new KafkaConsumer<>(settings(kafka, defaults), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    static KafkaProducer<byte[], byte[]> producer(Kafka kafka, String transactionalId) {
        Map<String, Object> defaults = Map.of(
                "transactional.id",
                transactionalId,
                "max.block.ms",
                2L * timeoutMillis(kafka),
                "batch.size",
                Math.min(BATCH_BYTES, maxRecordBytes(kafka)),
                // A commit sends what lingers.
                "linger.ms",
                50,
                "retry.backoff.ms",
                20);
        return new KafkaProducer<>(settings(kafka, defaults), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Closes without waiting for a broker that may be gone. */
    static void drop(KafkaConsumer<?, ?> consumer) {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    /** Waits for an answer of the admin client, which has its own time limit. */
    static <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    static Thread startThread(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Map<String, Object> settings(Kafka kafka, Map<String, Object> defaults) {
        Map<String, Object> settings = new HashMap<>(defaults);
        settings.put("request.timeout.ms", timeoutMillis(kafka));
        settings.putAll(kafka.properties());
        return settings;
    }
}
