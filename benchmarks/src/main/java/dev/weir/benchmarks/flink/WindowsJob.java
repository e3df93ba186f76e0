package dev.weir.benchmarks.flink;

import dev.weir.benchmarks.workload.Windows;
import java.time.Duration;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.types.LongValue;
import org.apache.flink.util.Collector;

/** Counts per window, aggregated as they arrive. Only the key crosses the shuffle, beside the record's timestamp. */
final class WindowsJob {
    private WindowsJob() {}

    static DataStream<Long> results(StreamExecutionEnvironment env, Windows workload) {
        return FeedSource.readings(env, workload.readings())
                .map((Tuple3<Long, Long, Long> reading) -> reading.f0, Types.LONG)
                .keyBy(key -> key, Types.LONG)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(Windows.SIZE_MILLIS)))
                .aggregate(new Count(), new Result());
    }

    private static final class Count implements AggregateFunction<Long, LongValue, Long> {
        @Override
        public LongValue createAccumulator() {
            return new LongValue();
        }

        @Override
        public LongValue add(Long key, LongValue count) {
            count.setValue(count.getValue() + 1);
            return count;
        }

        @Override
        public LongValue merge(LongValue one, LongValue other) {
            return new LongValue(one.getValue() + other.getValue());
        }

        @Override
        public Long getResult(LongValue count) {
            return count.getValue();
        }
    }

    private static final class Result implements WindowFunction<Long, Long, Long, TimeWindow> {
        @Override
        public void apply(Long key, TimeWindow window, Iterable<Long> count, Collector<Long> out) {
            out.collect(Windows.result(key, window.getEnd(), count.iterator().next()));
        }
    }
}
