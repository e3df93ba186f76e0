package dev.weir.benchmarks.weir;

import dev.weir.Job;
import dev.weir.benchmarks.trial.Feed;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.sql.Frame;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Times a top-three query over ten million keys of a running job, and watches for pauses in its ingest. */
public final class LiveQueryTrial implements Trial {
    private static final LongCounts WORKLOAD = new LongCounts(10_000_000);
    private static final int QUERIES = 5;
    private static final String STATE = "counter_count";
    private static final String TOP_THREE = "select * from " + STATE + " order by value desc limit 3";

    record Count(long key, long value) {}

    record Totals(long keys, long events) {}

    private final AtomicLong longestPauseNanos = new AtomicLong();

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws InterruptedException {
        Rig rig = Rig.install(WORKLOAD);
        Map<String, Number> figures = new TreeMap<>();
        try (Job job = WeirRunner.start(WORKLOAD, folder)) {
            rig.meter().await(3L * WORKLOAD.keys());
            Trial.inBackground(() -> watch(rig.feed()));
            long start = System.nanoTime();
            figures.put("first_query_seconds", timeQuery(job));
            double[] seconds = IntStream.range(0, QUERIES)
                    .mapToDouble(query -> timeQuery(job))
                    .sorted()
                    .toArray();
            figures.put("query_seconds_median", seconds[QUERIES / 2]);
            figures.put("query_seconds_worst", seconds[QUERIES - 1]);
            figures.put("ingest_pause_ms_with_queries", takePauseMillis());
            TimeUnit.NANOSECONDS.sleep(System.nanoTime() - start);
            figures.put("ingest_pause_ms_without", takePauseMillis());
            verify(job, rig);
        }
        return figures;
    }

    private static double timeQuery(Job job) {
        long start = System.nanoTime();
        try (Frame counts = Frame.of(job.snapshot(), STATE)) {
            counts.sql(TOP_THREE).toList(Count.class);
        }
        return Trial.rounded((System.nanoTime() - start) / 1e9);
    }

    private void watch(Feed feed) throws InterruptedException {
        long position = feed.position();
        long movedAt = System.nanoTime();
        while (!feed.hasEnded()) {
            Thread.sleep(1);
            long now = System.nanoTime();
            longestPauseNanos.accumulateAndGet(now - movedAt, Math::max);
            if (feed.position() != position) {
                position = feed.position();
                movedAt = now;
            }
        }
    }

    private long takePauseMillis() {
        return TimeUnit.NANOSECONDS.toMillis(longestPauseNanos.getAndSet(0));
    }

    /** Ends the job, and checks that SQL sees each key once and each event counted. */
    private static void verify(Job job, Rig rig) throws InterruptedException {
        Totals expected = new Totals(WORKLOAD.keys(), rig.feed().end());
        job.await();
        try (Frame counts = Frame.of(job.snapshot(), STATE)) {
            List<Totals> totals = counts.sql("select count(*) as keys, sum(value) as events from " + STATE)
                    .toList(Totals.class);
            if (!totals.equals(List.of(expected))) {
                throw new IllegalStateException("SQL gave " + totals + ", but the feed " + expected + ".");
            }
        }
    }
}
