package dev.weir.benchmarks.kafka;

import dev.weir.benchmarks.trial.Trial;
import dev.weir.broker.LocalBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;

/** Fills a topic of a new broker, and times a {@link CountJob} by what a read-committed consumer sees of its output. */
public final class KafkaTrial implements Trial {
    private static final int INPUT_PARTITIONS = 4;
    private static final Duration LIMIT = Duration.ofMinutes(5);

    /** How many events the output accounted for at some moment. */
    private record Reading(long events, long nanos) {}

    /** Takes the job's class, the number of keys and the number of events. */
    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        int keys = Integer.parseInt(arguments.get(1));
        long events = Long.parseLong(arguments.get(2));
        try (LocalBroker broker =
                LocalBroker.start(folder.resolve("broker"), List.of("-XX:+UseParallelGC", "-Xmx1g"))) {
            broker.create(new NewTopic(CountJob.INPUT, INPUT_PARTITIONS, (short) 1));
            broker.create(new NewTopic(CountJob.OUTPUT, 1, (short) 1));
            long[] expected = fill(broker, keys, events);
            Trial.create(CountJob.class, arguments.get(0)).start(broker.servers(), folder.resolve("state"));
            return watch(broker, expected, events);
        }
    }

    /** Returns each key's count. */
    private static long[] fill(LocalBroker broker, int keys, long events) {
        long[] counts = new long[keys];
        byte[] payload = new byte[Long.BYTES];
        SplittableRandom random = new SplittableRandom(1);
        Map<String, Object> settings =
                Map.of("bootstrap.servers", broker.servers(), "batch.size", 256 * 1024, "linger.ms", 100);
        try (var producer = new KafkaProducer<>(settings, new LongSerializer(), new ByteArraySerializer())) {
            for (long event = 0; event < events; event++) {
                int key = random.nextInt(keys);
                counts[key]++;
                var unused = producer.send(new ProducerRecord<>(CountJob.INPUT, (long) key, payload));
            }
        }
        return counts;
    }

    private static Map<String, Number> watch(LocalBroker broker, long[] expected, long events) throws IOException {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker.servers(),
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest",
                "max.poll.records",
                16_384);
        TopicPartition output = new TopicPartition(CountJob.OUTPUT, 0);
        long deadline = System.nanoTime() + LIMIT.toNanos();
        long[] counts = new long[expected.length];
        long counted = 0;
        long results = 0;
        Reading warm = null;
        try (var consumer = new KafkaConsumer<>(settings, new LongDeserializer(), new LongDeserializer())) {
            consumer.assign(List.of(output));
            while (counted < events && System.nanoTime() - deadline < 0) {
                for (ConsumerRecord<Long, Long> result : consumer.poll(Duration.ofMillis(100))) {
                    int key = result.key().intValue();
                    require(result.value() > counts[key], "A count was repeated, or went back.");
                    counted += result.value() - counts[key];
                    counts[key] = result.value();
                    results++;
                }
                if (warm == null
                        && counted >= events / 5
                        && consumer.currentLag(output).orElse(1) == 0) {
                    warm = new Reading(counted, System.nanoTime());
                }
            }
            Reading last = new Reading(counted, System.nanoTime());
            require(Arrays.equals(counts, expected), "The last counts differ from a plain recomputation.");
            return figures(Objects.requireNonNullElse(warm, last), last, results);
        }
    }

    private static Map<String, Number> figures(Reading warm, Reading last, long results) throws IOException {
        require(warm.events() < last.events(), "The input was too short to be timed.");
        double seconds = (last.nanos() - warm.nanos()) / 1e9;
        return Map.of(
                "events_per_second", Math.round((last.events() - warm.events()) / seconds),
                "seconds", Trial.rounded(seconds),
                "results", results,
                "peak_rss_bytes", Trial.peakRssBytes());
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
