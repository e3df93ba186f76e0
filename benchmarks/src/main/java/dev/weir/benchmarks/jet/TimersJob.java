package dev.weir.benchmarks.jet;

import static dev.weir.benchmarks.workload.Timers.QUIET_MILLIS;

import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.StreamStage;
import dev.weir.benchmarks.workload.Readings.Reading;
import dev.weir.benchmarks.workload.Timers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Visits that close when their state expires, which is Jet's form of a timer. A visit is an array of three longs,
 * which is mutable and has a built-in serializer.
 */
final class TimersJob {
    private static final int EVENTS = 0;
    private static final int TOTAL = 1;
    private static final int LAST_TIME = 2;

    private TimersJob() {}

    static StreamStage<Long> results(Pipeline pipeline, Timers workload) {
        // One source keeps each key's readings in order.
        return FeedSource.events(pipeline, 1, workload.readings()::at)
                .withTimestamps(Reading::time, 0)
                .groupingKey(Reading::key)
                .mapStateful(
                        QUIET_MILLIS, () -> new long[3], TimersJob::update, (visit, key, time) -> result(key, visit));
    }

    private static @Nullable Long update(long[] visit, Long key, Reading reading) {
        Long closed = null;
        // Watermarks are periodic, so a reading can overtake an expiry that is due.
        if (visit[EVENTS] > 0 && visit[LAST_TIME] + QUIET_MILLIS <= reading.time()) {
            closed = result(key, visit);
            Arrays.fill(visit, 0);
        }
        visit[EVENTS]++;
        visit[TOTAL] += reading.amount();
        visit[LAST_TIME] = reading.time();
        return closed;
    }

    private static long result(long key, long[] visit) {
        return Timers.result(key, visit[EVENTS], visit[TOTAL], visit[LAST_TIME]);
    }
}
