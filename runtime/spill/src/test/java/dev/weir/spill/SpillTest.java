package dev.weir.spill;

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
import dev.weir.host.Sender;
import dev.weir.host.StateView;
import dev.weir.host.Subscription;
import dev.weir.host.Update;
import dev.weir.state.ListState;
import dev.weir.state.MapState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Jobs in this process, on the least budget. */
@Timeout(120)
class SpillTest {
    private static final Input<Integer, Void> NUMBERS = Input.of("numbers", Integer.class);

    @TempDir
    Path folder;

    private Options options() {
        return Options.stateIn(folder).workers(2).memory(4 << 20);
    }

    private Path scratch() {
        return folder.resolve("weir.spill");
    }

    private static Dataflow counting(int keys) {
        return (p, params) -> p.read(NUMBERS)
                .flatMap(thousand -> IntStream.range(0, 1000)
                        .mapToObj(index -> (thousand * 1000 + index) % keys)
                        .toList())
                .keyBy(number -> "key " + number)
                .count("counts");
    }

    private static void sendUpTo(int limit, Job job) {
        Sender<Integer, Void> sender = job.input(NUMBERS);
        IntStream.range(0, limit).mapToObj(sender::send).toList().forEach(CompletableFuture::join);
    }

    @Test
    void stateThatFitsTouchesNoScratchFolderAndALeftOverOneGoes() throws IOException {
        Files.writeString(Files.createDirectories(scratch()).resolve("000007.sst"), "left over");

        try (Job job = Weir.start(counting(1000), options())) {
            sendUpTo(5, job);

            assertThat(job.state("counts").get("key 7")).contains(5L);
            assertThat(scratch()).doesNotExist();
        }
    }

    @Test
    void readsFindSpilledKeysAndAddNone() {
        try (Job job = Weir.start(counting(100_000), options())) {
            sendUpTo(200, job);
            StateView<String, Long> counts = job.state("counts");

            assertThat(scratch()).isNotEmptyDirectory();
            for (int number = 0; number < 100_000; number += 999) {
                assertThat(counts.get("key " + number)).contains(2L);
                assertThat(counts.get("other " + number)).isEmpty();
            }
            assertThat(job.summary().keys()).isEqualTo(100_000);
        }
        assertThat(scratch()).doesNotExist();
    }

    /** For each number it adds to the back of a queue and to a map; for every fourth it takes the oldest from both. */
    static final class Queueing extends StatefulFunction<String, Integer, Boolean> {
        private final ListState<Integer> queue = list("queue", Integer.class);
        private final MapState<Integer, Integer> negatives = map("negatives", Integer.class, Integer.class);

        @Override
        protected void onEvent(String key, Integer event, Output<Boolean> out) {
            for (int index = 0; index < 1000; index++) {
                int number = event * 1000 + index;
                queue.add(number);
                negatives.put(number, -number);
                if (number % 4 == 3) {
                    Integer oldest = queue.pollFirst();
                    int left = number - number / 4;
                    out.emit(oldest == number / 4
                            && negatives.get(oldest) == -oldest
                            && queue.size() == left
                            && negatives.size() == left + 1);
                    negatives.remove(oldest);
                }
            }
        }
    }

    @Test
    void oneKeysCollectionsOutgrowTheBudgetAndSurviveARestart() {
        Dataflow queueing = (p, params) -> p.read(NUMBERS)
                .keyBy(number -> "only")
                .process("queueing", Queueing::new)
                .keyBy(right -> right)
                .count("checks");

        for (int run = 0; run < 2; run++) {
            try (Job job = Weir.start(queueing, options())) {
                for (int event = 100 * run; event < 100 * (run + 1); event++) {
                    job.input(NUMBERS).send(event).join();
                }

                assertThat(scratch()).isNotEmptyDirectory();
                assertThat(job.state("checks").get(true)).contains(25_000L * (run + 1));
                assertThat(job.state("checks").get(false)).isEmpty();
            }
        }
    }

    @Test
    void aSubscriberHearsOfAKeyOnceACommit() throws InterruptedException {
        Dataflow thrice = (p, params) -> p.read(NUMBERS)
                .flatMap(limit -> IntStream.range(0, limit).boxed().toList())
                .keyBy(number -> number)
                .count("counts");

        try (Job job = Weir.start(thrice, options());
                Subscription<Integer, Long> changes =
                        job.<Integer, Long>state("counts").subscribe()) {
            List<CompletableFuture<Void>> sent = Stream.of(100_000, 100_000, 100_000)
                    .map(job.input(NUMBERS)::send)
                    .toList();
            sent.forEach(CompletableFuture::join);

            Map<Integer, Long> mirror = new HashMap<>();
            while (mirror.values().stream().mapToLong(count -> count).sum() < 300_000) {
                List<Update<Integer, Long>> commit = changes.take();
                assertThat(commit.stream().map(Update::key).distinct().count()).isEqualTo(commit.size());
                commit.forEach(update -> mirror.put(update.key(), update.value().orElseThrow()));
            }
            assertThat(Set.copyOf(mirror.values())).containsExactly(3L);
        }
    }

    @Test
    void aBudgetBeyondTheHeapIsRefused() {
        assertThatThrownBy(() -> Weir.start(counting(1), options().memory(Long.MAX_VALUE)))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("more than the heap");
    }
}
