package dev.weir.kafka;

import dev.weir.error.WeirException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/** Makes a source's elements from fetched records. One thread at a time calls it. */
interface Decoder<T> {
    @FunctionalInterface
    interface Factory<T> extends Serializable {
        Decoder<T> create();
    }

    T decode(ConsumerRecord<byte[], byte[]> record);

    void close();

    private static <T> @Nullable T read(Serde<T> serde, ConsumerRecord<?, ?> record, byte @Nullable [] bytes) {
        return bytes == null ? null : serde.deserializer().deserialize(record.topic(), record.headers(), bytes);
    }

    record Values<V>(Serde<V> values) implements Decoder<V> {
        @Override
        public V decode(ConsumerRecord<byte[], byte[]> record) {
            V value = read(values, record, record.value());
            if (value == null) {
                throw new WeirException(
                        "The record is a tombstone, which has no value. KafkaSource.records reads those.");
            }
            return value;
        }

        @Override
        public void close() {
            values.close();
        }
    }

    record Whole<K, V>(Serde<K> keys, Serde<V> values) implements Decoder<KafkaRecord<K, V>> {
        @Override
        public KafkaRecord<K, V> decode(ConsumerRecord<byte[], byte[]> record) {
            return new KafkaRecord<>(
                    read(keys, record, record.key()),
                    read(values, record, record.value()),
                    record.timestamp(),
                    headersOf(record),
                    record.partition(),
                    record.offset());
        }

        private static List<Header> headersOf(ConsumerRecord<?, ?> record) {
            var headers = record.headers().toArray();
            return headers.length == 0
                    ? List.of()
                    : Arrays.stream(headers)
                            .map(header -> new Header(header.key(), header.value()))
                            .toList();
        }

        @Override
        public void close() {
            keys.close();
            values.close();
        }
    }
}
