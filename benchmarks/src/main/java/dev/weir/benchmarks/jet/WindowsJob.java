package dev.weir.benchmarks.jet;

import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.StreamStage;
import com.hazelcast.jet.pipeline.WindowDefinition;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.benchmarks.workload.Readings.Reading;
import dev.weir.benchmarks.workload.Windows;

/** Counts per window. */
final class WindowsJob {
    private WindowsJob() {}

    static StreamStage<Long> results(Pipeline pipeline, Windows workload) {
        return FeedSource.events(pipeline, Runner.WORKERS, workload.readings()::at)
                .withTimestamps(Reading::time, 0)
                .groupingKey(Reading::key)
                .window(WindowDefinition.tumbling(Windows.SLIDE_MILLIS))
                .aggregate(AggregateOperations.counting())
                .map(window -> Windows.result(window.key(), window.end(), window.result()));
    }
}
