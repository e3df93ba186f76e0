package dev.weir.testkit.suite;

import static dev.weir.window.Timing.EARLY;
import static dev.weir.window.Timing.LATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.stream.Aggregate;
import dev.weir.testkit.RejectedRecord;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.window.Timing;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tumbling and sliding windows, and what holds for all kinds. */
class WindowTest extends WindowSuite {
    private static final Windows TENS = Windows.tumbling(ms(10));
    private static final AtomicLong MERGES = new AtomicLong();

    @Test
    void aWindowClosesWhenTheWatermarkReachesItsEndAndStaysClosedAfterARestart() {
        try (TestJob job = start(counts(TENS))) {
            job.send("in", at(1)).advanceWatermark("in", 9).send("in", at(0));
            assertThat(job.takeOutput("out")).isEmpty();
            job.advanceWatermark("in", 10).crash().send("in", at(2)).end();

            assertThat(job.output("out")).containsExactly(onTime(0, 10, 2));
            assertThat(job.rejected()).singleElement().satisfies(rejection -> {
                assertThat(rejection.reason()).isEqualTo(RejectedRecord.Reason.LATE);
                assertThat(rejection.cause()).contains("00:00:00.002Z", "ended at 1970-01-01T00:00:00.010Z", "delay");
            });
        }
    }

    @Test
    void aPauseInOneSplitLosesNothingAtTwoWorkers() {
        try (TestJob job = runner(1).start(counts(TENS), options -> options.workers(2))) {
            job.send("in", at(1))
                    .advanceClock(Duration.ofHours(1))
                    .send("in", at(2))
                    .end();
            assertThat(job.output("out")).containsExactly(onTime(0, 10, 2));
        }
    }

    @Test
    void aLineStampedAWeekAheadMakesNoOtherLate() {
        long week = Duration.ofDays(7).toMillis();
        try (TestJob job = start((p, params) ->
                sales(p, Duration.ZERO).window(TENS).count("sales").writeTo("out", TestOutput.create()))) {
            job.send("in", at(1), at(week), at(2), at(3)).end();
            assertThat(job.output("out")).containsExactly(onTime(0, 10, 3), onTime(week, week + 10, 1));
        }
    }

    @Test
    void lateEventsUpdateAWindowUntilItsLatenessIsOver() {
        try (TestJob job = start(counts(TENS.withAllowedLateness(ms(5))))) {
            job.send("in", at(-1)).advanceWatermark("in", 4).send("in", at(-10));
            job.advanceWatermark("in", 5).send("in", at(-2));

            assertThat(job.output("out")).containsExactly(onTime(-10, 0, 1), result(-10, 0, 2, LATE));
            assertThat(job.rejected()).hasSize(1);
            assertThat(job.rows("sales")).isEmpty();
        }
    }

    static Stream<Arguments> earlyResults() {
        return Stream.of(
                Arguments.of(TENS, List.of(result(10, 20, 2, EARLY), result(90, 100, 1, EARLY))),
                Arguments.of(Windows.sessions(ms(5)), List.of(result(11, 17, 2, EARLY), result(95, 100, 1, EARLY))),
                Arguments.of(
                        Windows.sliding(ms(20), ms(10)),
                        List.of(
                                result(0, 20, 3, EARLY),
                                result(10, 30, 2, EARLY),
                                result(80, 100, 1, EARLY),
                                result(90, 110, 1, EARLY))));
    }

    @ParameterizedTest
    @MethodSource("earlyResults")
    void openWindowsAreReportedOncePerPeriodWhileEventsCome(Windows windows, List<WindowResult<Long>> expected) {
        try (TestJob job = start(counts(windows.withAllowedLateness(ms(50)).withEarlyResults(Duration.ofSeconds(2))))) {
            job.send("in", at(1), at(11)).advanceWatermark("in", 10).takeOutput("out");
            job.advanceClock(Duration.ofSeconds(1)).send("in", at(12), at(95)).crash();
            assertThat(job.takeOutput("out")).isEmpty();
            assertThat(job.advanceClock(Duration.ofSeconds(1)).takeOutput("out"))
                    .isEqualTo(expected);
            assertThat(job.advanceClock(Duration.ofSeconds(9)).takeOutput("out"))
                    .isEmpty();
            assertThat(job.send("in", at(96)).end().<WindowResult<Long>>takeOutput("out"))
                    .extracting(WindowResult::timing)
                    .containsOnly(Timing.ON_TIME);
        }
    }

    @ParameterizedTest
    @Seeds({1, 2, 3, 4, 5, 6})
    void aSecondWindowSeesEveryResultOfTheFirstOnTime(long seed) {
        Dataflow dataflow = (p, params) -> sales(p, Duration.ZERO)
                .window(TENS)
                .count("per_shop")
                .keyBy(count -> "all")
                .window(Windows.sliding(ms(100), ms(50)))
                .aggregate("total", Aggregate.sum(WindowResult::value))
                .writeTo("out", TestOutput.create());
        try (TestJob job = runner(seed).start(dataflow)) {
            job.sendAll(
                    "in",
                    LongStream.range(0, 150)
                            .mapToObj(time -> new Sale("s" + time % 7, time, 1))
                            .toList());

            assertThat(job.end().output("out"))
                    .containsExactly(
                            onTime(-50, 50, 50), onTime(0, 100, 100), onTime(50, 150, 100), onTime(100, 200, 50));
        }
    }

    @ParameterizedTest
    @Seeds({1, 2})
    void earlyResultsAreOnTimeForALaterWindowToo(long seed) {
        Dataflow dataflow = (p, params) -> sales(p, SCRIPTED)
                .window(TENS.withEarlyResults(ms(1)))
                .count("first")
                .window(TENS)
                .count("second")
                .writeTo("out", TestOutput.create());
        try (TestJob job = runner(seed).start(dataflow)) {
            job.send("in", at(1), at(11)).advanceClock(ms(1)).send("in", at(2));
            job.advanceWatermark("in", 10).advanceClock(ms(1)).end();

            assertThat(job.output("out")).containsExactly(onTime(0, 10, 2), onTime(10, 20, 3));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {5, 500})
    void mergesPerResultDoNotGrowWithSizeOverSlide(long size) {
        Aggregate<Sale, Long> counting = Aggregate.commutative("counting", 0L, (Long n, Sale sale) -> n + 1, (a, b) -> {
            MERGES.incrementAndGet();
            return a + b;
        });
        MERGES.set(0);
        try (TestJob job = start((p, params) -> sales(p, Duration.ZERO)
                .window(Windows.sliding(ms(size), ms(1)))
                .aggregate("sales", counting)
                .writeTo("out", TestOutput.create()))) {
            job.sendAll(
                    "in", LongStream.range(0, 2_000).mapToObj(WindowSuite::at).toList());
            job.send("in", at(1_000_000_000_000L)).end();

            assertThat(job.output("out")).hasSize(2_000 + 2 * (int) size - 1).contains(onTime(900, 900 + size, size));
            assertThat(MERGES.get()).isBetween(2_000L, 3L * job.output("out").size());
            Stream.of("sales", "sales_suffixes", "sales_prefix")
                    .forEach(table -> assertThat(job.rows(table)).isEmpty());
        }
    }

    @Test
    void aMergeThatIsSetAsideCostsOnlyItsOwnResult() {
        Dataflow dataflow = (p, params) -> sales(p, SCRIPTED)
                .window(Windows.sliding(ms(2), ms(1)))
                .aggregate("sums", Aggregate.sum(Sale::amount))
                .writeTo("out", TestOutput.create());
        try (TestJob job = runner(1).start(dataflow, options -> options.onError(OnError.SET_ASIDE))) {
            job.send("in", new Sale("a", 0, Long.MAX_VALUE), at(1), at(2), new Sale("a", 2, Long.MAX_VALUE))
                    .end();

            assertThat(job.output("out"))
                    .containsExactly(onTime(-1, 1, Long.MAX_VALUE), onTime(1, 3, 2), onTime(2, 4, 1));
            assertThat(job.rejected()).hasSize(2);
        }
    }

    static Stream<Windows> otherDefinitions() {
        return Stream.of(Windows.tumbling(ms(20)), TENS.withOffset(ms(1)), TENS.withAllowedLateness(ms(1)));
    }

    @ParameterizedTest
    @MethodSource("otherDefinitions")
    void storedWindowsAreNotReadUnderAnotherDefinition(Windows other) {
        try (TestJob job = start(counts(TENS))) {
            job.send("in", at(1));
            assertThatThrownBy(() -> job.restartWith(counts(other)))
                    .hasMessageContainingAll(
                            "sales_definition", "windows of 10 ms every 10 ms, offset 0 ms, lateness 0 ms");
            assertThat(job.restartWith(counts(TENS)).end().output("out")).containsExactly(onTime(0, 10, 1));
        }
    }

    static Stream<Arguments> misuse() {
        return Stream.of(
                Arguments.of(Windows.sliding(ms(5), ms(6)), "above the size"),
                Arguments.of(Windows.tumbling(Duration.ZERO), "at least a millisecond"),
                Arguments.of(Windows.tumbling(Duration.ofNanos(1_500_000)), "whole number of milliseconds"),
                Arguments.of(Windows.sessions(ms(-1)), "at least a millisecond"),
                Arguments.of(Windows.sessions(ms(1)).withOffset(ms(1)), "no offset"),
                Arguments.of(TENS.withAllowedLateness(ms(-1)), "not negative"),
                Arguments.of(Windows.calendar(Period.of(0, 1, 1), ZoneOffset.UTC), "not a mix"));
    }

    @ParameterizedTest
    @MethodSource("misuse")
    void aBadDefinitionIsRefusedWithTheStepsName(Windows windows, String reason) {
        assertThatThrownBy(() -> start(counts(windows))).hasMessageContainingAll("Step 'sales'", reason);
    }

    @Test
    void aWindowNeedsTimestamps() {
        assertThatThrownBy(() -> start((p, params) -> p.read("in", TestInput.of(Sale.class))
                        .keyBy(Sale::shop)
                        .window(TENS)
                        .count("sales")))
                .hasMessageContainingAll("Step 'sales'", "withTimestamps");
    }
}
