package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.error.RecordException;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.host.Input;
import dev.weir.host.Snapshot;
import dev.weir.host.StateView;
import dev.weir.host.Subscription;
import dev.weir.host.Update;
import dev.weir.state.ValueState;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HostTest {
    private static final Input<String, Long> INCREMENTS = Input.of("increments", String.class, Long.class);

    private static final Dataflow COUNTER = (p, params) -> p.read(INCREMENTS)
            .keyBy(name -> name)
            .process("counter", Counter::new)
            .replyTo(INCREMENTS);

    static final class Counter extends StatefulFunction<String, String, Long> {
        private final ValueState<Long> count = value("count", Long.class);

        @Override
        protected void onEvent(String name, String event, Output<Long> out) {
            count.set(count.getOrDefault(0L) + 1);
            if (name.equals("poison")) {
                throw new IllegalStateException("refused");
            }
            out.emit(count.get());
        }
    }

    @TempDir
    Path folder;

    @Test
    void aReadAfterAnAcknowledgementSeesTheWrite() {
        try (Job job = Weir.start(COUNTER, Options.stateIn(folder))) {
            StateView<String, Long> counts = job.state("counter_count");
            for (long expected = 1; expected <= 200; expected++) {
                assertThat(job.input(INCREMENTS).ask("a").join()).isEqualTo(expected);
                assertThat(counts.get("a")).contains(expected);
            }
            assertThat(counts.get("b")).isEmpty();
            try (Snapshot snapshot = job.snapshot()) {
                assertThat(snapshot.<String, Long>state("counter_count")).isEqualTo(Map.of("a", 200L));
            }
        }
    }

    @Test
    void aRetryGetsTheFirstReplyEvenAfterARestart() {
        for (int run = 0; run < 2; run++) {
            try (Job job = Weir.start(COUNTER, Options.stateIn(folder))) {
                CompletableFuture<Long> first = job.input(INCREMENTS).ask("id-1", "a");
                CompletableFuture<Long> retry = job.input(INCREMENTS).ask("id-1", "a");
                assertThat(List.of(first.join(), retry.join())).containsExactly(1L, 1L);
                assertThat(job.state("counter_count").get("a")).contains(1L);
            }
        }
    }

    @Test
    void anEventThatThrowsFailsOnlyItsOwnFuture() {
        try (Job job = Weir.start(COUNTER, Options.stateIn(folder))) {
            assertThatThrownBy(job.input(INCREMENTS).send("poison")::join)
                    .hasCauseInstanceOf(RecordException.class)
                    .hasMessageContaining("increments #1")
                    .hasMessageContaining("refused");
            assertThat(job.state("counter_count").get("poison")).isEmpty();
            assertThat(job.input(INCREMENTS).ask("a").join()).isEqualTo(1);
        }
    }

    @Test
    void closingProcessesWhatWasSentAndRefusesTheRest() {
        Job job = Weir.start(COUNTER, Options.stateIn(folder));
        List<CompletableFuture<Void>> sent = IntStream.range(0, 50_000)
                .mapToObj(number -> job.input(INCREMENTS).send("a"))
                .toList();
        job.close();

        sent.forEach(CompletableFuture::join);
        assertThat(job.state("counter_count").get("a")).contains(50_000L);
        assertThatThrownBy(job.input(INCREMENTS).send("a")::join).hasMessageContaining("has stopped");
    }

    @Test
    void aSubscriberSeesEachCommit() throws InterruptedException {
        try (Job job = Weir.start(COUNTER, Options.stateIn(folder));
                Subscription<String, Long> updates =
                        job.<String, Long>state("counter_count").subscribe()) {
            for (long expected = 1; expected <= 3; expected++) {
                job.input(INCREMENTS).send("a").join();
                assertThat(updates.take()).containsExactly(new Update<>("a", Optional.of(expected)));
            }
        }
    }
}
