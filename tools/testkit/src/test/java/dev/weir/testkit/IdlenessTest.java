package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.PipelineException;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.KeyTimer;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.testkit.machine.SimulatedRun;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What quiet input does to the watermark: nothing, idleness, or an advance by the wall clock. */
class IdlenessTest extends WatermarkFixture {
    private static final WatermarkPolicy BY_CLOCK = PLAIN.withClockAdvanceAfter(TIMEOUT);

    @Test
    void aQuietSplitHoldsTheWatermarkByDefault() {
        outlastTimeout(start(splits(at(1, 2, 100), at(3, 4)), PLAIN));

        assertThat(output.elements()).isEmpty();
    }

    @Test
    void aSplitLetsGoAfterTheTimeoutAndNotBefore() {
        Script<Event> input = splits(at(1, 2), at());
        SimulatedRun run = start(input, IDLING);
        keepRunning(run, TIMEOUT.minusSeconds(2));
        input.add(0, at(100));
        run.settle();
        assertThat(output.elements()).isEmpty();

        keepRunning(run, Duration.ofSeconds(3));

        assertThat(output.elements()).containsExactly("0=2");
    }

    @Test
    void whenAllSplitsAreIdleTheOrderInWhichTheyFellSoDoesNotMatter() {
        Script<Event> input = splits(at(1, 2, 100), at());
        SimulatedRun run = start(input, IDLING);
        keepRunning(run, TIMEOUT.dividedBy(2));
        input.add(1, at(3, 4));

        outlastTimeout(run);

        assertThat(output.elements()).containsExactly("0=4");
    }

    @Test
    void aSplitThatWakesHoldsTheWatermarkAgainButDoesNotTakeItBack() {
        Script<Event> input = splits(at(1, 2, 100), at(3, 4));
        SimulatedRun run = start(input, IDLING);
        outlastTimeout(run);
        input.add(1, at(5));
        input.add(0, at(200));
        assertThat(run.settle().late()).isEqualTo(1);
        assertThat(output.elements()).containsExactly("0=4");

        input.add(1, at(105, 150));

        assertThat(run.settle().late()).isEqualTo(1);
        assertThat(output.elements()).containsExactly("0=4", "100=2");
    }

    @Test
    void anEventThatWaitedThroughAStallCounts() {
        Script<Event> input = splits(at(1, 2), at(3, 4));
        SimulatedRun run = start(input, IDLING);
        run.settle();
        input.add(1, at(5));
        input.add(0, at(100));
        simulator.clock().advance(Duration.ofDays(1));

        assertThat(outlastTimeout(run).late()).isZero();
        assertThat(output.elements()).containsExactly("0=5");
    }

    @Test
    void timeInWhichTheEngineDidNotLookMakesNoSplitIdle() {
        SimulatedRun run = start(splits(at(1, 2, 100), at(3, 4)), IDLING);
        run.settle();
        simulator.clock().advance(Duration.ofDays(1));

        run.settle();

        assertThat(output.elements()).isEmpty();
    }

    @Test
    void noSplitIsIdleAfterARestart() {
        Script<Event> input = splits(at(1, 2), at(3, 4));
        SimulatedRun first = start(input, IDLING);
        outlastTimeout(first);
        simulator.kill(first, true);
        input.add(0, at(100));
        SimulatedRun run = start(input, IDLING);
        run.settle();
        input.add(1, at(5));

        assertThat(outlastTimeout(run).late()).isZero();
        assertThat(output.elements()).containsExactly("0=5");
    }

    @Test
    void anOutageIsNotQuiet() {
        Script<Event> input = splits(at(1, 2, 100), at(3, 4));
        SimulatedRun run = start(input, IDLING.withClockAdvanceAfter(TIMEOUT));
        run.settle();
        input.setUnreachable(true);

        outlastTimeout(run);

        assertThat(output.elements()).isEmpty();
    }

    @Test
    void anIdleSourceHoldsNoStepThroughAnyNumberOfKeyedSteps() {
        Script<Event> quiet = splits(at(3, 4));
        Script<Event> busy = splits(at(1, 2, 100));
        SimulatedRun run = start((p, params) -> {
            KeyedStream<Long, Event> relayed = timed(p.read("quiet", quiet), IDLING);
            for (String step : new String[] {"one", "two", "three"}) {
                relayed = relayed.process(step, Relay::new).keyBy(Event::key);
            }
            count(relayed.merge(timed(p.read("busy", busy), PLAIN)));
        });
        run.settle();
        assertThat(output.elements()).isEmpty();
        outlastTimeout(run);
        assertThat(output.elements()).containsExactly("0=4");

        quiet.add(0, at(105));
        busy.add(0, at(200));

        assertThat(run.settle().late()).isZero();
        assertThat(output.elements()).containsExactly("0=4");
    }

    @Test
    void anIdleSourceBesideOneThatHasEndedNeitherHoldsNorEndsTime() {
        Script<Event> ended = splits(at(1, 2, 100));
        ended.end();

        outlastTimeout(start((p, params) ->
                count(timed(p.read("quiet", splits(at(3, 4))), IDLING).merge(timed(p.read("ended", ended), PLAIN)))));

        assertThat(output.elements()).containsExactly("0=4");
    }

    @Test
    void aStepThatStillOwesResultsIsNotIdle() {
        SimulatedRun run = start((p, params) -> count(timed(p.read("quiet", splits(at(3))), IDLING)
                .process("postpone", Postpone::new)
                .keyBy(Event::key)
                .merge(timed(p.read("busy", splits(at(1, 2, 100))), PLAIN))));

        assertThat(keepRunning(run, TIMEOUT.multipliedBy(3)).late()).isZero();
        assertThat(output.elements()).containsExactly("0=3");
    }

    @Test
    void theClockClosesTheLastWindowWithNoFurtherTraffic() {
        SimulatedRun run = start(splits(at(1), at()), BY_CLOCK);
        keepRunning(run, TIMEOUT.minusSeconds(2));
        assertThat(output.elements()).isEmpty();

        keepRunning(run, Duration.ofSeconds(3));

        assertThat(output.elements()).containsExactly("0=1");
    }

    @Test
    void theClockGoesOnFromTheLastEventAndKeepsTheDelay() {
        Script<Event> input = splits(at(1, 2));
        SimulatedRun run =
                start(input, WatermarkPolicy.delayedBy(Duration.ofSeconds(20)).withClockAdvanceAfter(TIMEOUT));
        outlastTimeout(run);
        assertThat(output.elements()).isEmpty();
        outlastTimeout(run);
        assertThat(output.elements()).containsExactly("0=2");

        input.add(0, at(5_000));

        assertThat(run.settle().late()).isZero();
    }

    @Test
    void aQuietJobCommitsNothingWhileNoTimerIsDue() {
        SimulatedRun run = start(splits(at(1, 2)), BY_CLOCK.withIdleTimeout(TIMEOUT));
        long commits = outlastTimeout(run).commits();
        long operations = simulator.disk().operations();

        assertThat(keepRunning(run, Duration.ofMinutes(5)).commits()).isEqualTo(commits);
        assertThat(simulator.disk().operations()).isEqualTo(operations);
        assertThat(output.elements()).containsExactly("0=2");
    }

    @Test
    void refusesAPolicyThatCannotWork() {
        assertThatThrownBy(() -> PLAIN.withIdleTimeout(Duration.ZERO))
                .isInstanceOf(PipelineException.class)
                .hasMessageContaining("idle time-out");
        assertThatThrownBy(() -> start(splits(), BY_CLOCK.withMaxDrift(TIMEOUT)))
                .isInstanceOf(PipelineException.class)
                .hasMessageContaining("Add withIdleTimeout");
    }

    private static final class Relay extends StatefulFunction<Long, Event, Event> {
        @Override
        protected void onEvent(Long key, Event event, Output<Event> out) {
            out.emit(event);
        }
    }

    /** Emits an event, with its own timestamp, well after its source has fallen idle. */
    private static final class Postpone extends StatefulFunction<Long, Event, Event> {
        private final KeyTimer later = processingTimer("later", (key, out) -> out.emit(Event.at(key, 0)));

        @Override
        protected void onEvent(Long key, Event event, Output<Event> out) {
            later.set(now().plus(TIMEOUT.multipliedBy(2)), timestamp());
        }
    }
}
