package dev.weir.testkit;

import dev.weir.Dataflow;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.Sink;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.spi.ClassCopies;
import dev.weir.state.ValueState;
import dev.weir.store.StoredState;
import dev.weir.store.simulation.SimulatedDisk;
import dev.weir.testkit.machine.Choices;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.type.DataType;
import java.util.Map;

/** Short ways to make and run things. */
final class Fixtures {
    /** Sharing these among pipelines only makes their loops slower, which these tests do not measure. */
    private static final ClassCopies COPIES = new ClassCopies();

    private Fixtures() {}

    static Simulator simulator(long seed) {
        return new Simulator(Choices.seeded(seed), new SimulatedDisk(seed), COPIES);
    }

    static SimulatedRun start(Simulator simulator, Dataflow dataflow) {
        return simulator.start(dataflow, simulator.options()).orElseThrow();
    }

    static <T> MemorySink<T> sink(Class<T> type) {
        return new MemorySink<>("memory", DataType.of(type));
    }

    static <K> Map<K, Long> counts(Simulator simulator, String table, DataType<K> keyType) {
        try (StoredState stored = simulator.stored()) {
            return stored.values(table, keyType, DataType.LONG);
        }
    }

    /** Writes each word with how often it has come so far, and keeps that in the table {@code words_count}. */
    static Dataflow runningCount(OrderedSource<String, ?> words, Sink<String> sink) {
        return (p, params) -> p.read("input", words)
                .keyBy(word -> word)
                .process("words", RunningCount::new)
                .writeTo("output", sink);
    }

    static final class RunningCount extends StatefulFunction<String, String, String> {
        private final ValueState<Long> count = value("count", Long.class);

        @Override
        protected void onEvent(String word, String event, Output<String> out) {
            count.set(count.getOrDefault(0L) + 1);
            out.emit(word + count.get());
        }
    }
}
