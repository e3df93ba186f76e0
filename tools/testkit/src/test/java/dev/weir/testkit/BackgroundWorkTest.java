package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.Summary;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Plan;
import dev.weir.engine.Weir;
import dev.weir.function.Mapper;
import dev.weir.function.Output;
import dev.weir.split.OffsetRange;
import dev.weir.split.SplittableFunction;
import dev.weir.split.Tracker;
import dev.weir.stream.AsyncOptions;
import dev.weir.testkit.machine.Choices;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.type.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls and splittable work while the engine is busy: killed between any two steps, and on real threads. */
@Timeout(60)
class BackgroundWorkTest {
    @TempDir
    Path folder;

    private final MemorySink<Long> output = new MemorySink<>("memory", DataType.LONG);

    static class Count extends SplittableFunction<Long, OffsetRange, Long> {
        final Set<Thread> threads = ConcurrentHashMap.newKeySet();

        @Override
        public OffsetRange restrictionOf(Long size) {
            return new OffsetRange(0, size);
        }

        @Override
        public void process(Long size, Tracker<OffsetRange> tracker, Output<Long> out) throws Exception {
            threads.add(Thread.currentThread());
            for (long position = tracker.restriction().from(); tracker.tryClaim(position); position++) {
                visit(position, out);
            }
        }

        void visit(long position, Output<Long> out) throws Exception {
            out.emit(position);
        }
    }

    private Dataflow counting(long size, Count function) {
        return (p, params) ->
                p.of("sizes", List.of(size)).processSplittable("work", function).writeTo("out", output);
    }

    private static List<Long> upTo(long size) {
        return LongStream.range(0, size).boxed().toList();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void everyPositionIsEmittedOnceWhereverTheRunIsKilled(long seed) {
        Choices choices = Choices.seeded(seed);
        Simulator machine = Simulator.withStandingClock(choices, seed);
        Dataflow dataflow = counting(400, new Count());
        int kills = 0;
        Optional<SimulatedRun> run = machine.start(dataflow, machine.options());
        for (; run.isPresent(); kills++) {
            for (int steps = choices.choose(60); steps > 0; steps--) {
                run.get().step();
            }
            machine.kill(run.get(), choices.choose(2) == 0);
            run = machine.start(dataflow, machine.options());
        }
        assertThat(kills).isGreaterThan(3);
        assertThat(output.elements().stream().sorted().toList()).isEqualTo(upTo(400));
    }

    @Test
    void bothStepsCanBeShipped() throws IOException, ClassNotFoundException {
        Dataflow both = (p, params) -> p.read("in", TestInput.of(Long.class))
                .keyBy(size -> size)
                .mapAsync("calls", CompletableFuture::completedFuture, AsyncOptions.defaults())
                .processSplittable("work", new Count());
        Plan plan = Planner.plan(both, new Parameters(Map.of()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(plan);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(((Plan) in.readObject()).nodes()).hasSameSizeAs(plan.nodes());
        }
    }

    @Test
    void oneHugeElementEndsUpOnEveryWorker() throws InterruptedException {
        Count function = new Count();
        Weir.run(counting(300_000, function), Options.stateIn(folder).workers(3));
        assertThat(function.threads).hasSize(3);
        assertThat(output.elements().stream().sorted().toList()).isEqualTo(upTo(300_000));
    }

    @Test
    void workThatTurnsSlowStillLetsTheRunCommitAndStop() throws InterruptedException {
        CountDownLatch slow = new CountDownLatch(1);
        Count function = new Count() {
            @Override
            void visit(long position, Output<Long> out) throws InterruptedException {
                if (position >= 50_000) {
                    slow.countDown();
                    Thread.sleep(60);
                    out.emit(position);
                }
            }
        };
        try (Job job = Weir.start(
                counting(Long.MAX_VALUE, function), Options.stateIn(folder).workers(2))) {
            slow.await();
            assertThat(job.summary().status()).isEqualTo(Summary.Status.RUNNING);
        }
        assertThat(output.elements()).startsWith(50_000L);
    }

    @Test
    void answersFromOtherThreadsKeepTheirOrderAcrossAStop() throws InterruptedException {
        CountDownLatch hung = new CountDownLatch(1);
        Mapper<Long, CompletionStage<Long>> hangsOnce = number -> {
            if (number == 7000 && hung.getCount() > 0) {
                hung.countDown();
                return new CompletableFuture<>();
            }
            return CompletableFuture.supplyAsync(() -> number);
        };
        Dataflow echo = (p, params) -> p.of("numbers", upTo(20_000))
                .mapAsync("calls", hangsOnce, AsyncOptions.defaults().withTimeout(Duration.ofHours(1)))
                .as(Long.class)
                .writeTo("out", output);
        try (Job job = Weir.start(echo, Options.stateIn(folder).workers(3))) {
            while (output.elements().size() < 7000 && job.summary().status() == Summary.Status.RUNNING) {
                Thread.sleep(5);
            }
            hung.await();
        }
        assertThat(output.elements()).isEqualTo(upTo(7000));
        Weir.run(echo, Options.stateIn(folder).workers(2));
        assertThat(output.elements()).isEqualTo(upTo(20_000));
    }
}
