package dev.weir.testkit;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.error.WeirException;
import dev.weir.files.FileSink;
import dev.weir.files.FileSource;
import dev.weir.store.Disk;
import dev.weir.store.DiskFile;
import dev.weir.store.StoredRow;
import dev.weir.store.StoredState;
import dev.weir.store.simulation.SimulatedCrash;
import dev.weir.store.simulation.SimulatedDisk;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
    @Test
    void anIncrementWhoseCommitIsNotWholeCountsOnce() {
        crashAtEveryPoint(List.of("a"), List.of("a"), Map.of("a", 2L));
    }

    @Test
    void oneCommittedRecordAtPositionZeroIsNeitherLostNorReadAgain() {
        Simulator simulator = Fixtures.simulator(1);
        Script.Ordered<String> input = new Script.Ordered<>(String.class, List.of("a"));
        MemorySink<String> output = Fixtures.sink(String.class);
        Fixtures.start(simulator, Fixtures.runningCount(input, output)).settle();
        simulator.disk().restart(true);

        Fixtures.start(simulator, Fixtures.runningCount(input, output)).settle();

        assertThat(input.polled()).isEqualTo(1);
        assertThat(output.elements()).containsExactly("a1");
    }

    @Test
    void aFirstCommitWithOnlySomeWorkersPartsCountsEachRecordOnce() {
        // Enough keys for both workers to own one.
        List<String> words = List.of("a", "b", "c", "d", "e", "f");
        crashAtEveryPoint(List.of(), words, words.stream().collect(toMap(word -> word, word -> 1L)));
    }

    private static void crashAtEveryPoint(List<String> committed, List<String> later, Map<String, Long> expected) {
        int crashes = 0;
        for (int seed = 0; seed < 60; seed++) {
            Simulator simulator = Fixtures.simulator(seed);
            Script.Ordered<String> input = new Script.Ordered<>(String.class, committed);
            MemorySink<String> output = Fixtures.sink(String.class);
            Dataflow counting = Fixtures.runningCount(input, output);
            Options options = simulator.options().workers(2).commitEvery(Duration.ofDays(1));
            SimulatedRun run = simulator.start(counting, options).orElseThrow();
            run.settle();
            input.add(later);
            simulator.disk().crashAt(simulator.disk().operations() + seed % 5);
            crashes += catchThrowable(run::settle) instanceof SimulatedCrash ? 1 : 0;

            simulator.disk().restart(seed % 2 == 0);
            Fixtures.start(simulator, counting).settle();

            assertThat(Fixtures.counts(simulator, "words_count", DataType.STRING))
                    .isEqualTo(expected);
            assertThat(output.elements()).doesNotHaveDuplicates().hasSize(committed.size() + later.size());
        }
        assertThat(crashes).isGreaterThanOrEqualTo(24);
    }

    @Test
    void aCrashDuringCompactionAndAgainDuringRecoveryLeavesTheLastCommitWhole() throws IOException {
        Blobs whole = new Blobs();
        whole.run();
        assertThat(whole.folderBytes()).as("the log was compacted").isLessThan(Blobs.EVENTS * Blobs.BYTES / 2);

        for (long operation = 0; operation < whole.simulator.disk().operations(); operation++) {
            Blobs blobs = new Blobs();
            SimulatedDisk disk = blobs.simulator.disk();
            disk.crashAt(operation);
            assertThatThrownBy(blobs::run).isInstanceOf(SimulatedCrash.class);
            disk.restart(true);
            disk.crashAt(disk.operations() + operation % 7);
            assertThat(catchThrowable(blobs::run) instanceof WeirException).isFalse();
            disk.restart(true);

            blobs.run();

            blobs.verify();
        }
    }

    @Test
    void theFolderStaysWithinFiveTimesTheLiveState() throws IOException {
        Simulator simulator = Fixtures.simulator(2);
        Script.Ordered<Event> input = new Script.Ordered<>(Event.class, List.of());
        SimulatedRun run = Fixtures.start(simulator, sizedBy(input));
        SplittableRandom random = new SplittableRandom(2);
        input.add(IntStream.range(0, 100)
                .mapToObj(key -> new Event(0, key, 4000, 0))
                .toList());
        for (int round = 0; round < 100; round++) {
            input.add(random.ints(20, 0, 100)
                    .mapToObj(key -> new Event(0, key, 4000, 0))
                    .toList());
            run.settle();
            assertThat(bytesIn(simulator.disk())).isLessThan(5 * 100 * 4000);
        }
    }

    @Test
    void theFolderStaysSmallWhenManySmallRowsFollowAFewLargeOnes() throws IOException {
        Simulator simulator = Fixtures.simulator(3);
        Script.Ordered<Event> input = new Script.Ordered<>(Event.class, List.of());
        SimulatedRun run = Fixtures.start(simulator, sizedBy(input));
        for (int round = 0; round < 40; round++) {
            input.add(List.of(new Event(0, -1, 300_000, 0)));
            if (round == 5) {
                input.add(IntStream.range(0, 500)
                        .mapToObj(key -> new Event(0, key, 1, 0))
                        .toList());
            }
            run.settle();
            assertThat(bytesIn(simulator.disk())).isLessThan(5 * 310_000);
        }
    }

    @Test
    void filesInAndOutSurviveACrashAtEveryOperation(@TempDir Path folder) throws IOException {
        List<String> lines =
                IntStream.range(0, 12).mapToObj(number -> "line " + number).toList();
        Path input = Files.write(folder.resolve("input.txt"), lines);
        boolean crashed = true;
        for (int operation = 0; crashed; operation++) {
            Path output = folder.resolve("output" + operation + ".txt");
            Dataflow copy =
                    (p, params) -> p.read("input", FileSource.lines(input)).writeTo("output", FileSink.lines(output));
            Simulator simulator = Fixtures.simulator(4);
            simulator.disk().crashAt(operation);
            crashed = catchThrowable(() -> Fixtures.start(simulator, copy).settle()) instanceof SimulatedCrash;
            simulator.disk().restart(true);

            simulator.start(copy, simulator.options()).ifPresent(SimulatedRun::settle);

            assertThat(Files.readAllLines(output)).isEqualTo(lines);
        }
    }

    @Test
    void aRealWriteThatFailsStopsTheRunAndTheNextOneResumes(@TempDir Path folder) throws Exception {
        assertThat(OtherJvm.run("ulimit -f 64; ", folder, 2, 70_000)).contains(folder.toString(), "File too large");
        assertThat(OtherJvm.run("", folder, 3, 70_000)).isEqualTo("STOPPED");

        try (StoredState stored = StoredState.read(folder)) {
            assertThat(stored.rows("per_day"))
                    .extracting(StoredRow::value)
                    .hasSize(7)
                    .containsOnly(10_000L);
        }
    }

    /** Keeps as many bytes per key as its last event's amount says, and counts the events. */
    private static Dataflow sizedBy(Script.Ordered<Event> input) {
        return (p, params) -> {
            OrderedKeyedStream<Long, Event> keyed = p.read("input", input).keyBy(Event::key);
            keyed.fold("blob", DataType.BYTES, new byte[0], (old, event) -> blobOf(event));
            keyed.count("seen");
        };
    }

    private static byte[] blobOf(Event event) {
        byte[] blob = new byte[event.amount()];
        Arrays.fill(blob, (byte) event.id());
        return blob;
    }

    private static long bytesIn(Disk disk) throws IOException {
        Path folder = Path.of("state");
        long bytes = 0;
        for (String name : disk.list(folder)) {
            try (DiskFile file = disk.open(folder.resolve(name), Disk.Access.READ)) {
                bytes += file.size();
            }
        }
        return bytes;
    }

    /** A short history with values so large that its log is compacted several times. */
    private static final class Blobs {
        static final int EVENTS = 60;
        static final int BYTES = 30_000;

        final Simulator simulator = Fixtures.simulator(5);
        final Script.Ordered<Event> input = new Script.Ordered<>(
                Event.class,
                IntStream.range(0, EVENTS)
                        .mapToObj(id -> new Event(id, id % 4, BYTES, 0))
                        .toList());

        void run() {
            input.end();
            simulator.start(sizedBy(input), simulator.options()).ifPresent(SimulatedRun::settle);
        }

        long folderBytes() throws IOException {
            return bytesIn(simulator.disk());
        }

        void verify() {
            try (StoredState stored = simulator.stored()) {
                assertThat(Scenario.table(stored, "seen", DataType.LONG).values())
                        .containsExactly(15L, 15L, 15L, 15L);
                assertThat(Scenario.table(stored, "blob", DataType.BYTES).values())
                        .extracting(blob -> (int) blob[BYTES - 1])
                        .containsExactlyInAnyOrder(56, 57, 58, 59);
            }
        }
    }
}
