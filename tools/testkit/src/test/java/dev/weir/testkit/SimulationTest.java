package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weir.Dataflow;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.KeyTimer;
import dev.weir.state.ValueState;
import dev.weir.stream.AsyncOptions;
import dev.weir.stream.Entry;
import dev.weir.stream.KeyedStream;
import dev.weir.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final Dataflow COUNTS = (p, params) -> p.read("in", TestInput.of(String.class))
            .keyBy(word -> word)
            .count("counts")
            .atEnd()
            .entries()
            .writeTo("out", TestOutput.create());

    static final class Numbering extends StatefulFunction<String, String, String> {
        private final ValueState<Long> seen = value("seen", Long.class);

        @Override
        protected void onEvent(String key, String word, Output<String> out) {
            seen.set(seen.getOrDefault(0L) + 1);
            out.emit(word + seen.get());
        }
    }

    /** Keeps in a field what belongs in state. */
    static final class Forgetful extends StatefulFunction<String, String, String> {
        private final Map<String, Long> seen = new HashMap<>();

        @Override
        protected void onEvent(String key, String word, Output<String> out) {
            out.emit(word + seen.merge(key, 1L, Long::sum));
        }
    }

    /** Counts all the keys that its worker happens to own. */
    static final class Nosy extends StatefulFunction<String, String, String> {
        private int seen;

        @Override
        protected void onEvent(String key, String word, Output<String> out) {
            out.emit(word + ++seen);
        }
    }

    static final class Reminders extends StatefulFunction<String, String, String> {
        private final KeyTimer due = processingTimer("due", (key, out) -> out.emit(key));

        @Override
        protected void onEvent(String key, String word, Output<String> out) {
            due.set(Instant.parse("2030-01-01T00:01:00Z"));
        }
    }

    private static Dataflow perWord(FunctionFactory<StatefulFunction<String, String, String>> function) {
        return (p, params) -> p.read("in", TestInput.of(String.class))
                .keyBy(word -> word)
                .process("step", function)
                .writeTo("out", TestOutput.create());
    }

    private static final Dataflow RACE = (p, params) -> p.read("left", TestInput.of(String.class))
            .merge(p.read("right", TestInput.of(String.class)))
            .keyBy(word -> "all")
            .process("step", Numbering::new)
            .writeTo("out", TestOutput.create());

    private static ScheduleFailure failureOf(Runnable simulation) {
        return catchThrowableOfType(ScheduleFailure.class, simulation::run);
    }

    @Test
    void aSoundPipelineMeetsItsExpectationInEveryRun() {
        AtomicInteger judged = new AtomicInteger();
        int runs = Simulation.of(COUNTS)
                .send("in", "a", "b", "a", "c")
                .expect(run -> judged.incrementAndGet())
                .expect(run -> assertThat(run.output("out"))
                        .containsExactlyInAnyOrder(new Entry<>("a", 2L), new Entry<>("b", 1L), new Entry<>("c", 1L)))
                .exhaustively();
        assertThat(runs).isEqualTo(judged.get()).isGreaterThan(100);
    }

    @Test
    void everyInterleavingOfTwoSourcesIsReached() {
        Set<List<String>> orders = new HashSet<>();
        Simulation.of(RACE)
                .send("left", "a", "b")
                .send("right", "x", "y")
                .crashes(0)
                .expect(run -> orders.add(run.output("out")))
                .exhaustively();
        assertThat(orders).hasSize(6);
    }

    @Test
    void anAcknowledgedIncrementIsInTheCountAtEveryPoint() {
        Set<String> points = new HashSet<>();
        Simulation.of(perWord(Numbering::new))
                .send("in", "a", "a")
                .always(run -> {
                    long stored = run.<Long>value("step_seen", "a").orElse(0L);
                    int acknowledged = run.output("out").size();
                    assertThat(stored).isGreaterThanOrEqualTo(acknowledged);
                    points.add(stored + "/" + acknowledged);
                })
                .exhaustively();
        assertThat(points).containsExactlyInAnyOrder("0/0", "1/0", "1/1", "2/0", "2/1", "2/2");
    }

    @Test
    void stateInAFieldIsLostInACrash() {
        Simulation simulation = Simulation.of(perWord(Forgetful::new)).send("in", "a", "a");
        ScheduleFailure failure = failureOf(simulation::exhaustively);
        assertThat(failure)
                .hasMessageContainingAll(
                        "the output of 'out'",
                        "has [a2] where this one has [a1]",
                        "replay(\"in:1 crash-before-delivery\")");
        assertThatThrownBy(() -> simulation.replay(failure.schedule())).hasMessage(failure.getMessage());
        simulation.replay("in:1 crash-before-commit");
        assertThat(simulation.crashes(0).exhaustively()).isPositive();
    }

    @Test
    void dependenceOnTheWorkerCountIsFound() {
        Simulation simulation = Simulation.of(perWord(Nosy::new)).send("in", "a", "b", "c", "d", "e");
        assertThat(failureOf(simulation::exhaustively).schedule()).isEqualTo("workers=2");
    }

    @Test
    void aRaceBetweenSourcesIsFound() {
        Simulation simulation = Simulation.of(RACE).send("left", "a").send("right", "x");
        assertThat(failureOf(simulation::exhaustively).schedule()).isEqualTo("right:1 commit");
    }

    @Test
    void aRaceBetweenSplitsIsFound() {
        Dataflow partitions =
                (p, params) -> p.read("in", TestInput.of(String.class).unordered())
                        .keyBy(word -> "all")
                        .process("step", Numbering::new)
                        .writeTo("out", TestOutput.create());
        Simulation simulation = Simulation.of(partitions).send("in", "a").sendToSplit("in", 1, "x");
        assertThat(failureOf(simulation::exhaustively).schedule()).isEqualTo("in/1:1 commit");
    }

    @Test
    void aFailureInLargeInputShrinksToAFewMoves() {
        List<String> words =
                IntStream.range(0, 200).mapToObj(index -> "w" + index % 7).toList();
        Simulation.of(perWord(Numbering::new)).sendAll("in", words).crashes(3).sample(1, 10);
        Simulation faulty = Simulation.of(perWord(Forgetful::new)).sendAll("in", words);
        ScheduleFailure failure = failureOf(() -> faulty.sample(1, 50));
        assertThat(failure.schedule()).matches("in:1 (commit )?crash-[a-z-]+");
        assertThatThrownBy(() -> faulty.replay(failure.schedule())).hasMessage(failure.getMessage());
    }

    @Test
    void timersOnTheWallClockFireOnceWhereverTheCrashFalls() {
        Simulation.of(perWord(Reminders::new))
                .send("in", "a")
                .advanceClock(Duration.ofSeconds(59))
                .send("in", "b")
                .advanceClock(Duration.ofSeconds(1))
                .expect(run -> assertThat(run.output("out")).containsExactlyInAnyOrder("a", "b"))
                .exhaustively();
    }

    @Test
    void theBuiltInOperatorsCanBeShippedAndAgreeInEveryRun() {
        Dataflow operators = (p, params) -> {
            KeyedStream<Long, Long> times = p.read("in", TestInput.of(Long.class))
                    .withTimestampMillis(time -> time, Duration.ofMillis(5))
                    .keyBy(time -> time % 2);
            times.window(Windows.sessions(Duration.ofMillis(10)))
                    .count("sessions")
                    .writeTo("counted", TestOutput.create());
            times.sortByTime("sorted").writeTo("ordered", TestOutput.create());
            times.mapAsync("calls", time -> CompletableFuture.completedFuture(time + 1), AsyncOptions.defaults())
                    .as(Long.class)
                    .writeTo("answered", TestOutput.create());
        };
        Simulation simulation = Simulation.of(operators)
                .send("in", 4L, 2L, 7L)
                .advanceWatermark("in", Instant.ofEpochMilli(20))
                .send("in", 6L, 30L);
        assertThat(simulation.exhaustively()).isGreaterThan(100);
        simulation.crashes(3).sample(1, 50);
    }

    @Test
    void listsAreCutAndSeededStateIsKept() {
        Dataflow listed =
                (p, params) -> p.of("in", List.of("a", "a")).keyBy(word -> word).count("counts");
        Set<Long> counts = new HashSet<>();
        Simulation.of(TestSetup.of(listed).value("counts", "a", 10L))
                .always(run -> counts.add(run.<Long>value("counts", "a").orElseThrow()))
                .exhaustively();
        assertThat(counts).containsExactlyInAnyOrder(10L, 11L, 12L);
    }

    @Test
    void aWrongExpectationFailsThePlainestRun() {
        Simulation simulation = Simulation.of(COUNTS)
                .send("in", "a")
                .expect(run -> assertThat(run.output("out")).isEmpty());
        assertThat(failureOf(() -> simulation.sample(1, 5)).schedule()).isEmpty();
    }

    @Test
    void mistakesInATestAreExplained() {
        assertThatThrownBy(Simulation.of(COUNTS).sendAll("in", Collections.nCopies(13, "a"))::exhaustively)
                .hasMessageContainingAll("at most 12", "sample");
        assertThatThrownBy(Simulation.of(COUNTS).send("in", 1)::exhaustively).hasMessageContaining("takes String");
        assertThatThrownBy(Simulation.of(COUNTS).sendToSplit("in", 1, "a")::exhaustively)
                .hasMessageContaining("one sequence");
        assertThatThrownBy(() -> Simulation.of(COUNTS).replay("explode")).hasMessageContaining("no move 'explode'");
        assertThatThrownBy(() -> Simulation.of(COUNTS).replay("out:1")).hasMessageContaining("feeds 'out'");
    }
}
