package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.Summary;
import dev.weir.engine.Weir;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.function.Expander;
import dev.weir.function.FunctionContext;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ValueState;
import dev.weir.store.StoredState;
import dev.weir.stream.Aggregate;
import dev.weir.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Bad records and misbehaving functions, on real threads unless the schedule matters. */
@Timeout(60)
class FailureTest {
    private static final List<Integer> NUMBERS =
            IntStream.range(0, 20_000).boxed().toList();

    @TempDir
    Path folder;

    private Summary run(Dataflow dataflow) throws InterruptedException {
        return Weir.run(dataflow, Options.stateIn(folder).workers(4));
    }

    private static int below(int limit, int number) {
        if (number >= limit) {
            throw new IllegalArgumentException("too large: " + number);
        }
        return number;
    }

    /** Numbers from {@code early} on fail in a keyed step, and from the next on already before it. */
    private static Dataflow failingFrom(int early, Script.Ordered<Integer> input) {
        return (p, params) -> p.read("input", input)
                .map(number -> below(early + 1, number))
                .keyBy(number -> number % 10)
                .fold("sums", 0L, (Long sum, Integer number) -> sum + below(early, number));
    }

    @Test
    void theEarliestBadRecordIsReportedAndTheRunResumesOnceItIsMended() throws InterruptedException {
        Script.Ordered<Integer> input = new Script.Ordered<>(Integer.class, NUMBERS);
        input.end();
        assertThatThrownBy(() -> run(failingFrom(12_345, input)))
                .isInstanceOf(RecordException.class)
                .hasMessage("Step 'sums' failed at record 12345: java.lang.IllegalArgumentException: too large: 12345");

        run(failingFrom(NUMBERS.size(), input));

        try (StoredState stored = StoredState.read(folder)) {
            assertThat(stored.values("sums", DataType.INT, DataType.LONG).values().stream()
                            .mapToLong(sum -> sum)
                            .sum())
                    .isEqualTo(20_000L * 19_999 / 2);
        }
    }

    @Test
    void theEarliestBadRecordIsReportedUnderAnyScheduleThoughReadingFailsSoonAfter() {
        for (int seed = 0; seed < 50; seed++) {
            Script.Ordered<Integer> input = new Script.Ordered<>(Integer.class, NUMBERS.subList(0, 50));
            input.makeUnreadableFrom(25);

            assertThatThrownBy(Fixtures.start(Fixtures.simulator(seed), failingFrom(22, input))::settle)
                    .hasMessageContaining("failed at record 22");
        }
    }

    @Test
    void aSourceThatCannotBeReadIsNamed() {
        Script.Ordered<Integer> input = new Script.Ordered<>(Integer.class, NUMBERS);
        input.makeUnreadableFrom(25);

        assertThatThrownBy(() -> run(failingFrom(100, input))).hasMessageContainingAll("Source 'input'", "unreadable");
    }

    @Test
    void aFailureThatUserCodeSwallowsAroundEmitStillStopsTheRun() {
        AtomicInteger swallowed = new AtomicInteger();
        Expander<Integer, Integer> careless = (number, out) -> {
            try {
                out.emit(number);
            } catch (RuntimeException e) {
                swallowed.incrementAndGet();
            }
        };

        assertThatThrownBy(() -> run(
                        (p, params) -> p.of("input", NUMBERS).mapMulti(careless).map(number -> below(700, number))))
                .hasMessageContainingAll("input[700]", "too large: 700");
        assertThat(swallowed).hasPositiveValue();
    }

    @Test
    void sumsThatOverflowStopTheRun() {
        assertThatThrownBy(() -> run((p, params) -> p.of("input", List.of(Long.MAX_VALUE, 1L))
                        .keyBy((Long number) -> "all")
                        .aggregate("total", Aggregate.sum(number -> number))))
                .hasMessageContainingAll("'total'", "input[1]", "overflows a long");
        assertThatThrownBy(() -> Fixtures.start(
                                Fixtures.simulator(1),
                                (p, params) -> p.of("input", List.of(1e308, 1e308))
                                        .keyBy((Double number) -> "all")
                                        .aggregate("total", Aggregate.sumDoubles(number -> number)))
                        .settle())
                .hasMessageContainingAll("'total'", "input[1]", "overflows a double");
    }

    @Test
    void aSumThatOverflowsCanBeSetAside() throws InterruptedException {
        Dataflow summing = (p, params) -> p.of("input", List.of(Long.MAX_VALUE, 1L, -1L))
                .keyBy((Long number) -> "all")
                .aggregate("total", Aggregate.sum(number -> number));

        assertThat(Weir.run(summing, Options.stateIn(folder).onError(OnError.SET_ASIDE))
                        .setAside())
                .isEqualTo(1);

        try (StoredState stored = StoredState.read(folder)) {
            assertThat(stored.values("total", DataType.STRING, DataType.LONG))
                    .isEqualTo(Map.of("all", Long.MAX_VALUE - 1));
        }
    }

    enum Misuse {
        STATE_IN_CONSTRUCTOR,
        STATE_IN_OPEN,
        STATE_IN_CLOSE,
        OUTPUT_IN_CLOSE,
        ERROR_IN_CLOSE,
        NONE
    }

    private static Dataflow misusing(Misuse misuse) {
        return (p, params) -> p.of("input", List.of(1))
                .keyBy((Integer number) -> number)
                .process("step", () -> new Misuser(misuse))
                .writeTo("output", Fixtures.sink(Integer.class));
    }

    @ParameterizedTest
    @EnumSource(names = {"STATE_IN_CONSTRUCTOR", "STATE_IN_OPEN", "STATE_IN_CLOSE", "OUTPUT_IN_CLOSE"})
    void aHandleIsRefusedOutsideItsCall(Misuse misuse) {
        assertThatThrownBy(() -> run(misusing(misuse)))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll("'step'", "only while an event");
    }

    @Test
    void anErrorWhileAFunctionClosesDoesNotKeepTheFolderLocked() throws InterruptedException {
        assertThatThrownBy(() -> run(misusing(Misuse.ERROR_IN_CLOSE))).hasMessageContaining("a missing class");

        assertThat(run(misusing(Misuse.NONE)).status()).isEqualTo(Summary.Status.ALREADY_FINISHED);
    }

    private static final class Misuser extends StatefulFunction<Integer, Integer, Integer> {
        private final ValueState<Long> state = value("state", Long.class);
        private final Misuse misuse;
        private Output<Integer> kept;

        Misuser(Misuse misuse) {
            this.misuse = misuse;
            useStateIf(Misuse.STATE_IN_CONSTRUCTOR);
        }

        @Override
        public void open(FunctionContext context) {
            useStateIf(Misuse.STATE_IN_OPEN);
        }

        @Override
        protected void onEvent(Integer key, Integer event, Output<Integer> out) {
            kept = out;
        }

        @Override
        public void close() {
            useStateIf(Misuse.STATE_IN_CLOSE);
            if (misuse == Misuse.OUTPUT_IN_CLOSE && kept != null) {
                kept.emit(1);
            } else if (misuse == Misuse.ERROR_IN_CLOSE) {
                throw new NoClassDefFoundError("a missing class");
            }
        }

        private void useStateIf(Misuse place) {
            if (misuse == place) {
                state.set(1L);
            }
        }
    }
}
