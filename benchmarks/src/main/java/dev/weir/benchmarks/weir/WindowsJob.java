package dev.weir.benchmarks.weir;

import dev.weir.Pipeline;
import dev.weir.benchmarks.workload.Readings.Reading;
import dev.weir.benchmarks.workload.Windows;
import dev.weir.stream.EventStream;
import dev.weir.type.DataType;
import java.time.Duration;

/** Counts per tumbling window. */
final class WindowsJob {
    private WindowsJob() {}

    static EventStream<Long> results(Pipeline p, Windows workload) {
        return p.read("readings", new FeedSource<>(DataType.of(Reading.class), workload.readings()::at))
                .withTimestampMillis(Reading::time, Duration.ZERO)
                .keyBy(Reading::key)
                .window(dev.weir.window.Windows.tumbling(Duration.ofMillis(Windows.SIZE_MILLIS)))
                .count("counts")
                .mapWithKey((key, count) -> Windows.result(key, count.end().toEpochMilli(), count.value()));
    }
}
