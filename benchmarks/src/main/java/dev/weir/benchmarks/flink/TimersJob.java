package dev.weir.benchmarks.flink;

import static dev.weir.benchmarks.workload.Timers.QUIET_MILLIS;

import dev.weir.benchmarks.flink.LocalFlink.Backend;
import dev.weir.benchmarks.workload.Timers;
import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** Visits that a timer closes. A visit is an array of three longs, which is mutable and needs no reflection. */
final class TimersJob extends KeyedProcessFunction<Long, Tuple3<Long, Long, Long>, Long> {
    private static final int EVENTS = 0;
    private static final int TOTAL = 1;
    private static final int LAST_TIME = 2;

    private final Backend backend;

    @SuppressWarnings("NullAway.Init") // Flink calls open first
    private transient MutableState<long[]> visits;

    private TimersJob(Backend backend) {
        this.backend = backend;
    }

    static DataStream<Long> results(StreamExecutionEnvironment env, Timers workload, Backend backend) {
        return FeedSource.readings(env, workload.readings()::at)
                .setParallelism(1) // keeps each key's readings in order
                .keyBy(reading -> reading.f0, Types.LONG)
                .process(new TimersJob(backend));
    }

    @Override
    public void open(OpenContext context) {
        var descriptor = new ValueStateDescriptor<>("visit", long[].class);
        visits = new MutableState<>(getRuntimeContext().getState(descriptor), backend, () -> new long[3]);
    }

    @Override
    public void processElement(Tuple3<Long, Long, Long> reading, Context context, Collector<Long> out)
            throws IOException {
        long[] visit = visits.get();
        if (visit[EVENTS] > 0) {
            long due = visit[LAST_TIME] + QUIET_MILLIS;
            context.timerService().deleteEventTimeTimer(due);
            // Watermarks are periodic, so a reading can overtake a timer that is due.
            if (due <= reading.f1) {
                out.collect(result(reading.f0, visit));
                Arrays.fill(visit, 0);
            }
        }
        visit[EVENTS]++;
        visit[TOTAL] += reading.f2;
        visit[LAST_TIME] = reading.f1;
        visits.changed(visit);
        context.timerService().registerEventTimeTimer(reading.f1 + QUIET_MILLIS);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Long> out) throws IOException {
        out.collect(result(context.getCurrentKey(), visits.get()));
        visits.state().clear();
    }

    private static long result(long key, long[] visit) {
        return Timers.result(key, visit[EVENTS], visit[TOTAL], visit[LAST_TIME]);
    }
}
