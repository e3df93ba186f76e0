package dev.weir.kafka;

import dev.weir.Pipeline;
import dev.weir.connector.Extent;
import dev.weir.connector.Source;
import dev.weir.connector.SourceReader;
import dev.weir.connector.TextParser;
import dev.weir.error.WeirException;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.type.DataType;
import dev.weir.type.NullableType;
import dev.weir.type.RecordType;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;

/**
 * Reads the committed records of a topic. Each partition is a split, with a watermark of its own. By default it starts
 * at the earliest offsets, never ends, and takes up partitions that are added.
 */
public final class KafkaSource<T> implements Source<T, Position> {
    private final Subscription what;
    private final DataType<T> type;
    private final Decoder.Factory<T> decoders;
    private final RecordText text;

    private KafkaSource(Subscription what, DataType<T> type, Decoder.Factory<T> decoders, RecordText text) {
        this.what = what;
        this.type = type;
        this.decoders = decoders;
        this.text = text;
    }

    /** The records' values alone. A tombstone has none, and is a bad record. */
    public static <V> KafkaSource<V> values(Kafka kafka, String topic, Format<V> values) {
        return new KafkaSource<>(
                whole(kafka, topic), values.type(), () -> new Decoder.Values<>(values.newSerde()), RecordText.VALUE);
    }

    /** Whole records, with their keys, timestamps and headers, tombstones included. */
    public static <K, V> KafkaSource<KafkaRecord<K, V>> records(
            Kafka kafka, String topic, Format<K> keys, Format<V> values) {
        return new KafkaSource<>(
                whole(kafka, topic),
                DataType.generic(KafkaRecord.class, keys.type(), values.type()),
                () -> new Decoder.Whole<>(keys.newSerde(), values.newSerde()),
                RecordText.WHOLE);
    }

    /**
     * Reads records grouped by their own key, each key's in the order of its partition. That is the order in which they
     * were written, as long as producers keep a key in one partition. A record without a key is a bad record.
     */
    @SuppressWarnings("unchecked") // records() made the type from that of the keys
    public static <K, V> OrderedKeyedStream<K, KafkaRecord<K, V>> readByKey(
            Pipeline pipeline, String name, KafkaSource<KafkaRecord<K, V>> source) {
        RecordType<?> record = (RecordType<?>) source.type;
        NullableType<K> key =
                (NullableType<K>) record.fields().get(record.indexOf("key")).type();
        return pipeline.read(name, source)
                .keyBy(KafkaSource::<K>keyOf, key.element())
                .assumeOrdered("A key's records are in one partition, which is read in order.");
    }

    /** Ends at the offsets that the partitions have when the state is new. A resumed run keeps to those. */
    public KafkaSource<T> withEndAtLatest() {
        return reading(what.withBounded(true));
    }

    /** Passes over what the topic holds when the state is new. Partitions added later are read from their start. */
    public KafkaSource<T> withStartAtLatest() {
        return reading(what.withStartAtLatest());
    }

    /** Goes on with a warning where retention has removed records that were not yet read. Otherwise the run fails. */
    public KafkaSource<T> withRemovedSkipped() {
        return reading(what.withRemovedSkipped());
    }

    /** Copies committed offsets to a consumer group, for tools that show lag. They are never read back. */
    public KafkaSource<T> withGroup(String group) {
        return reading(what.withGroup(group));
    }

    @Override
    public Optional<DataType<T>> elementType() {
        return Optional.of(type);
    }

    @Override
    public DataType<Position> positionType() {
        return DataType.of(Position.class);
    }

    @Override
    public SourceReader<T, Position> open(Map<String, Position> positions) throws IOException {
        try {
            return TopicReader.open(what, positions, new Decoders<>(decoders, text));
        } catch (KafkaException e) {
            throw Failures.outageOrThrow(what.kafka(), e);
        }
    }

    @Override
    public Optional<TextParser<T>> textParser() {
        return Optional.of(rejected -> {
            Decoder<T> decoder = decoders.create();
            try {
                return Optional.of(decoder.decode(text.read(what.topic(), rejected)));
            } finally {
                decoder.close();
            }
        });
    }

    /** A run that follows its input passes over {@link #withEndAtLatest}. */
    @Override
    public SourceReader<T, Position> open(Map<String, Position> positions, Extent extent) throws IOException {
        boolean bounded = what.bounded() && extent == Extent.TO_END;
        return reading(what.withBounded(bounded)).open(positions);
    }

    private KafkaSource<T> reading(Subscription changed) {
        return new KafkaSource<>(changed, type, decoders, text);
    }

    private static Subscription whole(Kafka kafka, String topic) {
        return new Subscription(kafka, topic, false, false, false, null);
    }

    private static <K> K keyOf(KafkaRecord<K, ?> record) {
        K key = record.key();
        if (key == null) {
            throw new WeirException("The record has no key. Read the topic with Pipeline.read, and key it by a field.");
        }
        return key;
    }
}
