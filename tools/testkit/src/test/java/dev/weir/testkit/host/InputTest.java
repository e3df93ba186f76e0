package dev.weir.testkit.host;

import static dev.weir.testkit.host.Counting.COUNTER;
import static dev.weir.testkit.host.Counting.COUNTS;
import static dev.weir.testkit.host.Counting.INCREMENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Summary;
import dev.weir.engine.Weir;
import dev.weir.error.JobEndedException;
import dev.weir.error.PipelineException;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.state.ValueState;
import dev.weir.stream.AsyncOptions;
import dev.weir.stream.KeyedStream;
import dev.weir.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InputTest {
    @TempDir
    Path folder;

    @Test
    void aRetryGetsTheFirstReplyEvenAfterARestart() {
        for (int run = 0; run < 2; run++) {
            try (Job job = start(COUNTER)) {
                CompletableFuture<Long> first = job.input(INCREMENTS).ask("id-1", "a");
                CompletableFuture<Long> retry = job.input(INCREMENTS).ask("id-1", "a");
                assertThat(List.of(first.join(), retry.join())).containsExactly(1L, 1L);
                assertThat(job.state(COUNTS).get("a")).contains(1L);
            }
        }
    }

    @Test
    void anEventThatThrowsFailsOnlyItsOwnFuture() {
        try (Job job = start(COUNTER)) {
            List<CompletableFuture<Long>> replies = Stream.of("a", "poison", "a")
                    .map(job.input(INCREMENTS)::ask)
                    .toList();

            assertThatThrownBy(replies.get(1)::join)
                    .hasCauseInstanceOf(RecordException.class)
                    .hasMessageContainingAll("increments #2", "refused");
            assertThat(replies.get(2).join()).isEqualTo(2);
            assertThat(job.state(COUNTS).get("poison")).isEmpty();
        }
    }

    @Test
    void aFailureInALaterStepIsRememberedUnderItsId() {
        Dataflow twoSteps = (p, params) -> p.read(INCREMENTS)
                .keyBy(name -> name.length())
                .process("first", Relay::new)
                .keyBy(name -> name)
                .process("counter", Counting.Counter::new)
                .replyTo(INCREMENTS);
        for (int run = 0; run < 2; run++) {
            try (Job job = start(twoSteps)) {
                assertThatThrownBy(job.input(INCREMENTS).ask("id-1", "poison")::join)
                        .hasCauseInstanceOf(RecordException.class)
                        .hasMessageContainingAll("counter", "id-1", "refused");
                assertThat(job.state("first_seen").get(6)).contains(1L);
                assertThat(job.state(COUNTS).get("poison")).isEmpty();
                assertThat(job.input(INCREMENTS).ask("a").join()).isEqualTo(run + 1);
            }
        }
    }

    @Test
    void closingProcessesWhatWasSentAndRefusesTheRest() {
        Job job = start(COUNTER);
        List<CompletableFuture<Void>> sent = IntStream.range(0, 50_000)
                .mapToObj(number -> job.input(INCREMENTS).send("a"))
                .toList();
        job.close();

        sent.forEach(CompletableFuture::join);
        assertThat(job.state(COUNTS).get("a")).contains(50_000L);
        assertThatThrownBy(job.input(INCREMENTS).send("a")::join)
                .hasCauseInstanceOf(JobEndedException.class)
                .hasMessageContaining("has stopped");
    }

    @Test
    void aFinishedJobTakesNoEventsButCanBeRead() throws InterruptedException {
        try (Job job = start(COUNTER)) {
            CompletableFuture<Long> reply = job.input(INCREMENTS).ask("a");
            job.finish();
            assertThat(job.await().status()).isEqualTo(Summary.Status.FINISHED);
            assertThat(reply.join()).isEqualTo(1);
        }
        try (Job job = start(COUNTER)) {
            assertThatThrownBy(job.input(INCREMENTS).send("a")::join).hasCauseInstanceOf(JobEndedException.class);
            assertThat(job.state(COUNTS).get("a")).contains(1L);
        }
    }

    @Test
    void aFailedJobFailsItsFuturesWithTheCause() {
        try (Job job = start(countingInto(count -> {
            throw new WeirException("The sink is broken.");
        }))) {
            job.input(INCREMENTS).send("a").join();

            assertThatThrownBy(job.input(INCREMENTS).send("a")::join)
                    .hasCauseInstanceOf(JobEndedException.class)
                    .hasMessageContaining("The sink is broken.");
            assertThatThrownBy(job::await).hasMessageContaining("The sink is broken.");
            assertThat(job.state(COUNTS).get("a")).contains(1L);
        }
    }

    @Test
    void aFullInputMakesItsSenderWait() throws InterruptedException {
        CompletableFuture<Void> sinkMayGoOn = new CompletableFuture<>();
        try (Job job = start(countingInto(count -> sinkMayGoOn.join()))) {
            job.input(INCREMENTS).send("a").join();
            List<CompletableFuture<Void>> sent = Collections.synchronizedList(new ArrayList<>());
            Thread sender = new Thread(() -> IntStream.rangeClosed(0, Sender.MAX_UNANSWERED)
                    .forEach(number -> sent.add(job.input(INCREMENTS).send("a"))));
            sender.start();
            while (sent.size() < Sender.MAX_UNANSWERED) {
                Thread.sleep(1);
            }
            sender.join(50);
            int sentWhileStuck = sent.size();
            sinkMayGoOn.complete(null);
            sender.join();

            assertThat(sentWhileStuck).isEqualTo(Sender.MAX_UNANSWERED);
            sent.forEach(CompletableFuture::join);
            assertThat(job.state(COUNTS).get("a")).contains(Sender.MAX_UNANSWERED + 2L);
        }
    }

    @Test
    @SuppressWarnings("NullArgumentForNonNullParameter")
    void misfitsAreRefusedByName() {
        try (Job job = start(COUNTER)) {
            Sender<Object, Object> untyped = job.input("increments");

            assertThatThrownBy(untyped.send(7)::join).hasMessageContaining("must be of type String, not Integer");
            assertThatThrownBy(untyped.send(null)::join).hasMessageContaining("not null");
            assertThatThrownBy(untyped.send("", "a")::join).hasMessageContaining("An id has 1 to 256 characters");
            assertThatThrownBy(untyped.ask("quiet")::join).hasMessageContaining("gave no reply");
            assertThatThrownBy(() -> job.input("decrements")).hasMessageContaining("Its inputs: increments.");
            assertThatThrownBy(() -> job.input(Input.of("increments", Long.class)))
                    .hasMessageContaining("other types");
            assertThat(untyped.ask("a").join()).isEqualTo(1L);
        }
    }

    @Test
    void callbacksMayBlockOrWaitForOtherFutures() {
        Semaphore gate = new Semaphore(0);
        try (Job job = start(COUNTER)) {
            Sender<String, Long> sender = job.input(INCREMENTS);
            List<CompletableFuture<Long>> chains = IntStream.range(0, 40)
                    .mapToObj(number -> sender.ask("a")
                            .thenApply(
                                    count -> sender.ask("b").thenApply(b -> b).join()))
                    .toList();
            assertThat(chains.stream().map(CompletableFuture::join)).hasSize(40).doesNotHaveDuplicates();

            Thread test = Thread.currentThread();
            List<CompletableFuture<Void>> blocked = IntStream.range(0, 40)
                    .mapToObj(number -> sender.send("a").thenRun(() -> {
                        if (!Thread.currentThread().equals(test)) {
                            gate.acquireUninterruptibly();
                        }
                    }))
                    .toList();
            assertThat(sender.ask("a").join()).isEqualTo(81);
            assertThat(job.state(COUNTS).get("a")).contains(81L);
            gate.release(40);
            blocked.forEach(CompletableFuture::join);
        }
    }

    @Test
    void aTimeLimitEndsTheWaitButNotTheEvent() {
        CompletableFuture<Void> sinkMayGoOn = new CompletableFuture<>();
        try (Job job = start(countingInto(count -> sinkMayGoOn.join()))) {
            job.input(INCREMENTS).send("a").join();

            assertThatThrownBy(job.input(INCREMENTS).send("a").orTimeout(20, TimeUnit.MILLISECONDS)::join)
                    .hasCauseInstanceOf(TimeoutException.class);
            sinkMayGoOn.complete(null);
            assertThat(job.input(INCREMENTS)
                            .send("b")
                            .thenApply(done -> job.state(COUNTS).get("a"))
                            .join())
                    .contains(2L);
        }
    }

    @Test
    void aReplyBehindAStepThatKeepsEventsIsRefused() {
        List<Function<KeyedStream<String, String>, KeyedStream<String, Long>>> steps = List.of(
                names -> names.sortByTime("sorted").process("counter", Counting.Counter::new),
                names -> names.window(Windows.tumbling(Duration.ofSeconds(1)))
                        .count("windows")
                        .map(result -> 1L),
                names ->
                        names.mapAsync("call", name -> CompletableFuture.completedFuture(1L), AsyncOptions.defaults()));
        for (Function<KeyedStream<String, String>, KeyedStream<String, Long>> step : steps) {
            Dataflow deferring = (p, params) -> step.apply(p.read(INCREMENTS)
                            .withTimestampMillis(String::length, Duration.ZERO)
                            .keyBy(name -> name))
                    .replyTo(INCREMENTS);

            assertThatThrownBy(() -> start(deferring))
                    .isInstanceOf(PipelineException.class)
                    .hasMessageContaining("A reply must follow its event at once");
        }
    }

    @Test
    void aReplyFromAnotherSourceIsRefused() {
        assertThatThrownBy(() ->
                        start((p, params) -> p.of("increments", List.of(1L)).replyTo(INCREMENTS)))
                .hasMessageContaining("does not come from input 'increments'");
    }

    private Job start(Dataflow dataflow) {
        return Weir.start(dataflow, Options.stateIn(folder).workers(2));
    }

    private static Dataflow countingInto(LongConsumer sink) {
        return (p, params) -> p.read(INCREMENTS)
                .keyBy(name -> name)
                .process("counter", Counting.Counter::new)
                .writeTo("counted", new CallingSink(sink));
    }

    static final class Relay extends StatefulFunction<Integer, String, String> {
        private final ValueState<Long> seen = value("seen", Long.class);

        @Override
        protected void onEvent(Integer length, String name, Output<String> out) {
            seen.set(seen.getOrDefault(0L) + 1);
            out.emit(name);
        }
    }
}
