package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Summary;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.testkit.machine.SimulatedRun;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which input is read first. Every event of a sparse input has a key of its own, so keys measure the state held. */
class AlignmentTest extends WatermarkFixture {
    private static final WatermarkPolicy DRIFTING = PLAIN.withMaxDrift(Duration.ofMillis(500));
    private static final int SPARSE_EVENTS = 300;

    /** What may be in flight in the simulator: three waves of four chunks of four records. */
    private static final int IN_FLIGHT = 48;

    private static List<Event> sparse() {
        return IntStream.range(0, SPARSE_EVENTS)
                .mapToObj(index -> Event.at(-index, 100L * index))
                .toList();
    }

    private static List<Event> dense() {
        return spaced(100 * SPARSE_EVENTS, 1);
    }

    private static long mostKeys(SimulatedRun run) {
        long most = 0;
        while (run.step()) {
            most = Math.max(most, run.summary().keys());
        }
        assertThat(run.settle().status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(run.summary().late()).isZero();
        return most;
    }

    private SimulatedRun join(Script<Event> left, Script<Event> right, WatermarkPolicy policy) {
        return start((p, params) -> timed(p.read("left", left), policy)
                .join("pairs", timed(p.read("right", right), policy))
                .between(Duration.ZERO, Duration.ofMillis(10))
                .inner((a, b) -> a.time() + "," + b.time())
                .writeTo("output", output));
    }

    @Test
    void aJoinHoldsLittleThoughOneSourceIsAHundredTimesDenser() {
        Script<Event> sparse = new Script.Ordered<>(Event.class, sparse());
        Script<Event> dense = new Script.Ordered<>(Event.class, dense());
        sparse.end();
        dense.end();

        assertThat(mostKeys(join(sparse, dense, PLAIN))).isBetween(2L, IN_FLIGHT + 10L);
    }

    @Test
    void windowsHoldLittleThoughOneSplitIsAHundredTimesDenser() {
        Script<Event> input = splits(sparse(), dense());
        input.end();

        assertThat(mostKeys(start(input, PLAIN))).isBetween(2L, IN_FLIGHT + 10L);
    }

    @Test
    void byDefaultNothingWaitsForInputThatIsBehindAndHasNothing() {
        Summary summary =
                join(splits(sparse(), at(0, 1)), splits(at(0, 1)), PLAIN).settle();

        assertThat(summary.recordsRead()).isEqualTo(SPARSE_EVENTS + 4);
    }

    @Test
    void inputWhoseTimeStandsStillStarvesNoOther() {
        Script<Event> stuck = splits(Collections.nCopies(20_000, Event.at(1, 0)), spaced(60, 10));
        Script<Event> ahead = splits(spaced(60, 10));
        SimulatedRun run = start((p, params) -> timed(p.read("stuck", stuck), PLAIN)
                .merge(timed(p.read("ahead", ahead), PLAIN))
                .process("last", Last::new)
                .writeTo("output", output));

        while (stuck.polled() < 10_000) {
            assertThat(run.step()).isTrue();
        }

        assertThat(output.elements()).containsExactly("590", "590");
    }

    @Test
    void aSplitBeyondTheDriftPausesUntilTheOtherCatchesUp() {
        Script<Event> input = splits(sparse(), at(0, 1));
        SimulatedRun run = start(input, DRIFTING);
        assertThat(run.settle().recordsRead()).isLessThan(IN_FLIGHT + 10);

        input.add(1, at(100L * SPARSE_EVENTS));

        assertThat(run.settle().recordsRead()).isEqualTo(SPARSE_EVENTS + 3);
    }

    @Test
    void aSourceBeyondTheDriftPausesUntilItsPeerIsIdle() {
        SimulatedRun run =
                join(new Script.Ordered<>(Event.class, sparse()), splits(at(0, 1)), DRIFTING.withIdleTimeout(TIMEOUT));
        assertThat(run.settle().recordsRead()).isLessThan(IN_FLIGHT + 10);

        Summary summary = outlastTimeout(run);

        assertThat(summary.recordsRead()).isEqualTo(SPARSE_EVENTS + 2);
        assertThat(summary.late()).isZero();
    }

    @Test
    void sourcesThatNeverMeetDoNotWaitForEachOther() {
        SimulatedRun run = start((p, params) -> {
            count(timed(p.read("ahead", splits(sparse())), DRIFTING));
            timed(p.read("behind", splits(at(0, 1))), DRIFTING).count("apart");
        });

        assertThat(run.settle().recordsRead()).isEqualTo(SPARSE_EVENTS + 2);
    }

    private static final class Last extends StatefulFunction<Long, Event, String> {
        @Override
        protected void onEvent(Long key, Event event, Output<String> out) {
            if (event.time() == 590) {
                out.emit("590");
            }
        }
    }
}
