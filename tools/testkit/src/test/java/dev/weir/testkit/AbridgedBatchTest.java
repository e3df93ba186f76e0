package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.stream.Aggregate;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The embedded runner combines a window's events before it knows whether they are on time. */
class AbridgedBatchTest {
    private static final Duration SIZE = Duration.ofSeconds(1);

    record Bid(String item, long time) {}

    record Weight(double grams) {}

    @Test
    void aPartialResultIsMergedInItsEventsPlace() {
        // This merger is wrong on purpose, so that its use shows.
        Aggregate<Bid, Long> telltale =
                Aggregate.commutative("a test", 0L, (count, bid) -> count + 1, (a, b) -> -1_000_000L);
        try (TestJob job = TestRunner.simulated(1).start(bids(Windows.tumbling(SIZE), telltale))) {
            job.sendAll("in", Collections.nCopies(500, new Bid("a", 1))).end();

            assertThat(job.<WindowResult<Long>>output("out").get(0).value()).isNegative();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void lateEventsAreRejectedOneByOneAndTheRestCounted(long seed) {
        List<Bid> bids = new ArrayList<>();
        for (long time : new long[] {10, 1010, 20, 2500, 1999, 2400, 30}) {
            IntStream.range(0, 200).forEach(index -> bids.add(new Bid("item " + index % 2, time)));
        }
        Windows windows = Windows.sliding(SIZE.multipliedBy(2), SIZE);
        try (TestJob job = TestRunner.simulated(seed).start(bids(windows, Aggregate.count()))) {
            job.sendAll("in", bids).end();

            assertThat(job.<WindowResult<Long>>output("out").stream()
                            .collect(Collectors.groupingBy(
                                    result -> result.end().toEpochMilli(),
                                    Collectors.summingLong(WindowResult::value))))
                    .isEqualTo(Map.of(1000L, 200L, 2000L, 600L, 3000L, 800L, 4000L, 400L));
            assertThat(job.rejected()).hasSize(200);
        }
    }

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

    @Test
    void floatingPointNumbersAreAddedInTheirOrder() {
        Aggregate<Bid, Weight> sum = Aggregate.commutative(
                "a test",
                new Weight(0),
                (total, bid) -> new Weight(total.grams() + (bid.time() == 0 ? 1e16 : 1)),
                (a, b) -> new Weight(a.grams() + b.grams()));
        try (TestJob job = TestRunner.simulated(1).start(bids(Windows.tumbling(SIZE), sum))) {
            job.send("in", new Bid("a", 0))
                    .sendAll("in", Collections.nCopies(500, new Bid("a", 1)))
                    .end();

            assertThat(job.<WindowResult<Weight>>output("out").get(0).value()).isEqualTo(new Weight(1e16));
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
