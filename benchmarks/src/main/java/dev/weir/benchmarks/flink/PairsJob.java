package dev.weir.benchmarks.flink;

import dev.weir.benchmarks.workload.Pairs;
import java.time.Duration;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;

/** An interval join. Only the key and the amount cross the shuffle, beside the record's timestamp. */
final class PairsJob extends ProcessJoinFunction<Tuple2<Long, Long>, Tuple2<Long, Long>, Long> {
    /** Each element scans all that the other side holds for its key, so it pays to let go of elements soon. */
    private static final long WATERMARK_EVERY_MILLIS = 20;

    static DataStream<Long> results(StreamExecutionEnvironment env, Pairs workload) {
        env.getConfig().setAutoWatermarkInterval(WATERMARK_EVERY_MILLIS);
        DataStream<Tuple2<Long, Long>> readings = FeedSource.readings(env, workload::at)
                .map(
                        (Tuple3<Long, Long, Long> reading) -> Tuple2.of(reading.f0, reading.f2),
                        Types.TUPLE(Types.LONG, Types.LONG));
        Duration reach = Duration.ofMillis(Pairs.REACH_MILLIS);
        return side(readings, true)
                .intervalJoin(side(readings, false))
                .between(reach.negated(), reach)
                .process(new PairsJob());
    }

    private static KeyedStream<Tuple2<Long, Long>, Long> side(DataStream<Tuple2<Long, Long>> readings, boolean left) {
        return readings.filter(reading -> Pairs.isLeft(reading.f1) == left).keyBy(reading -> reading.f0, Types.LONG);
    }

    @Override
    public void processElement(
            Tuple2<Long, Long> left, Tuple2<Long, Long> right, Context context, Collector<Long> out) {
        out.collect(Pairs.result(left.f0, context.getTimestamp(), left.f1, right.f1));
    }
}
