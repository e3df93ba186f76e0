package dev.weir.benchmarks.kafka;

import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.Stores;

/** The count on Kafka Streams. Its cache holds every key, so each goes to the changelog and the output once a commit. */
public final class StreamsCount implements CountJob {
    @Override
    public void start(String servers, Path folder) {
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream(INPUT, Consumed.with(Serdes.Long(), Serdes.ByteArray()))
                .groupByKey()
                .count(Materialized.as(Stores.inMemoryKeyValueStore("counts")))
                .toStream()
                .to(OUTPUT, Produced.with(Serdes.Long(), Serdes.Long()));

        Properties settings = new Properties();
        settings.put("application.id", "count");
        settings.put("bootstrap.servers", servers);
        settings.put("state.dir", folder.toString());
        settings.put("processing.guarantee", StreamsConfig.EXACTLY_ONCE_V2);
        settings.put("commit.interval.ms", 1000);
        settings.put("num.stream.threads", WORKERS);
        settings.put("statestore.cache.max.bytes", 1L << 30);
        settings.put("consumer.max.poll.records", 16_384);
        settings.put("buffered.records.per.partition", 100_000);
        settings.put("consumer.receive.buffer.bytes", -1);
        settings.put("consumer.fetch.max.wait.ms", 50);
        settings.put("producer.batch.size", 256 * 1024);
        settings.put("producer.retry.backoff.ms", 20);
        settings.put("producer.transaction.timeout.ms", 60_000);
        new KafkaStreams(builder.build(), new StreamsConfig(settings)).start();
    }
}
