package dev.weir.benchmarks.weir;

import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Pipeline;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.benchmarks.workload.JsonCounts;
import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.benchmarks.workload.Nexmark;
import dev.weir.benchmarks.workload.Pairs;
import dev.weir.benchmarks.workload.RowCounts;
import dev.weir.benchmarks.workload.Sessions;
import dev.weir.benchmarks.workload.SpilledCounts;
import dev.weir.benchmarks.workload.TagCounts;
import dev.weir.benchmarks.workload.Timers;
import dev.weir.benchmarks.workload.Totals;
import dev.weir.benchmarks.workload.Windows;
import dev.weir.benchmarks.workload.WordCounts;
import dev.weir.benchmarks.workload.Workload;
import dev.weir.engine.Weir;
import dev.weir.stream.EventStream;
import dev.weir.type.DataType;
import java.nio.file.Path;
import java.util.function.Function;

/** Weir as a library, with its default durability. */
public final class WeirRunner implements Runner {
    @Override
    public void run(Workload workload, Path folder) throws InterruptedException {
        try (Job job = start(workload, folder)) {
            job.await();
        }
    }

    static Job start(Workload workload, Path folder) {
        Options options = options(folder);
        workload.memoryBytes().ifPresent(options::memory);
        return start(p -> results(new Feeds(p, 1), workload), options);
    }

    static Job start(Function<Pipeline, EventStream<Long>> results, Path folder) {
        return start(results, options(folder));
    }

    static Options options(Path folder) {
        return Options.stateIn(folder.resolve("state")).workers(WORKERS).commitEvery(COMMIT_EVERY);
    }

    private static Job start(Function<Pipeline, EventStream<Long>> results, Options options) {
        return Weir.start((p, params) -> results.apply(p).writeTo("sum", new SummingSink()), options);
    }

    static EventStream<Long> results(Feeds feeds, Workload workload) {
        if (workload instanceof LongCounts counts) {
            return CountJobs.longs(feeds, counts::key);
        } else if (workload instanceof SpilledCounts counts) {
            return CountJobs.longs(feeds, counts::key);
        } else if (workload instanceof WordCounts counts) {
            return CountJobs.words(feeds, counts);
        } else if (workload instanceof RowCounts counts) {
            return RowJobs.results(feeds.pipeline(), counts);
        } else if (workload instanceof JsonCounts counts) {
            return CountJobs.json(feeds, counts);
        } else if (workload instanceof Timers timers) {
            return TimersJob.results(feeds.pipeline(), timers);
        } else if (workload instanceof Windows windows) {
            return WindowsJob.results(feeds, windows);
        } else if (workload instanceof Sessions sessions) {
            return WindowsJob.results(feeds, sessions);
        } else if (workload instanceof Nexmark nexmark) {
            return NexmarkJobs.results(feeds, nexmark.query());
        } else if (workload instanceof Totals totals) {
            return feeds.read(DataType.LONG, totals::key)
                    .keyBy(key -> key, DataType.LONG)
                    .count("totals")
                    .atEnd()
                    .mapWithKey(Totals::result);
        } else if (workload instanceof Pairs pairs) {
            return PairsJob.results(feeds, pairs);
        } else if (workload instanceof TagCounts counts) {
            return TagsJob.results(feeds, counts);
        }
        throw new IllegalArgumentException("Weir has no job for " + workload + ".");
    }
}
