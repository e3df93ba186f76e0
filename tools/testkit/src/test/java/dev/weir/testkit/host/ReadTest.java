package dev.weir.testkit.host;

import static dev.weir.testkit.host.Counting.COUNTER;
import static dev.weir.testkit.host.Counting.COUNTS;
import static dev.weir.testkit.host.Counting.INCREMENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.error.WeirException;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.host.Input;
import dev.weir.host.Snapshot;
import dev.weir.host.StateView;
import dev.weir.host.Subscription;
import dev.weir.host.Update;
import dev.weir.state.ListState;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.stream.EventStream;
import dev.weir.testkit.machine.Choices;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReadTest {
    private static final Input<String, Void> WORDS = Input.of("words", String.class);

    private static final Dataflow INDEX =
            (p, params) -> p.read(WORDS).keyBy(word -> word.substring(0, 1)).process("index", Index::new);

    private static final Dataflow LAST_WORDS =
            (p, params) -> p.read(WORDS).keyBy(word -> word.substring(0, 1)).fold("last", "", (last, word) -> word);

    @TempDir
    Path folder;

    @Test
    void aReadAfterAnAcknowledgementSeesTheWrite() {
        try (Job job = start(COUNTER)) {
            StateView<String, Long> counts = job.state(COUNTS);
            for (long expected = 1; expected <= 100; expected++) {
                assertThat(job.input(INCREMENTS).ask("a").join()).isEqualTo(expected);
                assertThat(counts.get("a")).contains(expected);
            }
            assertThat(counts.getAsync("b").join()).isEmpty();
        }
    }

    @Test
    void aWrongKeyOrNameIsRefused() {
        try (Job job = start(COUNTER)) {
            assertThatThrownBy(() -> job.state(COUNTS).get(7L))
                    .isInstanceOf(WeirException.class)
                    .hasMessage("A key of 'counter_count' must be of type String, not Long.");
            assertThatThrownBy(() -> job.state("count")).hasMessageContaining("Its states: counter_count.");
        }
    }

    @Test
    void mapsAndListsReadAlikeLiveInASnapshotAndAfterTheEnd() {
        Job job = start(INDEX);
        Stream.of("ash", "alder", "ash", "birch", "b-")
                .forEach(word -> job.input(WORDS).send(word).join());
        Runnable check = () -> {
            assertThat(job.state("index_counts").get("a")).contains(Map.of("ash", 2L, "alder", 1L));
            assertThat(job.state("index_words").get("a")).contains(List.of("ash", "alder", "ash"));
            assertThat(job.state("index_counts").get("b")).isEmpty();
            assertThat(job.state("index_words").get("b")).isEmpty();
        };

        check.run();
        try (Snapshot snapshot = job.snapshot()) {
            assertThat(snapshot.state("index_words")).isEqualTo(Map.of("a", List.of("ash", "alder", "ash")));
            assertThat(snapshot.state("index_counts")).isEqualTo(Map.of("a", Map.of("ash", 2L, "alder", 1L)));
        }
        assertThatThrownBy(job.state("index_words")::subscribe).hasMessageContaining("several rows per key");
        job.close();
        check.run();
    }

    @Test
    void anIdleJobThatIsOnlyReadWritesNothing() {
        Simulator machine = Simulator.withStandingClock(Choices.seeded(1), 1);
        SimulatedRun run = machine.start(INDEX, machine.options()).orElseThrow();
        CompletableFuture<Void> sent = run.desk().input(WORDS).send("id-1", "ash");
        run.settle();
        assertThat(sent).isCompleted();
        long operations = machine.disk().operations();

        for (String state : List.of("index_counts", "index_words", "index_last")) {
            CompletableFuture<Optional<Object>> read = run.desk().state(state).getAsync("a");
            run.settle();
            assertThat(read.getNow(Optional.empty())).isPresent();
        }

        assertThat(machine.disk().operations()).isEqualTo(operations);
    }

    @Test
    void aSnapshotUnderLoadShowsOneCommitInAllStates() {
        Dataflow twice = (p, params) -> {
            EventStream<String> words = p.read(WORDS);
            words.keyBy(word -> word).count("per_word");
            words.keyBy(word -> word.length()).count("per_length");
        };
        try (Job job = start(twice)) {
            AtomicBoolean done = new AtomicBoolean();
            CompletableFuture<Void> load =
                    CompletableFuture.runAsync(() -> IntStream.iterate(0, n -> !done.get(), n -> n + 1)
                            .mapToObj(n -> job.input(WORDS).send("word " + n % 2000))
                            .forEach(sent -> {}));
            List<Long> totals = new ArrayList<>();
            while (totals.stream().distinct().count() < 20) {
                try (Snapshot snapshot = job.snapshot()) {
                    totals.add(totalOf(snapshot, "per_word"));
                    assertThat(totalOf(snapshot, "per_length")).isEqualTo(totals.get(totals.size() - 1));
                }
            }
            done.set(true);
            load.join();

            assertThat(totals).isSorted();
        }
    }

    @Test
    void aReadAfterADeliverySeesWhatWasDelivered() throws InterruptedException {
        BlockingQueue<Long> delivered = new LinkedBlockingQueue<>();
        Dataflow acknowledging = (p, params) -> p.of("names", Collections.nCopies(3000, "a"))
                .merge(p.read(INCREMENTS))
                .keyBy(name -> name)
                .process("counter", Counting.Counter::new)
                .writeTo("acknowledgements", new CallingSink(delivered::add));
        try (Job job = Weir.start(acknowledging, Options.stateIn(folder).commitEvery(Duration.ofMillis(1)))) {
            for (long count = 0; count < 3000; ) {
                count = delivered.take();
                assertThat(job.<String, Long>state(COUNTS).get("a").orElseThrow())
                        .isGreaterThanOrEqualTo(count);
            }
        }
    }

    @Test
    void aSinkCannotWaitForItsOwnJobButMayReadWithoutWaiting() {
        CompletableFuture<StateView<String, Long>> counts = new CompletableFuture<>();
        CompletableFuture<CompletableFuture<Optional<Long>>> read = new CompletableFuture<>();
        Dataflow reading = (p, params) -> p.read(INCREMENTS)
                .keyBy(name -> name)
                .process("counter", Counting.Counter::new)
                .writeTo("acknowledgements", new CallingSink(count -> {
                    assertThatThrownBy(() -> counts.join().get("a")).hasMessageContaining("Use getAsync");
                    read.complete(counts.join().getAsync("a"));
                }));
        try (Job job = start(reading)) {
            counts.complete(job.state(COUNTS));
            job.input(INCREMENTS).send("a").join();

            assertThat(read.join().join()).contains(1L);
        }
    }

    @Test
    void aSubscriberSeesEachCommitAndRemovalsAndTheEnd() throws InterruptedException {
        Job job = start(INDEX);
        try (Subscription<String, String> updates =
                job.<String, String>state("index_last").subscribe()) {
            job.input(WORDS).send("ash").join();
            job.input(WORDS).send("a-").join();
            job.close();

            assertThat(updates.take()).containsExactly(new Update<>("a", Optional.of("ash")));
            assertThat(updates.take()).containsExactly(new Update<>("a", Optional.empty()));
            assertThat(updates.take()).isEmpty();
            assertThat(updates.hasEnded()).isTrue();
        }
    }

    @Test
    void aSubscriberGetsOnlyTheChangesOfACommitThatCompacts() throws InterruptedException, IOException {
        try (Job job = start(LAST_WORDS)) {
            job.input(WORDS).send("birch").join();
            Subscription<String, String> updates =
                    job.<String, String>state("last").subscribe();
            List<Path> filesBefore = files();
            for (int round = 0; round < 30; round++) {
                String word = "a".repeat(50_000) + round;
                job.input(WORDS).send(word).join();

                assertThat(updates.take()).containsExactly(new Update<>("a", Optional.of(word)));
            }
            assertThat(files()).as("a compaction has replaced the segment").isNotEqualTo(filesBefore);
        }
    }

    @Test
    void aSlowSubscriberIsCutOffAndTheJobGoesOn() throws InterruptedException {
        try (Job job = start(LAST_WORDS)) {
            Subscription<String, String> updates =
                    job.<String, String>state("last").subscribe();
            for (int round = 0; round < 12; round++) {
                job.input(WORDS).send("a".repeat(4 << 20) + round).join();
            }

            assertThat(updates.take()).hasSize(1);
            assertThatThrownBy(() -> {
                        while (!updates.poll(Duration.ZERO).isEmpty()) {}
                    })
                    .hasMessageContaining("was cut off");
            assertThat(job.<String, String>state("last").get("a").orElseThrow()).endsWith("11");
        }
    }

    private Job start(Dataflow dataflow) {
        return Weir.start(dataflow, Options.stateIn(folder).workers(2));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    private static long totalOf(Snapshot snapshot, String state) {
        return snapshot.<Object, Long>state(state).values().stream().reduce(0L, Long::sum);
    }

    /** Keeps the words of each initial, until one ends in a dash. */
    static final class Index extends StatefulFunction<String, String, Void> {
        private final MapState<String, Long> counts = map("counts", String.class, Long.class);
        private final ListState<String> words = list("words", String.class);
        private final ValueState<String> last = value("last", String.class);

        @Override
        protected void onEvent(String initial, String word, Output<Void> out) {
            if (word.endsWith("-")) {
                counts.clear();
                words.clear();
                last.clear();
            } else {
                counts.put(word, counts.getOrDefault(word, 0L) + 1);
                words.add(word);
                last.set(word);
            }
        }
    }
}
