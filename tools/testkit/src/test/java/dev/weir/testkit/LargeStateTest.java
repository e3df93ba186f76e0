package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Summary;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.engine.Weir;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.KeyTimer;
import dev.weir.state.ListState;
import dev.weir.state.MapState;
import dev.weir.state.MultimapState;
import dev.weir.state.OrderedListState;
import dev.weir.state.SetState;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Millions of entries and timers, on real threads and a real disk. */
@Timeout(120)
class LargeStateTest {
    private static final int MILLION = 1_000_000;

    @TempDir
    Path folder;

    /** Adds as many entries to each collection as an event says. */
    static final class Hoard extends StatefulFunction<String, Integer, Integer> {
        private final ListState<Integer> list = list("list", Integer.class);
        private final SetState<Integer> set = set("set", Integer.class);
        private final MapState<Integer, Integer> map = map("map", Integer.class, Integer.class);
        private final MultimapState<Integer, Integer> multimap = multimap("multimap", Integer.class, Integer.class);
        private final OrderedListState<Integer> ordered = orderedList("ordered", Integer.class);

        @Override
        protected void onEvent(String key, Integer count, Output<Integer> out) {
            for (int added = 0; added < count; added++) {
                int number = list.size();
                list.add(number);
                set.add(number);
                map.put(number, number);
                multimap.put(0, number);
                ordered.add(Instant.ofEpochMilli(number), number);
            }
            out.emit(list.size());
        }
    }

    @Test
    void addingToAMillionEntriesWritesOneEntry() throws Exception {
        Script.Ordered<Integer> input = new Script.Ordered<>(Integer.class, List.of(MILLION));
        MemorySink<Integer> output = Fixtures.sink(Integer.class);
        Dataflow hoarding = (p, params) -> p.read("input", input)
                .keyBy(count -> "key")
                .process("hoard", Hoard::new)
                .writeTo("output", output);
        try (Job job = Weir.start(hoarding, Options.stateIn(folder).workers(2))) {
            // The commit after a large one is a compaction, so the third is the first ordinary one.
            for (int commits = 1; commits < 3; commits++) {
                awaitResults(job, output, commits);
                input.add(List.of(1));
            }
            awaitResults(job, output, 3);
            Map<Path, Long> before = fileSizes();
            input.add(List.of(1));
            awaitResults(job, output, 4);
            Map<Path, Long> after = fileSizes();

            assertThat(after.keySet()).isEqualTo(before.keySet());
            assertThat(total(before)).isGreaterThan(5L * MILLION);
            assertThat(total(after) - total(before)).isBetween(1L, 1000L);
        }
    }

    private static void awaitResults(Job job, MemorySink<?> output, int count) throws InterruptedException {
        while (output.elements().size() < count && job.summary().status() == Summary.Status.RUNNING) {
            Thread.sleep(1);
        }
    }

    private Map<Path, Long> fileSizes() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .collect(
                            Collectors.toMap(file -> file, file -> file.toFile().length()));
        }
    }

    private static long total(Map<Path, Long> sizes) {
        return sizes.values().stream().mapToLong(Long::longValue).sum();
    }

    static final class Sleeper extends StatefulFunction<Integer, Integer, Integer> {
        private final KeyTimer alarm = eventTimer("alarm", (key, out) -> out.emit(key));

        @Override
        protected void onEvent(Integer key, Integer event, Output<Integer> out) {
            alarm.set(1000);
        }
    }

    /** Takes a fixed number of bytes for each element, and keeps only how many each commit delivered. */
    static final class Scales implements Sink<Integer> {
        static final int ELEMENT_BYTES = 32;

        final List<Long> deliveredBytes = new CopyOnWriteArrayList<>();

        long elements() {
            return deliveredBytes.stream().mapToLong(Long::longValue).sum() / ELEMENT_BYTES;
        }

        @Override
        public String destination() {
            return "scales";
        }

        @Override
        public Preparer<Integer> preparer(DataType<Integer> type) {
            return new Preparer<>() {
                private int count;

                @Override
                public void add(Integer element) {
                    count++;
                }

                @Override
                public byte[] take() {
                    byte[] unit = new byte[count * ELEMENT_BYTES];
                    count = 0;
                    return unit;
                }
            };
        }

        @Override
        public SinkWriter open(Optional<SinkHistory> history) {
            return delivery -> deliveredBytes.add(
                    delivery.units().stream().mapToLong(unit -> unit.length).sum());
        }
    }

    /** No commit is due by the clock, so each is made because the output that waits in memory reached its limit. */
    @Test
    void commitsGoOnWhileTenMillionTimersFire() throws InterruptedException {
        int timers = 10 * MILLION;
        int block = 1000;
        Script.Ordered<Integer> input = new Script.Ordered<>(
                Integer.class,
                IntStream.rangeClosed(0, timers / block)
                        .map(index -> index * block)
                        .boxed()
                        .toList());
        Scales output = new Scales();
        Dataflow sleeping = (p, params) -> p.read("input", input)
                .withTimestampMillis(first -> first < timers ? 0 : 1000, Duration.ZERO)
                .flatMap(first -> IntStream.range(first, Math.min(first + block, timers))
                        .boxed()
                        .toList())
                .keyBy(key -> key)
                .process("sleepers", Sleeper::new)
                .writeTo("output", output);
        try (Job job = Weir.start(sleeping, Options.stateIn(folder).workers(2).commitEvery(Duration.ofDays(1)))) {
            while (output.elements() < timers && job.summary().status() == Summary.Status.RUNNING) {
                Thread.sleep(1);
            }
            job.finish();

            assertThat(job.await().keys()).isZero();
            assertThat(output.elements()).isEqualTo(timers);
            assertThat(Collections.max(output.deliveredBytes)).isLessThan(64L << 20);
        }
    }
}
