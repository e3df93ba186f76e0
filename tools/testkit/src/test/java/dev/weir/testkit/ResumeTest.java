package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.Dataflow;
import dev.weir.Start;
import dev.weir.Summary;
import dev.weir.error.WeirException;
import dev.weir.files.FileSink;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.store.StoredState;
import dev.weir.store.Table;
import dev.weir.store.simulation.SimulatedCrash;
import dev.weir.stream.Aggregate;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a run makes of the folder that an earlier one left. */
class ResumeTest {
    private final Simulator simulator = Fixtures.simulator(1);
    private final Script.Ordered<String> input = new Script.Ordered<>(String.class, List.of("a", "a"));
    private final MemorySink<String> output = Fixtures.sink(String.class);
    private final Dataflow counting = Fixtures.runningCount(input, output);

    private void runAndStop(Dataflow dataflow) {
        SimulatedRun run = Fixtures.start(simulator, dataflow);
        run.settle();
        assertThat(run.stop().status()).isEqualTo(Summary.Status.STOPPED);
    }

    @Test
    void aStoppedRunResumes() {
        runAndStop(counting);
        input.add(List.of("a"));

        Summary summary = Fixtures.start(simulator, counting).settle();

        assertThat(summary.resumed()).isTrue();
        assertThat(summary.recordsRead()).isEqualTo(1);
        assertThat(output.elements()).containsExactly("a1", "a2", "a3");
    }

    @Test
    void aFinishedFolderIsLeftAsItIs() {
        SimulatedRun run = Fixtures.start(simulator, counting);
        run.settle();
        assertThat(run.finish().status()).isEqualTo(Summary.Status.FINISHED);
        input.add(List.of("a"));

        assertThat(simulator.start(counting, simulator.options())).isEmpty();
        assertThat(output.elements()).containsExactly("a1", "a2");
    }

    @Test
    void aFinishThatACrashCutsShortReadsNoMoreInput() {
        Simulator machine = Fixtures.simulator(2);
        List<Integer> keys = IntStream.range(0, 300).boxed().toList();
        Script.Ordered<Integer> numbers = new Script.Ordered<>(Integer.class, keys);
        MemorySink<Integer> seen = Fixtures.sink(Integer.class);
        Dataflow atEnd = (p, params) -> p.read("input", numbers)
                .keyBy(key -> key)
                .count("seen")
                .atEnd()
                .mapWithKey((key, count) -> key)
                .writeTo("output", seen);
        SimulatedRun run = machine.start(atEnd, machine.options().workers(2)).orElseThrow();
        run.settle();
        machine.disk().crashAt(machine.disk().operations() + 20);
        assertThatThrownBy(run::finish).isInstanceOf(SimulatedCrash.class);
        assertThat(seen.elements()).isNotEmpty().hasSizeLessThan(keys.size());
        numbers.add(List.of(-1));
        machine.disk().restart(true);

        Summary summary =
                machine.start(atEnd, machine.options().workers(3)).orElseThrow().settle();

        assertThat(summary.status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(seen.elements()).containsExactlyInAnyOrderElementsOf(keys);
    }

    @ParameterizedTest
    @EnumSource(names = {"FRESH", "RESUME_OR_REPEAT"})
    void startingOverReplacesStateAndOutput(Start start) {
        input.end();
        Fixtures.start(simulator, counting).settle();
        input.add(List.of("b"));

        Summary summary = simulator
                .start(counting, simulator.options().start(start))
                .orElseThrow()
                .settle();

        assertThat(summary.resumed()).isFalse();
        assertThat(output.elements()).containsExactlyInAnyOrder("a1", "a2", "b1");
    }

    @Test
    void aNewDestinationGetsOnlyNewResultsAndAnOldOneGoesOn() {
        runAndStop(counting);
        MemorySink<String> other = new MemorySink<>("other", DataType.STRING);
        input.add(List.of("a"));
        runAndStop(Fixtures.runningCount(input, other));
        input.add(List.of("a"));
        runAndStop(counting);

        assertThat(other.elements()).containsExactly("a3");
        assertThat(output.elements()).containsExactly("a1", "a2", "a4");
    }

    @Test
    void aDestinationThatIsOwedOutputCannotBeLeft() {
        output.failAt(0);
        assertThatThrownBy(Fixtures.start(simulator, counting)::settle)
                .hasMessageContaining("Sink 'output' cannot write");
        Dataflow elsewhere = Fixtures.runningCount(input, new MemorySink<>("other", DataType.STRING));

        assertThatThrownBy(() -> Fixtures.start(simulator, elsewhere)).hasMessageContaining("what it is owed");

        runAndStop(counting);
        assertThat(output.elements()).containsExactly("a1", "a2");
    }

    @Test
    void aFormerFileGetsWhatItIsOwed(@TempDir Path folder) throws IOException {
        boolean crashed = true;
        for (int operation = 0; crashed; operation++) {
            Simulator machine = Fixtures.simulator(3);
            Path first =
                    Files.createDirectory(folder.resolve("run" + operation)).resolve("first.txt");
            Path second = first.resolveSibling("second.txt");
            SimulatedRun run = Fixtures.start(machine, Fixtures.runningCount(input, FileSink.lines(first)));
            machine.disk().crashAt(machine.disk().operations() + operation);
            crashed = catchThrowable(() -> {
                        run.settle();
                        run.stop();
                    })
                    instanceof SimulatedCrash;
            machine.disk().restart(false);

            Fixtures.start(machine, Fixtures.runningCount(input, FileSink.lines(second)))
                    .settle();

            assertThat(Files.readString(first) + Files.readString(second)).isEqualTo("a1\na2\n");
        }
    }

    @Test
    void stateThatIsChangedOrNoLongerDeclaredIsRefusedAndKept() {
        runAndStop(counting);

        assertRefused(
                (p, params) -> p.read("input", input).keyBy(word -> word).count("renamed"), "no longer declares it");
        assertRefused(
                (p, params) -> p.read("input", input).keyBy(String::length).count("words_count"), "in its key");
        assertRefused(
                (p, params) -> p.read("input", input).keyBy(word -> word).fold("words_count", "", String::concat),
                "has changed");
        assertRefused(
                (p, params) -> p.read("input", input).keyBy(word -> word).count("words_count"),
                "its column 'value' is now 'count'");

        input.add(List.of("a"));
        runAndStop(counting);
        assertThat(output.elements()).containsExactly("a1", "a2", "a3");
    }

    @Test
    void aCountIsStoredWithTheNameOfItsColumn() {
        runAndStop((p, params) -> {
            OrderedKeyedStream<String, String> words = p.read("input", input).keyBy(word -> word);
            words.count("seen");
            words.aggregate("letters", Aggregate.sum(String::length));
        });

        try (StoredState stored = simulator.stored()) {
            assertThat(stored.tables())
                    .extracting(Table::name, Table::valueColumn)
                    .contains(tuple("seen", "count"), tuple("letters", "value"));
        }
    }

    private void assertRefused(Dataflow dataflow, String reason) {
        assertThatThrownBy(() -> Fixtures.start(simulator, dataflow))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll("words_count", reason);
    }

    @Test
    void aNewStateStartsEmptyBesideTheOld() {
        runAndStop(counting);
        input.add(List.of("a"));

        runAndStop((p, params) -> {
            OrderedKeyedStream<String, String> words = p.read("input", input).keyBy(word -> word);
            words.count("added");
            words.process("words", Fixtures.RunningCount::new).writeTo("output", output);
        });

        assertThat(Fixtures.counts(simulator, "added", DataType.STRING)).isEqualTo(Map.of("a", 1L));
        assertThat(output.elements()).containsExactly("a1", "a2", "a3");
    }

    @Test
    void aStepThatIsGivenTimestampsLaterStartsWithNoWatermark() {
        MemorySink<Boolean> lateness = Fixtures.sink(Boolean.class);
        runAndStop(
                (p, params) -> p.read("input", input).keyBy(word -> word).process("step", () -> new Lateness(false)));
        input.add(List.of("a"));

        runAndStop((p, params) -> p.read("input", input)
                .withTimestampMillis(word -> 5, Duration.ZERO)
                .keyBy(word -> word)
                .process("step", () -> new Lateness(true))
                .writeTo("output", lateness));

        assertThat(lateness.elements()).containsExactly(false);
    }

    private static final class Lateness extends StatefulFunction<String, String, Boolean> {
        private final boolean timed;

        Lateness(boolean timed) {
            this.timed = timed;
        }

        @Override
        protected void onEvent(String key, String event, Output<Boolean> out) {
            out.emit(timed && isLate());
        }
    }
}
