package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Start;
import dev.weir.Summary;
import dev.weir.engine.Weir;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.function.FunctionContext;
import dev.weir.function.Lifecycle;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.store.StoredState;
import dev.weir.stream.Aggregate;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs on real threads and a real disk. */
@Timeout(60)
class ThreadsTest {
    @TempDir
    Path folder;

    private Options options() {
        return Options.stateIn(folder).workers(3);
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void aLongRunWithAStopInItEndsAsTheModelDoes(int workers) throws InterruptedException {
        List<Scenario.Kind> kinds = List.of(Scenario.Kind.values());
        Scenario scenario = kinds.get(workers % kinds.size()).over(Event.random(workers, 20_000, 200));
        Options options = options().onError(scenario.onError()).commitEvery(Duration.ofMillis(2));
        try (Job job = Weir.start(scenario, options.workers(workers))) {
            await(() -> job.summary().recordsRead() > 5000 || job.summary().status() != Summary.Status.RUNNING);
        }

        Weir.run(scenario, options.workers(9 - workers));

        try (StoredState stored = StoredState.read(folder)) {
            scenario.verify(stored);
        }
    }

    @Test
    void aSlowSinkSlowsTheSource() throws InterruptedException {
        int records = 1_000_000;
        Script.Ordered<Integer> input = new Script.Ordered<>(Integer.class, Collections.nCopies(records, 1));
        String kilobyte = "x".repeat(1000);
        MemorySink<String> output = Fixtures.sink(String.class);
        Dataflow padding =
                (p, params) -> p.read("input", input).map(number -> kilobyte).writeTo("output", output);
        try (Job job = Weir.start(padding, options())) {
            // While its monitor is held, the sink takes no delivery.
            synchronized (output) {
                int before = input.polled();
                for (int last = -1; input.polled() == 0 || last != input.polled(); Thread.sleep(300)) {
                    last = input.polled();
                }
                assertThat(input.polled() - before).isLessThan(records / 4);
                assertThat(job.summary().status()).isEqualTo(Summary.Status.RUNNING);
            }
        }
    }

    @Test
    void hugeRecordsAreNotReadFarAhead() throws InterruptedException {
        int firstChunkRecords = 16;
        Script.Ordered<String> input =
                new Script.Ordered<>(String.class, Collections.nCopies(1000, "x".repeat(4 << 20)));
        input.end();
        AtomicInteger seen = new AtomicInteger();
        AtomicInteger polledAtFirst = new AtomicInteger();

        Weir.run(
                (p, params) -> p.read("input", input).map(text -> {
                    if (seen.getAndIncrement() == 0) {
                        Thread.sleep(100);
                        polledAtFirst.set(input.polled());
                    }
                    return 0;
                }),
                options());

        assertThat(polledAtFirst).hasValueLessThanOrEqualTo(firstChunkRecords);
        assertThat(seen).hasValue(1000);
    }

    @Test
    void aFanOutOfThousandsLosesNothing() throws InterruptedException {
        List<Integer> thousands = IntStream.range(0, 5000).boxed().toList();

        Weir.run(
                (p, params) -> p.of("input", thousands.subList(0, 600))
                        .flatMap(number -> thousands)
                        .keyBy(number -> number)
                        .count("seen"),
                options());

        try (StoredState stored = StoredState.read(folder)) {
            assertThat(stored.values("seen", DataType.INT, DataType.LONG).values())
                    .hasSize(5000)
                    .containsOnly(600L);
        }
    }

    @Test
    void anIdleSourceIsCommittedAtOnceAndThenNothingIsWritten() throws InterruptedException {
        Script.Ordered<String> input = new Script.Ordered<>(String.class, List.of("a"));
        MemorySink<String> output = Fixtures.sink(String.class);
        try (Job job =
                Weir.start(Fixtures.runningCount(input, output), options().commitEvery(Duration.ofDays(1)))) {
            await(() -> output.elements().size() == 1);
            input.add(List.of("a"));
            await(() -> output.elements().size() == 2);
            Thread.sleep(200);

            assertThat(job.summary().commits()).isEqualTo(2);
        }
    }

    @Test
    void aTrickleIsCommittedThoughNoPollIsEmpty() throws InterruptedException {
        Script.Ordered<String> input = new Script.Ordered<>(String.class, Collections.nCopies(2_000_000, "a"));
        input.trickle();
        Dataflow counting =
                (p, params) -> p.read("input", input).keyBy(word -> word).count("seen");
        try (Job job = Weir.start(counting, options().commitEvery(Duration.ofDays(1)))) {
            await(() -> job.summary().commits() >= 3 || input.hasCaughtUp());

            assertThat(input.hasCaughtUp()).isFalse();
        }
    }

    @Test
    void closeStopsAndFinishEnds() throws InterruptedException {
        Script.Ordered<String> input = new Script.Ordered<>(String.class, List.of("a", "a"));
        MemorySink<Long> output = Fixtures.sink(Long.class);
        Dataflow counting = (p, params) ->
                p.read("input", input).keyBy(word -> word).count("seen").atEnd().writeTo("output", output);
        Job first = Weir.start(counting, options());
        await(() -> first.summary().recordsRead() == 2);
        first.close();
        assertThat(first.await().status()).isEqualTo(Summary.Status.STOPPED);
        assertThat(output.elements()).isEmpty();

        try (Job second = Weir.start(counting, options())) {
            assertThatThrownBy(() -> Weir.start(counting, options().start(Start.FRESH)))
                    .isInstanceOf(WeirException.class);
            second.finish();
            assertThat(second.await().status()).isEqualTo(Summary.Status.FINISHED);
        }

        assertThat(Weir.run(counting, options()).status()).isEqualTo(Summary.Status.ALREADY_FINISHED);
        assertThat(output.elements()).containsExactly(2L);
    }

    @Test
    void closeWaitsForAFinishThatWasAskedFor() throws InterruptedException {
        Script.Ordered<String> input = new Script.Ordered<>(String.class, List.of("a", "a"));
        MemorySink<Long> output = Fixtures.sink(Long.class);
        Job job = Weir.start(
                (p, params) -> p.read("input", input)
                        .keyBy(word -> word)
                        .count("seen")
                        .atEnd()
                        .writeTo("output", output),
                options());
        await(() -> job.summary().recordsRead() == 2);

        job.finish();
        job.close();

        assertThat(job.summary().status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(output.elements()).containsExactly(2L);
    }

    @Test
    void aFunctionMayCloseItsOwnJob() throws InterruptedException {
        Script.Ordered<String> input = new Script.Ordered<>(String.class, List.of("enough"));
        CompletableFuture<Job> own = new CompletableFuture<>();
        Dataflow dataflow = (p, params) -> p.read("input", input).map(word -> {
            own.get().close();
            return word;
        });

        own.complete(Weir.start(dataflow, options()));

        assertThat(own.join().await().status()).isEqualTo(Summary.Status.STOPPED);
    }

    @Test
    void changingAStoredCollectionIsExplained() {
        Dataflow dataflow = (p, params) -> p.of("input", List.of("a"))
                .keyBy(word -> word)
                .fold("seen", DataType.listOf(DataType.STRING), new ArrayList<>(), (seen, word) -> {
                    seen.add(word);
                    return seen;
                });

        assertThatThrownBy(() -> Weir.run(dataflow, options())).hasMessageContaining("store a changed copy");
    }

    @Test
    void aFunctionWithinABuiltInAggregateIsOpenedAndClosed() throws InterruptedException {
        StringBuilder calls = new StringBuilder();
        Length length = new Length();
        Dataflow dataflow = (p, params) -> {
            KeyedStream<String, String> words = p.of("input", List.of("fine")).keyBy(word -> word);
            words.aggregate("letters", Aggregate.sum(length));
            words.aggregate("longest", Aggregate.max(length));
        };

        Weir.run(dataflow, options().resource(StringBuilder.class, calls));

        assertThat(calls).hasToString("[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fine", "bad"})
    void functionsAreOpenedWithTheirResourcesAndClosedHoweverTheRunEnds(String word) {
        StringBuilder calls = new StringBuilder();
        Dataflow dataflow = (p, params) -> p.of("input", List.of(word))
                .map(new Shared())
                .keyBy(text -> text)
                .process("own", Own::new);

        Throwable failure = catchThrowable(() -> Weir.run(dataflow, options().resource(StringBuilder.class, calls)));

        assertThat(failure instanceof RecordException).isEqualTo(word.equals("bad"));
        assertThat(calls).hasToString("[((()))]");
    }

    @Test
    void aMissingResourceIsNamedAndTheFolderIsReleased() throws InterruptedException {
        Dataflow dataflow = (p, params) -> p.of("input", List.of("fine")).map(new Shared());

        assertThatThrownBy(() -> Weir.start(dataflow, options()))
                .hasMessageContainingAll("failed to open", "StringBuilder");

        assertThat(Weir.run(dataflow, options().resource(StringBuilder.class, new StringBuilder()))
                        .recordsRead())
                .isEqualTo(1);
    }

    private static class Bracketing implements Lifecycle {
        private StringBuilder calls;

        @Override
        public void open(FunctionContext context) {
            calls = context.resource(StringBuilder.class).append('[');
        }

        @Override
        public void close() {
            calls.append(']');
        }
    }

    private static final class Length extends Bracketing implements LongMapper<String> {
        @Override
        public long apply(String word) {
            return word.length();
        }
    }

    private static final class Shared extends Bracketing implements Mapper<String, String> {
        @Override
        public String apply(String word) throws IOException {
            if (word.equals("bad")) {
                throw new IOException(word);
            }
            return word;
        }
    }

    private static final class Own extends StatefulFunction<String, String, String> {
        private StringBuilder calls;

        @Override
        public void open(FunctionContext context) {
            calls = context.resource(StringBuilder.class).append('(');
        }

        @Override
        protected void onEvent(String key, String event, Output<String> out) {}

        @Override
        public void close() {
            calls.append(')');
        }
    }
}
