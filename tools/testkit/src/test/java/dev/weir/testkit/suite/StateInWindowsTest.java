package dev.weir.testkit.suite;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.function.Output;
import dev.weir.state.Expiry;
import dev.weir.state.KeyTimer;
import dev.weir.state.ListState;
import dev.weir.state.TimerFamily;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.suite.Probe.Cue;
import dev.weir.window.WindowFunction;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Apache Beam's scenarios for state and timers that belong to a window. */
class StateInWindowsTest extends RunnerSuite {
    /** Numbers a window's events, and sets the timer that a cue's word names to its number. */
    static final class Numbering extends WindowFunction<String, Cue, String> {
        private final ListState<Long> seen = list("seen", Long.class, Expiry.afterEventTime(ofMillis(100)));
        private final TimerFamily<Long> due =
                eventTimers("due", Long.class, (key, time, out) -> say("due " + time, out));
        private final KeyTimer clock = processingTimer("clock", (key, out) -> say("clock", out));

        Numbering() {
            visitEvery(Duration.ofSeconds(1), (key, out) -> say("visit", out));
        }

        @Override
        protected void onEvent(String key, Cue cue, Output<String> out) {
            switch (cue.word()) {
                case "due" -> due.set(cue.number(), cue.number());
                case "clock" -> clock.set(now().plusMillis(cue.number()));
                default -> out.emit("" + seen.size());
            }
            seen.add(cue.time());
        }

        @Override
        protected void onExpiry(String key, Output<String> out) {
            say("expiry " + seen.toList(), out);
        }

        private void say(String what, Output<String> out) {
            out.emit(what + " until " + window().end().toEpochMilli());
        }
    }

    private TestJob start(Windows windows, Cue... cues) {
        Dataflow numbering = (p, params) -> Probe.cues(p)
                .window(windows)
                .process("numbering", Numbering::new)
                .writeTo("out", TestOutput.create());
        return runner(1).start(numbering).sendAll("in", List.of(cues)).crash();
    }

    @Test
    void eachWindowHasItsOwnState() {
        try (TestJob job =
                start(Windows.tumbling(ofMillis(10)), Cue.at(1), Cue.at(2), Cue.at(3), Cue.at(11), Cue.at(13))) {
            assertThat(job.end().output("out"))
                    .containsExactlyInAnyOrder(
                            "0", "1", "2", "expiry [1, 2, 3] until 10", "0", "1", "expiry [11, 13] until 20");
        }
    }

    @Test
    void aTimerFiresInEachWindowOfItsEvent() {
        try (TestJob job = start(Windows.sliding(ofMillis(30), ofMillis(10)), Cue.of(0, "due", 1))) {
            assertThat(job.advanceWatermark("in", 1).output("out"))
                    .containsExactlyInAnyOrder("due 1 until 10", "due 1 until 20", "due 1 until 30");
        }
    }

    @Test
    void timersFireUntilTheLatenessIsOverAndNoLonger() {
        Windows late = Windows.tumbling(ofMillis(10)).withAllowedLateness(ofMillis(10));
        try (TestJob job =
                start(late, Cue.of(0, "due", 9), Cue.of(1, "due", 15), Cue.of(2, "due", 21), Cue.of(3, "clock", 5))) {
            job.advanceWatermark("in", 30).advanceClock(Duration.ofSeconds(1));
            assertThat(job.output("out"))
                    .containsExactly("due 9 until 10", "due 15 until 10", "expiry [0, 1, 2, 3] until 10");
            assertThat(job.summary().keys()).isZero();
        }
    }

    @Test
    void aWindowsStateIsVisitedAndExpires() {
        try (TestJob job = start(
                Windows.tumbling(ofMillis(200)),
                Cue.of(0, "due", 1),
                Cue.of(100, "due", 101),
                Cue.of(101, "due", 102))) {
            assertThat(job.advanceClock(Duration.ofSeconds(1))
                            .advanceWatermark("in", 200)
                            .output("out"))
                    .contains("visit until 200")
                    .endsWith("expiry [101] until 200");
        }
    }
}
