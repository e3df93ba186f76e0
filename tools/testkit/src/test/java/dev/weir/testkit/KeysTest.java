package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Summary;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ValueState;
import dev.weir.store.StoredRow;
import dev.weir.store.StoredState;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
    record Pair(String left, String right) {
        @Override
        public String toString() {
            return left + "," + right;
        }
    }

    private final Simulator simulator = Fixtures.simulator(1);

    @Test
    void recordKeysWithEqualTextStayApartWhenOneIsDeleted() {
        Pair deleted = new Pair("a,b", "c");
        Pair kept = new Pair("a", "b,c");
        Script.Ordered<Pair> input = new Script.Ordered<>(Pair.class, List.of(deleted, kept));
        Dataflow toggles =
                (p, params) -> p.read("input", input).keyBy(pair -> pair).process("toggle", Toggle::new);
        SimulatedRun run = Fixtures.start(simulator, toggles);
        run.settle();
        input.add(List.of(deleted));
        run.settle();

        simulator.disk().restart(true);

        assertThat(Fixtures.start(simulator, toggles).stop().keys()).isEqualTo(1);
        assertThat(Fixtures.counts(simulator, "toggle_on", DataType.of(Pair.class)))
                .isEqualTo(Map.of(kept, 1L));
    }

    @Test
    void oneKeyIncrementedAcrossManyCommitsGivesOneToN() {
        Script.Ordered<String> input = new Script.Ordered<>(String.class, Collections.nCopies(500, "a"));
        MemorySink<String> output = Fixtures.sink(String.class);

        Summary summary =
                Fixtures.start(simulator, Fixtures.runningCount(input, output)).settle();

        assertThat(summary.commits()).isGreaterThan(20);
        assertThat(output.elements())
                .isEqualTo(IntStream.rangeClosed(1, 500)
                        .mapToObj(count -> "a" + count)
                        .toList());
    }

    @Test
    void enumAndByteArrayKeysFindTheirStateInANewJvm(@TempDir Path folder) throws Exception {
        assertThat(OtherJvm.run("", folder, 3, 70)).isEqualTo("STOPPED");
        assertThat(OtherJvm.run("", folder, 5, 140)).isEqualTo("STOPPED");

        try (StoredState stored = StoredState.read(folder)) {
            assertThat(stored.rows("per_day"))
                    .extracting(StoredRow::value)
                    .hasSize(7)
                    .containsOnly(20L);
            assertThat(stored.rows("per_bytes"))
                    .extracting(StoredRow::value)
                    .hasSize(70)
                    .containsOnly(2L);
        }
    }

    @Test
    void decimalsOfEqualValueAreOneKey() {
        List<BigDecimal> numbers =
                Stream.of("1", "1.0", "1.00", "2").map(BigDecimal::new).toList();

        Fixtures.start(
                        simulator,
                        (p, params) ->
                                p.of("input", numbers).keyBy(number -> number).count("seen"))
                .settle();

        assertThat(Fixtures.counts(simulator, "seen", DataType.DECIMAL).values())
                .containsExactlyInAnyOrder(3L, 1L);
    }

    @Test
    void keysThatShareOneHashStayApart() {
        List<String> words = IntStream.range(0, 64)
                .mapToObj(bits ->
                        Integer.toBinaryString(64 + bits).replace("0", "Aa").replace("1", "BB"))
                .toList();
        Script.Ordered<String> input = new Script.Ordered<>(String.class, List.of());
        Dataflow counting = Fixtures.runningCount(input, Fixtures.sink(String.class));
        for (int round = 0; round < 3; round++) {
            input.add(words);
            Fixtures.start(simulator, counting).settle();
            simulator.disk().restart(true);
        }

        assertThat(Fixtures.counts(simulator, "words_count", DataType.STRING).values())
                .hasSize(64)
                .containsOnly(3L);
    }

    private static final class Toggle extends StatefulFunction<Pair, Pair, String> {
        private final ValueState<Long> on = value("on", Long.class);

        @Override
        protected void onEvent(Pair key, Pair event, Output<String> out) {
            if (on.isPresent()) {
                on.clear();
            } else {
                on.set(1L);
            }
        }
    }
}
