package dev.weir.testkit.suite;

import static dev.weir.state.TimeDomain.EVENT_TIME;
import static dev.weir.state.TimeDomain.PROCESSING_TIME;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.state.Expiry;
import dev.weir.state.TimeDomain;
import dev.weir.stream.Aggregate;
import dev.weir.stream.KeyedState;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.suite.Probe.Cue;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The edges of expiry. {@link StateModelTest} has the ordinary cases. */
class ExpiryTest extends RunnerSuite {
    private static final String NONE = "[0, 0, 0, 0, 0, 0, 0]";
    private static final String ONE_EACH = "[1, 1, 1, 1, 1, 1, 1]";
    private static final Cue STORE = Cue.of(0, "a", 1);

    /** Stores the cues that have a word, and reports on the others. */
    private static Probe.Script keeping(@Nullable Expiry expiry) {
        return Probe.onEvent((f, cue) -> {
                    if (cue.word().isEmpty()) {
                        f.say(f.sizes());
                    } else {
                        f.store(cue.word(), cue.number());
                    }
                })
                .expiring(expiry);
    }

    private static Expiry after(TimeDomain clock, long millis) {
        return new Expiry(clock, ofMillis(millis));
    }

    private static String sizesAt(TestJob job, TimeDomain clock, long millis) {
        return Probe.advance(job, clock, millis)
                .send("in", Cue.at(0))
                .<String>takeOutput("out")
                .get(0);
    }

    @ParameterizedTest
    @EnumSource
    void whatExpiresLeavesNoRowAndNoKeyBehind(TimeDomain clock) {
        try (TestJob job = runner(1).start(keeping(after(clock, 10)))) {
            job.sendAll(
                    "in",
                    IntStream.range(0, 100)
                            .mapToObj(key -> new Cue("k" + key, 0, "a", 1))
                            .toList());
            assertThat(Probe.advance(job, clock, 9).rows("probe_multimap")).hasSize(100);
            assertThat(Probe.advance(job, clock, 10).rows("probe_multimap")).isEmpty();
            assertThat(job.summary().keys()).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource
    void stateStoredWithoutExpiryCountsAsWrittenWhenItGetsOne(TimeDomain clock) {
        try (TestJob job = runner(1).start(keeping(null))) {
            Probe.advance(job.send("in", STORE), clock, 100).restartWith(keeping(after(clock, 10)));
            assertThat(sizesAt(job, clock, 109)).isEqualTo(ONE_EACH);
            assertThat(sizesAt(job.crash(), clock, 110)).isEqualTo(NONE);
        }
    }

    @ParameterizedTest
    @CsvSource({"EVENT_TIME,20", "EVENT_TIME,80", "PROCESSING_TIME,20", "PROCESSING_TIME,80"})
    void aNewLifespanCountsFromTheOldWrite(TimeDomain clock, long lifespan) {
        try (TestJob job = runner(2).start(keeping(after(clock, 50)))) {
            Probe.advance(job.send("in", STORE), clock, 10).restartWith(keeping(after(clock, lifespan)));
            assertThat(sizesAt(job, clock, lifespan - 1)).isEqualTo(ONE_EACH);
            assertThat(sizesAt(job, clock, lifespan)).isEqualTo(NONE);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLifespanThatIsAlreadyOverTakesEffectAtTheStart(TimeDomain clock) {
        try (TestJob job = runner(2).start(keeping(after(clock, 50)))) {
            Probe.advance(job.send("in", STORE), clock, 30).restartWith(keeping(after(clock, 20)));
            assertThat(sizesAt(job, clock, 30)).isEqualTo(NONE);
        }
    }

    @Test
    void expiryCanBeRemovedAndComeBackOnTheOtherClock() {
        try (TestJob job = runner(3).start(keeping(after(EVENT_TIME, 10)))) {
            job.send("in", STORE).restartWith(keeping(null));
            assertThat(sizesAt(job, EVENT_TIME, 100)).isEqualTo(ONE_EACH);
            job.restartWith(keeping(after(EVENT_TIME, 10)));
            assertThat(sizesAt(job, EVENT_TIME, 109)).isEqualTo(ONE_EACH);
            job.restartWith(keeping(after(PROCESSING_TIME, 5)));
            assertThat(sizesAt(job, EVENT_TIME, 200)).isEqualTo(ONE_EACH);
            assertThat(sizesAt(job, PROCESSING_TIME, 5)).isEqualTo(NONE);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTimerAtTheMomentOfExpirySeesNothing(TimeDomain clock) {
        Dataflow looking = Probe.onEvent((f, cue) -> {
                    f.store("a", 1);
                    f.first.set(f.at(9));
                    f.second.set(f.at(10));
                })
                .on(clock)
                .expiring(after(clock, 10))
                .onTimer((f, timer) -> f.say(f.sizes()));
        try (TestJob job = runner(1).start(looking)) {
            Probe.advance(Probe.advance(job.send("in", STORE), clock, 9), clock, 10);
            assertThat(job.output("out")).containsExactly(ONE_EACH, NONE);
        }
    }

    @Test
    void anEventTimerSeesTheStateOfItsOwnTime() {
        Dataflow looking = Probe.onEvent((f, cue) -> {
                    f.store("a", 1);
                    f.first.set(9);
                })
                .expiring(after(EVENT_TIME, 10))
                .onTimer((f, timer) -> f.say(f.sizes()));
        try (TestJob job = runner(1).start(looking)) {
            assertThat(job.send("in", STORE).advanceWatermark("in", 1000).output("out"))
                    .containsExactly(ONE_EACH);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFinishedRunKeepsWhatWasLive(TimeDomain clock) {
        try (TestJob job = runner(1).start(keeping(after(clock, 10)))) {
            Probe.advance(job.send("in", new Cue("old", 0, "a", 1)), clock, 5).send("in", new Cue("new", 5, "a", 2));
            assertThat(Probe.advance(job, clock, 10).end().state("probe_value")).isEqualTo(Map.of("new", 2L));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCountStartsAgainAndTellsOfTheOldOne(TimeDomain clock) {
        Dataflow counting = (p, params) -> {
            KeyedState<String, Long> counts = Probe.cues(p).count("counts", after(clock, 10));
            counts.expired().writeTo("expired", TestOutput.create());
            counts.atEnd().writeTo("last", TestOutput.create());
        };
        try (TestJob job = runner(1).start(counting)) {
            Probe.advance(job.send("in", Cue.at(0)), clock, 9).send("in", Cue.at(9));
            assertThat(Probe.advance(job, clock, 18).state("counts")).isEqualTo(Map.of("k", 2L));
            Probe.advance(job.crash(), clock, 19).send("in", Cue.at(19)).end();
            assertThat(job.output("expired")).containsExactly(2L);
            assertThat(job.output("last")).containsExactly(1L);
        }
    }

    @Test
    void theTimeOfAnUnrelatedSourceExpiresNothingAtTheEnd() {
        Dataflow apart = (p, params) -> {
            Probe.cues(p).count("counts", after(EVENT_TIME, 10)).keyCount("keys");
            Tick.read(p, "other").count("ticks");
        };
        try (TestJob job = runner(1).start(apart)) {
            job.send("other", new Tick("a", 500, 0), new Tick("a", 501, 1))
                    .send("in", Cue.at(0))
                    .end();
            assertThat(job.state("counts")).isEqualTo(Map.of("k", 1L));
            assertThat(job.state("keys")).isEqualTo(Map.of(0, 1L));
        }
    }

    @Test
    void anEventThatDoesNotChangeAnAggregateStillProlongsIt() {
        Dataflow least = (p, params) -> Probe.cues(p)
                .aggregate(
                        "least",
                        Aggregate.top(1, (Cue a, Cue b) -> Long.compare(a.time(), b.time())),
                        after(EVENT_TIME, 10));
        try (TestJob job = runner(1).start(least)) {
            assertThat(job.send("in", Cue.at(0), Cue.at(5))
                            .advanceWatermark("in", 14)
                            .rows("least"))
                    .hasSize(1);
        }
    }

    @Test
    void eventTimeExpiryNeedsTimestamps() {
        Dataflow untimed = (p, params) ->
                p.read("in", TestInput.of(Cue.class)).keyBy(Cue::key).count("counts", after(EVENT_TIME, 10));
        assertThatThrownBy(() -> runner(1).start(untimed)).hasMessageContainingAll("counts", "withTimestamps");
    }
}
