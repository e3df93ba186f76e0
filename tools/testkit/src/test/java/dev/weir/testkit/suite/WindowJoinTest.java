package dev.weir.testkit.suite;

import static dev.weir.testkit.suite.JoinKind.NOBODY;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.suite.JoinKind.Seen;
import dev.weir.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WindowJoinTest extends RunnerSuite {
    /** Passes events on with the watermark that they came with. */
    static final class Relay extends StatefulFunction<Integer, Tick, Tick> {
        @Override
        protected void onEvent(Integer key, Tick tick, Output<Tick> out) {
            out.emit(tick);
        }
    }

    private static Dataflow joined(JoinKind kind, Windows windows, boolean regrouped) {
        return (p, params) -> {
            KeyedStream<String, Tick> read = Tick.read(p, "in");
            KeyedStream<String, Tick> ticks = regrouped
                    ? read.keyBy(Tick::id).process("relay", Relay::new).keyBy(Tick::key)
                    : read;
            kind.write(ticks.filter(Tick::isLeft)
                    .join("j", ticks.filter(tick -> !tick.isLeft()))
                    .window(windows));
        };
    }

    @ParameterizedTest
    @EnumSource
    void fixedWindowsAgreeWithANestedLoop(JoinKind kind) {
        checkSliding(kind, 10, 10, false, false);
        checkSliding(kind, 12, 5, false, false);
        checkSliding(kind, 12, 5, true, false);
        checkSliding(kind, 12, 5, false, true);
    }

    @ParameterizedTest
    @EnumSource
    void sessionsAgreeWithANestedLoop(JoinKind kind) {
        checkSessions(kind, false, false);
        checkSessions(kind, true, false);
        checkSessions(kind, false, true);
    }

    private void checkSliding(JoinKind kind, long size, long slide, boolean regrouped, boolean crashing) {
        List<Tick> ticks = Tick.random(kind.name().hashCode(), crashing ? 40 : 300);
        long[] watermarks = Tick.watermarks(ticks);
        List<Seen> expected = new ArrayList<>();
        Set<Tick> counted = new HashSet<>();
        for (long start = -200; start < 5000; start += slide) {
            long end = start + size;
            List<Tick> members = ticks.stream()
                    .filter(tick -> tick.time() >= end - size && tick.time() < end && watermarks[tick.id()] < end)
                    .toList();
            counted.addAll(members);
            expected.addAll(naive(kind, members, end));
        }
        Windows windows = Windows.sliding(ofMillis(size), ofMillis(slide));
        check(joined(kind, windows, regrouped), ticks, crashing, expected, counted.size());
    }

    private void checkSessions(JoinKind kind, boolean regrouped, boolean crashing) {
        long gap = 15;
        List<Tick> ticks = Tick.random(kind.name().hashCode(), crashing ? 40 : 300);
        List<Tick> sorted = Tick.onTime(ticks).stream()
                .sorted(Comparator.comparing(Tick::key).thenComparing(Tick::time))
                .toList();
        List<Seen> expected = new ArrayList<>();
        for (int from = 0, to = 1; to <= sorted.size(); to++) {
            Tick last = sorted.get(to - 1);
            if (to == sorted.size()
                    || !sorted.get(to).key().equals(last.key())
                    || sorted.get(to).time() >= last.time() + gap) {
                expected.addAll(naive(kind, sorted.subList(from, to), last.time() + gap));
                from = to;
            }
        }
        check(joined(kind, Windows.sessions(ofMillis(gap)), regrouped), ticks, crashing, expected, sorted.size());
    }

    private static List<Seen> naive(JoinKind kind, List<Tick> members, long end) {
        return kind.naive(
                members.stream().filter(Tick::isLeft).toList(),
                members.stream().filter(tick -> !tick.isLeft()).toList(),
                (left, right) -> true,
                time -> end - 1);
    }

    private void check(Dataflow dataflow, List<Tick> ticks, boolean crashing, List<Seen> expected, int counted) {
        try (TestJob job = runner(expected.size()).start(dataflow)) {
            Tick.play(job, ticks, crashing);
            assertThat(job.output("out")).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
            assertThat(job.rejected()).hasSize(ticks.size() - counted);
            assertThat(job.summary().keys()).isZero();
        }
    }

    @Test
    void aCalendarDayClosesAtLocalMidnight() {
        long midnight = Instant.parse("2024-03-31T22:00:00Z").toEpochMilli();
        Windows days = Windows.calendar(ChronoUnit.DAYS, ZoneId.of("Europe/Berlin"));
        try (TestJob job = runner(1).start(joined(JoinKind.FULL, days, false))) {
            job.send("in", new Tick("a", midnight - 9, 0), new Tick("a", midnight, 1), new Tick("a", midnight - 1, 3));
            assertThat(job.advanceWatermark("in", midnight - 1).takeOutput("out"))
                    .isEmpty();
            assertThat(job.advanceWatermark("in", midnight).takeOutput("out"))
                    .containsExactly(new Seen("a", 0, 3, midnight - 1));
            assertThat(job.end().takeOutput("out"))
                    .containsExactly(new Seen(
                            "a", NOBODY, 1, midnight + Duration.ofDays(1).toMillis() - 1));
        }
    }

    @Test
    void aPairThatIsSetAsideSparesTheRestOfItsWindow() {
        Dataflow dataflow = joined(JoinKind.INNER, Windows.tumbling(ofMillis(10)), false);
        try (TestJob job = runner(1).start(dataflow, options -> options.onError(OnError.SET_ASIDE))) {
            job.send(
                    "in",
                    new Tick("a", 1, 0),
                    new Tick("a", 2, JoinKind.POISON),
                    new Tick("a", 3, 2),
                    new Tick("a", 4, 1));
            assertThat(job.end().output("out")).containsExactly(new Seen("a", 0, 1, 9), new Seen("a", 2, 1, 9));
            assertThat(job.summary().setAside()).isEqualTo(1);
        }
    }

    @Test
    void refusesLatenessAndEarlyResults() {
        Windows windows = Windows.tumbling(ofMillis(10));
        for (Windows refused : List.of(windows.withAllowedLateness(ofMillis(1)), windows.withEarlyResultsPerEvent())) {
            assertThatThrownBy(() -> runner(1).start(joined(JoinKind.INNER, refused, false)))
                    .hasMessageContainingAll("'j'", "once");
        }
    }
}
