package dev.weir.benchmarks.flink;

import dev.weir.benchmarks.flink.LocalFlink.Backend;
import dev.weir.benchmarks.workload.Generator;
import dev.weir.benchmarks.workload.JsonCounts;
import dev.weir.benchmarks.workload.JsonCounts.Click;
import dev.weir.benchmarks.workload.WordCounts;
import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.serialization.RuntimeContextInitializationContextAdapters;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.LongValue;

/** The running counts. */
final class CountJobs {
    private CountJobs() {}

    static DataStream<Long> longs(StreamExecutionEnvironment env, Generator<Long> keys, Backend backend) {
        return count(FeedSource.events(env, Types.LONG, keys), backend);
    }

    static DataStream<Long> words(StreamExecutionEnvironment env, WordCounts workload, Backend backend) {
        return count(FeedSource.events(env, Types.STRING, workload::word), backend);
    }

    static DataStream<Long> json(StreamExecutionEnvironment env, JsonCounts workload, Backend backend) {
        DataStream<byte[]> documents =
                FeedSource.events(env, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO, workload::document);
        return count(documents.map(new UserOfClick()), backend);
    }

    private static <K> DataStream<Long> count(DataStream<K> keys, Backend backend) {
        return keys.keyBy(key -> key, keys.getType()).map(new Counter<>(backend), Types.LONG);
    }

    private static final class UserOfClick extends RichMapFunction<byte[], String> {
        private final JsonDeserializationSchema<Click> json = new JsonDeserializationSchema<>(Click.class);

        @Override
        public void open(OpenContext context) {
            json.open(RuntimeContextInitializationContextAdapters.deserializationAdapter(getRuntimeContext()));
        }

        @Override
        public String map(byte[] document) throws IOException {
            return json.deserialize(document).user();
        }
    }

    private static final class Counter<K> extends RichMapFunction<K, Long> {
        private final Backend backend;

        @SuppressWarnings("NullAway.Init") // Flink calls open first
        private transient MutableState<LongValue> counts;

        Counter(Backend backend) {
            this.backend = backend;
        }

        @Override
        public void open(OpenContext context) {
            var descriptor = new ValueStateDescriptor<>("count", LongValue.class);
            counts = new MutableState<>(getRuntimeContext().getState(descriptor), backend, LongValue::new);
        }

        @Override
        public Long map(K key) throws IOException {
            LongValue count = counts.get();
            count.setValue(count.getValue() + 1);
            counts.changed(count);
            return count.getValue();
        }
    }
}
