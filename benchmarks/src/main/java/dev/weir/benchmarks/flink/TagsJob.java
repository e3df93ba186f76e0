package dev.weir.benchmarks.flink;

import dev.weir.benchmarks.workload.Generator;
import dev.weir.benchmarks.workload.TagCounts;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.types.LongValue;
import org.apache.flink.util.Collector;

/** Counts in a map per user. They are changed in place, which only the heap backend allows. */
final class TagsJob extends KeyedProcessFunction<Long, Tuple2<Long, Long>, Long> {
    @SuppressWarnings("NullAway.Init") // Flink calls open first
    private transient MapState<Long, LongValue> counts;

    static DataStream<Long> results(StreamExecutionEnvironment env, TagCounts workload) {
        Generator<Tuple2<Long, Long>> generator = index -> {
            TagCounts.Tagged event = workload.at(index);
            return Tuple2.of(event.user(), event.tag());
        };
        return FeedSource.events(env, Types.TUPLE(Types.LONG, Types.LONG), generator)
                .keyBy(event -> event.f0, Types.LONG)
                .process(new TagsJob());
    }

    @Override
    public void open(OpenContext context) {
        counts = getRuntimeContext().getMapState(new MapStateDescriptor<>("counts", Long.class, LongValue.class));
    }

    @Override
    public void processElement(Tuple2<Long, Long> event, Context context, Collector<Long> out) throws Exception {
        LongValue count = counts.get(event.f1);
        if (count == null) {
            count = new LongValue();
            counts.put(event.f1, count);
        }
        count.setValue(count.getValue() + 1);
        out.collect(count.getValue());
    }
}
