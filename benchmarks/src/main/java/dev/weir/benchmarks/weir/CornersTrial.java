package dev.weir.benchmarks.weir;

import dev.weir.Dataflow;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Scratch;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.benchmarks.workload.Workload;
import dev.weir.engine.Weir;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times a whole job for each feature in each corner. */
public final class CornersTrial implements Trial {
    /** Flipping these bits of its index gives an event's time, so that events come up to a second out of order. */
    private static final long DISORDER = 0b10_1010_1010;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws IOException, InterruptedException {
        Map<String, Number> figures = new HashMap<>();
        for (Feature feature : Feature.ALL) {
            // This warms up the code that all jobs share.
            run(feature, Corner.PLAIN, feature.events() / 4, folder);
            for (Corner corner : Corner.values()) {
                String name = feature.name() + "/" + corner.name().toLowerCase(Locale.ROOT);
                long events = corner.events(feature.events());
                long nanos = run(feature, corner, events, folder);
                if (corner == Corner.TINY) {
                    figures.put(name + "_millis", Trial.rounded(nanos / 1e6));
                } else {
                    figures.put(name + "_events_per_second", Math.round(events * 1e9 / nanos));
                }
            }
        }
        return figures;
    }

    /** Runs the job, checks its result and returns its nanoseconds. */
    static long run(Feature feature, Corner corner, long events, Path folder) throws IOException, InterruptedException {
        Rig rig = Rig.install(new EachEventOnce());
        rig.feed().endAt(events);
        Dataflow job = (p, params) -> feature.job()
                .apply(corner.group(p.read("events", new FeedSource<>(DataType.LONG, index -> index ^ DISORDER))
                        .withTimestampMillis(time -> time, Duration.ofMillis(1024))))
                .as(DataType.LONG)
                .writeTo("sum", new SummingSink());
        try (Scratch scratch = Scratch.in(folder)) {
            long start = System.nanoTime();
            Weir.run(job, corner.adjust(WeirRunner.options(scratch.folder())));
            long nanos = System.nanoTime() - start;
            rig.meter().verify(0, events);
            return nanos;
        }
    }

    private record EachEventOnce() implements Workload {
        @Override
        public long checksum(long events) {
            return events;
        }

        @Override
        public long eventsToFill() {
            return 0;
        }

        @Override
        public long eventsBehind(long results, long greatestResult) {
            return results;
        }
    }
}
