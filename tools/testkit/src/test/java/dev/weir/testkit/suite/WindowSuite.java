package dev.weir.testkit.suite;

import dev.weir.Dataflow;
import dev.weir.Pipeline;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.window.Timing;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.time.Duration;
import java.time.Instant;

/** What the tests of windows share. */
abstract class WindowSuite extends RunnerSuite {
    /** A delay so long that only the test moves the watermark. */
    static final Duration SCRIPTED = Duration.ofDays(10_000);

    record Sale(String shop, long time, long amount) {}

    static Sale at(long time) {
        return new Sale("a", time, 1);
    }

    static Duration ms(long millis) {
        return Duration.ofMillis(millis);
    }

    static WindowResult<Long> result(long start, long end, long value, Timing timing) {
        return new WindowResult<>(Instant.ofEpochMilli(start), Instant.ofEpochMilli(end), value, timing);
    }

    static WindowResult<Long> onTime(long start, long end, long value) {
        return result(start, end, value, Timing.ON_TIME);
    }

    static KeyedStream<String, Sale> sales(Pipeline p, Duration delay) {
        return p.read("in", TestInput.of(Sale.class))
                .withTimestampMillis(Sale::time, delay)
                .keyBy(Sale::shop);
    }

    static Dataflow counts(Windows windows) {
        return (p, params) -> sales(p, SCRIPTED).window(windows).count("sales").writeTo("out", TestOutput.create());
    }

    TestJob start(Dataflow dataflow) {
        return runner(1).start(dataflow);
    }
}
