package dev.weir.benchmarks.weir;

import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.CornersTrial;
import dev.weir.benchmarks.corners.Cost;
import dev.weir.benchmarks.corners.Feature;
import dev.weir.flow.key.GroupBy;
import dev.weir.flow.row.ColumnType;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The corners of row functions in Java. */
public final class RowCorners extends CornersTrial<FlowJob.Steps> {
    private static final long MANY = 50_000;
    private static final long FEW = 2_000;

    /** Those that a function in another process has too. */
    static final List<Feature<FlowJob.Steps>> COMMON = List.of(
            of("value", job -> job.counter("value", null)),
            of("columns", job -> job.counter("columns", FlowJob.numbers("count", "last"))),
            new Feature<>("nested", MANY / 10, job -> job.counter("nested", null)),
            of("raw", job -> job.counter("raw", null)),
            of("timers", job -> job.timers("timers")),
            of("batch", job -> job.counter("batch", null)),
            of("batch-timers", job -> job.timers("batch_timers")),
            of("external", job -> job.external("external")),
            of("external-joiner", job -> job.joiner("joiner")),
            of("state-joiner", job -> {
                job.then("mark").internalState("count", null);
                job.then("peek").stateJoiner("count", "mark", "count");
            }),
            of("source", job -> job.source("relay_source")),
            of("loop", FlowJob::loop),
            new Feature<>("wide", FEW, job -> job.widenedBy(200).then("copy")),
            new Feature<>(
                    "keyed-150", FEW / 2, job -> IntStream.range(0, 150).forEach(step -> job.then("relay_" + step))));

    private static final List<Feature<FlowJob.Steps>> OWN = List.of(
            of("source-state", job -> job.source("mark").internalState("count", null)),
            of("typed", job -> job.typed().then("relay")),
            of(
                    "compound-key",
                    job -> job.counter("value", null).groupBy(job.key().column("count", ColumnType.INT64))),
            of(
                    "computed-key",
                    job -> job.counter("value", null)
                            .groupBy(GroupBy.NOTHING.computed("shard", "farm_hash(key) % 1000"))),
            of("throttle", job -> job.throttled("relay")));

    private static Feature<FlowJob.Steps> of(String name, FlowJob.Steps steps) {
        return new Feature<>(name, MANY, steps);
    }

    @Override
    public List<Feature<FlowJob.Steps>> features() {
        return Stream.concat(COMMON.stream(), OWN.stream()).toList();
    }

    @Override
    public List<Corner> corners(Feature<FlowJob.Steps> feature) {
        return cornersOf(feature);
    }

    /** A long pipeline is a corner itself, and takes too long to be put in all the others. */
    static List<Corner> cornersOf(Feature<?> feature) {
        return feature.name().endsWith("-150")
                ? List.of(Corner.PLAIN, Corner.TINY, Corner.TENFOLD, Corner.MANY_WORKERS)
                : List.of(Corner.values());
    }

    @Override
    protected Cost run(FlowJob.Steps steps, Corner corner, long events, Path folder) throws Exception {
        return new FlowJob(corner, events, folder, RowFunctions::of).run(steps);
    }
}
