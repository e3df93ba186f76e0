package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.stream.Aggregate;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The embedded runner combines a window's events before it knows whether they are on time. */
class AbridgedBatchTest {
    private static final Duration SIZE = Duration.ofSeconds(1);

    record Bid(String item, long time) {}

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theRecordThatOverflowsASumIsNamed(long seed) {
        Aggregate<Bid, Long> sum = Aggregate.sum(bid -> bid.time() == 0 ? Long.MAX_VALUE - 5 : 1);
        try (TestJob job = TestRunner.simulated(seed).start(bids(Windows.tumbling(SIZE), sum))) {
            job.send("in", new Bid("a", 0));

            assertThatThrownBy(() -> job.sendAll("in", Collections.nCopies(50, new Bid("a", 1))))
                    .hasMessageContainingAll("'bids'", "in[6]", "overflows");
        }
    }

    private static Dataflow bids(Windows windows, Aggregate<Bid, ?> aggregate) {
        return (p, params) -> p.read("in", TestInput.of(Bid.class))
                .withTimestampMillis(Bid::time, Duration.ZERO)
                .keyBy(Bid::item)
                .window(windows)
                .aggregate("bids", aggregate)
                .writeTo("out", TestOutput.create());
    }
}
