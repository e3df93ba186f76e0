package dev.weir.testkit.suite;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Pipeline;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.KeyTimer;
import dev.weir.stream.Aggregate;
import dev.weir.stream.EventStream;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.window.Timing;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** A window's events are combined on their way, but only those that are on time. */
class WindowCombinerTest extends WindowSuite {
    private static final Windows SECONDS = Windows.tumbling(ms(1000));
    private static final Duration IDLE = Duration.ofMinutes(1);

    private final AtomicLong merges = new AtomicLong();

    record Weight(double grams) {}

    /** Passes on a sale with an amount of 2 only at 9000, and holds the watermark at its time until then. */
    static final class Delaying extends StatefulFunction<String, Sale, Sale> {
        private final KeyTimer later =
                eventTimer("later", (key, out) -> out.emit(at(timestamp().toEpochMilli())));

        @Override
        protected void onEvent(String key, Sale sale, Output<Sale> out) {
            if (sale.amount() == 2) {
                later.set(Instant.ofEpochMilli(9000), timestamp());
            } else {
                out.emit(sale);
            }
        }
    }

    @Test
    void aFrequentKeysEventsArriveAsFewPartialResults() {
        try (TestJob job = start(counting(p -> read(p, "in", 0), SECONDS))) {
            job.send("in", at(1)).sendAll("in", nCopies(5_000, at(1))).end();

            assertThat(countsByEnd(job)).isEqualTo(Map.of(1000L, 5_001L));
            assertThat(merges.get()).isBetween(1L, 2_500L);
        }
    }

    @ParameterizedTest
    @Seeds({1, 2, 3, 4, 5, 6})
    void lateEventsAreRejectedOneByOneAndTheRestCounted(long seed) {
        List<Sale> sales = new ArrayList<>();
        for (long time : new long[] {10, 1010, 20, 2500, 1999, 2400, 30}) {
            IntStream.range(0, 200).forEach(index -> sales.add(new Sale("shop " + index % 2, time, 1)));
        }
        try (TestJob job = runner(seed).start(counting(p -> read(p, "in", 0), Windows.sliding(ms(2000), ms(1000))))) {
            job.sendAll("in", sales).end();

            assertThat(countsByEnd(job)).isEqualTo(Map.of(1000L, 200L, 2000L, 600L, 3000L, 800L, 4000L, 400L));
            assertThat(job.rejected()).hasSize(200);
        }
    }

    @Test
    void eventsMayBeSpreadOverManyOpenWindows() {
        List<Sale> sales =
                new Random(1).longs(3_000, 0, 12_000).mapToObj(WindowSuite::at).toList();
        try (TestJob job = start(counting(p -> read(p, "in", 12_000), SECONDS))) {
            job.sendAll("in", sales).end();

            assertThat(countsByEnd(job))
                    .isEqualTo(sales.stream()
                            .collect(Collectors.groupingBy(
                                    sale -> sale.time() / 1000 * 1000 + 1000, Collectors.counting())));
        }
    }

    @Test
    void aWindowThatAnotherBranchClosesHasAllItsEvents() {
        Function<Pipeline, EventStream<Sale>> branches = p -> {
            EventStream<Sale> sales = read(p, "in", 0);
            return sales.filter(sale -> sale.time() == 1).merge(sales.filter(sale -> sale.time() != 1));
        };
        List<Sale> sales = new ArrayList<>(nCopies(100, at(1)));
        sales.addAll(List.of(at(1500), at(2), at(1500)));
        try (TestJob job = start(counting(branches, SECONDS))) {
            job.send("in", at(1)).sendAll("in", sales);

            assertThat(job.output("out")).containsExactly(onTime(0, 1000, 101));
            assertThat(job.rejected()).hasSize(1);
        }
    }

    @Test
    void aSourceThatWakesBehindTheWatermarkHasItsLateEventsRejectedAndIsThenCombinedAgain() {
        try (TestJob job = start(counting(p -> read(p, "in", 0).merge(read(p, "other", 0)), SECONDS))) {
            job.sendAll("in", nCopies(100, at(1))).advanceClock(IDLE.multipliedBy(2));
            job.sendAll("other", nCopies(2, at(5500)));
            assertThat(countsByEnd(job)).isEqualTo(Map.of(1000L, 100L));

            job.sendAll("in", nCopies(100, at(2))).sendAll("in", nCopies(100, at(3)));
            assertThat(job.rejected()).hasSize(200);

            merges.set(0);
            job.sendAll("in", nCopies(1_000, at(5500))).end();
            assertThat(countsByEnd(job)).isEqualTo(Map.of(1000L, 100L, 6000L, 1_002L));
            assertThat(merges).hasPositiveValue();
        }
    }

    @Test
    void aSourceThatIsAddedBehindTheWatermarkHasItsLateEventsRejected() {
        try (TestJob job = start(counting(p -> read(p, "in", 0), SECONDS))) {
            job.sendAll("in", nCopies(2, at(5500)))
                    .restartWith(counting(p -> read(p, "in", 0).merge(read(p, "other", 0)), SECONDS))
                    .sendAll("other", nCopies(100, at(1)))
                    .end();

            assertThat(countsByEnd(job)).isEqualTo(Map.of(6000L, 2L));
            assertThat(job.rejected()).hasSize(100);
        }
    }

    @Test
    void aResultThatALateEventsTimerHeldBackIsLate() {
        for (Duration lateness : List.of(Duration.ZERO, IDLE)) {
            Dataflow delayed = counting(
                    p -> sales(p, SCRIPTED).process("delay", Delaying::new).map(sale -> sale),
                    SECONDS.withAllowedLateness(lateness));
            try (TestJob job = start(delayed)) {
                job.send("in", at(10)).send("in", at(11)).advanceWatermark("in", 5000);
                job.send("in", new Sale("a", 20, 2)).advanceWatermark("in", 9500);

                assertThat(job.output("out"))
                        .isEqualTo(
                                lateness.isZero()
                                        ? List.of(onTime(0, 1000, 2))
                                        : List.of(onTime(0, 1000, 2), result(0, 1000, 3, Timing.LATE)));
                assertThat(job.rejected()).hasSize(lateness.isZero() ? 1 : 0);
            }
        }
    }

    @Test
    void floatingPointNumbersAreAddedInTheirOrder() {
        Aggregate<Sale, Weight> sum = Aggregate.commutative(
                "a test",
                new Weight(0),
                (total, sale) -> new Weight(total.grams() + (sale.time() == 0 ? 1e16 : 1)),
                (a, b) -> new Weight(a.grams() + b.grams()));
        Dataflow weighing = (p, params) ->
                sales(p, ms(0)).window(SECONDS).aggregate("weights", sum).writeTo("out", TestOutput.create());
        try (TestJob job = start(weighing)) {
            job.send("in", at(0)).sendAll("in", nCopies(500, at(1))).end();

            assertThat(job.<WindowResult<Weight>>output("out").get(0).value()).isEqualTo(new Weight(1e16));
        }
    }

    private static EventStream<Sale> read(Pipeline p, String source, long delay) {
        return p.read(source, TestInput.of(Sale.class))
                .withTimestampMillis(
                        Sale::time, WatermarkPolicy.delayedBy(ms(delay)).withIdleTimeout(IDLE));
    }

    private Dataflow counting(Function<Pipeline, EventStream<Sale>> sales, Windows windows) {
        Aggregate<Sale, Long> count = Aggregate.commutative("a count", 0L, (total, sale) -> total + 1, (a, b) -> {
            merges.incrementAndGet();
            return a + b;
        });
        return (p, params) -> sales.apply(p)
                .keyBy(Sale::shop)
                .window(windows)
                .aggregate("sales", count)
                .writeTo("out", TestOutput.create());
    }

    private static Map<Long, Long> countsByEnd(TestJob job) {
        return job.<WindowResult<Long>>output("out").stream()
                .collect(Collectors.groupingBy(
                        result -> result.end().toEpochMilli(), Collectors.summingLong(WindowResult::value)));
    }
}
