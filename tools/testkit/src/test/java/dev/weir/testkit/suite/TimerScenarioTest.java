package dev.weir.testkit.suite;

import static dev.weir.state.TimeDomain.EVENT_TIME;
import static dev.weir.state.TimeDomain.PROCESSING_TIME;
import static java.time.Instant.ofEpochMilli;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.KeyTimer;
import dev.weir.state.TimeDomain;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.suite.Probe.Cue;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What Apache Beam asks of a runner's timers, in Weir's terms, and the edges of Weir's own rules. */
class TimerScenarioTest extends RunnerSuite {
    private static final int CHAIN_AT_THE_END = 1 + 10;

    private TestJob start(Dataflow dataflow, Cue... cues) {
        return runner(2).start(dataflow).sendAll("in", List.of(cues));
    }

    private List<String> run(Dataflow dataflow, Cue... cues) {
        try (TestJob job = start(dataflow, cues)) {
            return job.crash().end().output("out");
        }
    }

    private static Probe.Script settingFirst(TimeDomain clock) {
        return Probe.onEvent((f, cue) -> f.first.set(f.at(cue.number()))).on(clock);
    }

    @ParameterizedTest
    @EnumSource
    void aTimerThatIsSetAgainFiresOnceAtTheLastTime(TimeDomain clock) {
        try (TestJob job = start(settingFirst(clock), Cue.of(0, "", 60), Cue.of(0, "", 70))) {
            assertThat(Probe.advance(job, clock, 69).output("out")).isEmpty();
            assertThat(Probe.advance(job.crash(), clock, 70).output("out")).containsExactly("first");
            assertThat(job.crash().end().output("out")).containsExactly("first");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRestoredTimerFiresThoughItsKeyIsNeverSeenAgain(TimeDomain clock) {
        try (TestJob job = start(settingFirst(clock), new Cue("a", 0, "", 10))) {
            job.crash().send("in", new Cue("b", 5, "", 99));
            assertThat(Probe.advance(job, clock, 11).crash().output("out")).containsExactly("first");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTimerInThePastFiresOnceAndAtOnce(TimeDomain clock) {
        try (TestJob job = start(settingFirst(clock))) {
            assertThat(Probe.advance(job, clock, 100)
                            .send("in", Cue.of(100, "", 50))
                            .output("out"))
                    .containsExactly("first");
            assertThat(job.end().output("out")).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTimerCancelsAnotherThatIsAlsoDue(TimeDomain clock) {
        Dataflow cancelling = Probe.onEvent((f, cue) -> {
                    f.first.set(f.at(10));
                    f.second.set(f.at(20));
                    f.tags.set("a", f.at(20));
                })
                .on(clock)
                .onTimer((f, timer) -> {
                    f.say(timer);
                    f.second.cancel();
                    f.tags.cancelAll();
                });
        try (TestJob job = start(cancelling, Cue.at(0))) {
            assertThat(Probe.advance(job, clock, 30).end().output("out")).containsExactly("first");
        }
    }

    @ParameterizedTest
    @EnumSource
    void cancellingAndSettingTakeEffectInOrder(TimeDomain clock) {
        Dataflow mixed = Probe.onEvent((f, cue) -> {
                    f.first.set(f.at(10));
                    f.first.cancel();
                    f.other.cancel();
                    f.second.cancel();
                    f.second.set(f.at(10));
                })
                .on(clock);
        assertThat(run(mixed, Cue.at(0), Cue.at(0))).containsExactly("second");
    }

    @Test
    void eachKeyHasItsOwn() {
        Cue[] cues = IntStream.range(0, 50 * 15)
                .mapToObj(index -> new Cue("k" + index % 50, 0, "", 1000))
                .toArray(Cue[]::new);
        assertThat(run(settingFirst(EVENT_TIME), cues)).hasSize(50);
    }

    @ParameterizedTest
    @EnumSource
    void tagsFamiliesAndNamesDoNotClash(TimeDomain clock) {
        Dataflow tagged = Probe.onEvent((f, cue) -> {
                    f.tags.set("b", f.at(2));
                    f.tags.set("first", f.at(1));
                    f.moreTags.set("first", f.at(1));
                    f.first.set(f.at(2));
                })
                .on(clock);
        try (TestJob job = start(tagged, Cue.at(0))) {
            assertThat(Probe.advance(job.crash(), clock, 2).output("out"))
                    .containsExactly("tags:first", "more_tags:first", "first", "tags:b");
        }
    }

    @Test
    void aLoopRunsUntilItStops() {
        Dataflow looping = settingFirst(EVENT_TIME).onTimer((f, timer) -> {
            f.say(f.millis());
            if (f.millis() < 4) {
                f.first.set(f.millis() + 1);
            }
        });
        assertThat(run(looping, Cue.at(0))).containsExactly("0", "1", "2", "3", "4");
    }

    @Test
    void aLoopSeesEachPrefixOfItsInput() {
        Dataflow prefixes = Probe.onEvent((f, cue) -> {
                    f.ordered.add(ofEpochMilli(cue.time()), "");
                    if (f.ordered.size() == 1) {
                        f.first.set(cue.time() + 1);
                        f.second.set(1_000_000);
                    }
                })
                .onTimer((f, timer) -> {
                    int before = f.ordered
                            .range(Instant.MIN, ofEpochMilli(f.millis()))
                            .size();
                    f.say(timer + before);
                    if (before < 100) {
                        f.first.set(f.millis() + 1000);
                    }
                });
        Cue[] cues = LongStream.range(0, 100)
                .mapToObj(second -> Cue.at(second * 1000))
                .toArray(Cue[]::new);
        assertThat(run(prefixes, cues))
                .startsWith(IntStream.rangeClosed(1, 100)
                        .mapToObj(size -> "first" + size)
                        .toArray(String[]::new))
                .endsWith("second100")
                .hasSize(101);
    }

    @Test
    void twoTimersSetEachOther() {
        Dataflow rally = settingFirst(EVENT_TIME).onTimer((f, timer) -> {
            f.say(timer + f.millis());
            if (timer.equals("first")) {
                f.second.set(f.millis());
            } else if (f.millis() < 100) {
                f.first.set(f.millis() + 1);
            }
        });
        try (TestJob job = start(rally, Cue.at(0))) {
            assertThat(job.advanceWatermark("in", 100).<String>output("out"))
                    .containsExactlyElementsOf(IntStream.rangeClosed(0, 100)
                            .boxed()
                            .flatMap(time -> Stream.of("first" + time, "second" + time))
                            .toList());
        }
    }

    @Test
    void aProcessingTimerComesAfterTheEventTimersThatItsWatermarkHasPassed() {
        Dataflow both = Probe.onEvent((f, cue) -> {
            f.first.set(10);
            f.other.set(Probe.at(PROCESSING_TIME, 5));
            f.say("event");
        });
        try (TestJob job = runner(2).start(both)) {
            Probe.advance(job, PROCESSING_TIME, 5).advanceWatermark("in", 10).send("in", Cue.at(10));
            assertThat(job.output("out")).containsExactly("event", "first", "other");
        }
    }

    /** Says the timestamp of each event, and sets a timer at 8 for those that say so. */
    static final class Downstream extends StatefulFunction<String, String, String> {
        private final KeyTimer atEight = eventTimer("at_eight", (key, out) -> out.emit("eight"));

        @Override
        protected void onEvent(String key, String event, Output<String> out) {
            if (event.equals("set")) {
                atEight.set(8);
            } else {
                out.emit(event + "@" + timestamp().toEpochMilli() + (isLate() ? " late" : ""));
            }
        }
    }

    private static Dataflow withDownstream(Probe.Script script) {
        return (p, params) -> script.after(Probe.cues(p))
                .process("downstream", Downstream::new)
                .writeTo("out", TestOutput.create());
    }

    @ParameterizedTest
    @EnumSource
    void anOutputTimestampHoldsTheNextStepBack(TimeDomain clock) {
        Probe.Script holding = Probe.onEvent((f, cue) -> {
                    f.say("set");
                    f.first.set(f.at(13), ofEpochMilli(5));
                })
                .on(clock);
        try (TestJob job = start(withDownstream(holding), Cue.at(3))) {
            assertThat(job.advanceWatermark("in", 9).crash().output("out")).isEmpty();
            assertThat(Probe.advance(job, clock, 13).output("out")).containsExactly("first@5", "eight");
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachTagHasItsOwnOutputTimestamp(TimeDomain clock) {
        Probe.Script holding = Probe.onEvent((f, cue) -> {
                    f.say("set");
                    f.tags.set("free", f.at(20));
                    f.tags.set("high", f.at(30), ofEpochMilli(7));
                    f.tags.set("low", f.at(40), ofEpochMilli(4));
                    f.tags.set("cancelled", f.at(99), ofEpochMilli(3));
                    f.tags.cancel("cancelled");
                })
                .on(clock);
        try (TestJob job = start(withDownstream(holding), Cue.at(3))) {
            Probe.advance(job.advanceWatermark("in", 20).crash(), clock, 39);
            assertThat(job.takeOutput("out")).containsExactly("tags:free@20", "tags:high@7");
            assertThat(Probe.advance(job.crash(), clock, 40).takeOutput("out")).containsExactly("tags:low@4", "eight");
        }
    }

    @Test
    void aHoldMayBeKeptAfterTheWatermarkHasPassedIt() {
        Probe.Script buffering = Probe.onEvent((f, cue) -> {
                    f.list.add(cue.time());
                    f.first.set(
                            ofEpochMilli(cue.time() + 10),
                            ofEpochMilli(f.list.toList().get(0)));
                })
                .onTimer((f, timer) -> f.list.toList().forEach(f::say));
        assertThat(run(withDownstream(buffering), Cue.at(1), Cue.at(2), Cue.at(3)))
                .containsExactly("1@1", "2@1", "3@1");
    }

    @ParameterizedTest
    @CsvSource({"201, it fires before that", "99, the watermark has passed that"})
    void anOutputTimestampThatCannotBeKeptIsRefused(long outputTime, String why) {
        Dataflow holding = Probe.onEvent((f, cue) -> f.first.set(ofEpochMilli(200), ofEpochMilli(cue.number())));
        try (TestJob job = start(holding)) {
            job.advanceWatermark("in", 100).send("in", Cue.of(150, "", 100));
            assertThatThrownBy(() -> job.send("in", Cue.of(150, "", outputTime)))
                    .hasMessageContainingAll("probe_first", why);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theEndCutsAChainOfTimers(TimeDomain clock) {
        Dataflow repeating = settingFirst(clock).onTimer((f, timer) -> {
            f.say(f.finishing());
            f.first.set(f.clock().plusSeconds(1));
        });
        assertThat(run(repeating, new Cue("a", 0, "", 5), new Cue("b", 0, "", 5)))
                .hasSize(2 * CHAIN_AT_THE_END)
                .containsOnly("true");
    }

    @ParameterizedTest
    @EnumSource
    void theEndCutsChainsOfEverNewTags(TimeDomain clock) {
        Probe.Script forking = Probe.onEvent((f, cue) -> {
                    f.value.set(cue.number());
                    f.tags.set("", f.at(5));
                })
                .on(clock)
                .onTimer((f, timer) -> {
                    f.say("fired");
                    for (int fork = 0; fork < f.value.getOrDefault(0L); fork++) {
                        f.sum.add(1L);
                        f.tags.set("tag" + f.sum.get(), f.at(5 + f.sum.get()));
                    }
                });
        assertThat(run(forking, Cue.of(0, "", 1))).hasSize(CHAIN_AT_THE_END);
        assertThat(run(forking, Cue.of(0, "", 20))).hasSizeBetween(10_000, 11_000);
    }

    @Test
    void theEndCutsAChainThatChangesClocks() {
        Dataflow alternating = settingFirst(EVENT_TIME).onTimer((f, timer) -> {
            f.say(timer);
            (timer.equals("first") ? f.other : f.first).set(5);
        });
        assertThat(run(alternating, Cue.of(0, "", 5))).hasSize(CHAIN_AT_THE_END);
    }

    @Test
    void aTagWhoseCallFailsIsSetAsideAndTheOthersFire() {
        Dataflow failing = Probe.onEvent((f, cue) -> f.tags.set(cue.word(), cue.number()))
                .onTimer((f, timer) -> {
                    f.say(timer);
                    if (timer.equals("tags:bad")) {
                        f.tags.cancel("good");
                        f.tags.set("unwanted", 9);
                        throw new IllegalStateException("failed on purpose");
                    }
                });
        try (TestJob job = runner(2).start(failing, options -> options.onError(OnError.SET_ASIDE))) {
            job.send("in", Cue.of(0, "bad", 1), Cue.of(0, "good", 2)).end();
            assertThat(job.output("out")).containsExactly("tags:good");
            assertThat(job.rejected()).hasSize(1);
        }
    }

    @Test
    void aTimerFollowsAnAggregateOnlyInProcessingTime() {
        Dataflow after = (p, params) -> Probe.cues(p)
                .count("count")
                .atEnd()
                .process("reminder", Reminder::new)
                .writeTo("out", TestOutput.create());
        assertThat(run(after, Cue.at(0), Cue.at(0))).containsExactly("2", "reminder");
        Dataflow untimed = (p, params) ->
                Probe.cues(p).count("count").atEnd().map(count -> "set").process("downstream", Downstream::new);
        assertThatThrownBy(() -> run(untimed)).hasMessageContainingAll("downstream", "no timestamps");
    }

    static final class Reminder extends StatefulFunction<String, Long, String> {
        private final KeyTimer later = processingTimer("later", (key, out) -> out.emit("reminder"));

        @Override
        protected void onEvent(String key, Long count, Output<String> out) {
            out.emit(count.toString());
            later.set(now().plusSeconds(1));
        }
    }
}
