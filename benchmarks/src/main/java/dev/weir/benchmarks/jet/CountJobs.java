package dev.weir.benchmarks.jet;

import static dev.weir.benchmarks.trial.Runner.WORKERS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.hazelcast.jet.accumulator.LongAccumulator;
import com.hazelcast.jet.json.JsonUtil;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.StreamStage;
import dev.weir.benchmarks.workload.Generator;
import dev.weir.benchmarks.workload.JsonCounts;
import dev.weir.benchmarks.workload.JsonCounts.Click;
import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.benchmarks.workload.WordCounts;

/** The running counts. */
final class CountJobs {
    private CountJobs() {}

    static StreamStage<Long> longs(Pipeline pipeline, LongCounts workload) {
        return count(read(pipeline, workload::key));
    }

    static StreamStage<Long> words(Pipeline pipeline, WordCounts workload) {
        return count(read(pipeline, workload::word));
    }

    static StreamStage<Long> json(Pipeline pipeline, JsonCounts workload) {
        return count(read(pipeline, workload::document)
                .map(document -> JsonUtil.beanFrom(new String(document, UTF_8), Click.class)
                        .user()));
    }

    private static <T> StreamStage<T> read(Pipeline pipeline, Generator<T> generator) {
        return FeedSource.events(pipeline, WORKERS, generator).withoutTimestamps();
    }

    private static <K> StreamStage<Long> count(StreamStage<K> keys) {
        return keys.groupingKey(key -> key)
                .mapStateful(
                        LongAccumulator::new,
                        (count, key, event) -> count.add(1).get());
    }
}
