package dev.weir.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.files.FilePosition;
import dev.weir.files.FileSource;
import dev.weir.flink.suite.FlinkJob;
import dev.weir.stream.Aggregate;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.TestSetup;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An ordered source is read in parallel exactly where the pipeline cannot tell. */
class SpreadTest {
    private static final int FILES = 6;
    private static final long LINES = 3_000;
    private static final Set<Thread> READERS = ConcurrentHashMap.newKeySet();
    private static final AtomicLong MERGES = new AtomicLong();
    private static final Aggregate<Long, Long> SUM =
            Aggregate.commutative("a sum", 0L, (Long total, Long number) -> total + number, (Long one, Long other) -> {
                MERGES.incrementAndGet();
                return one + other;
            });

    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        READERS.clear();
        MERGES.set(0);
        for (int file = 0; file < FILES; file++) {
            Files.write(
                    folder.resolve("part-" + file),
                    LongStream.range(file * LINES, (file + 1) * LINES)
                            .mapToObj(Long::toString)
                            .toList());
        }
    }

    private static Long parse(String line) {
        READERS.add(Thread.currentThread());
        return Long.parseLong(line);
    }

    private static TestJob start(Dataflow dataflow) {
        return FlinkJob.start(TestSetup.of(dataflow).keepReal("in").options(options -> options.workers(3)), 1, false);
    }

    @Test
    void aCommutativeAggregateReadsInParallelAndCombines() {
        Path input = folder;
        try (TestJob job = start((p, params) -> p.read("in", FileSource.lines(input))
                .map(SpreadTest::parse)
                .keyBy(number -> "all")
                .aggregate("sum", SUM))) {
            assertThat(job.end().state("sum"))
                    .isEqualTo(Map.of("all", LongStream.range(0, FILES * LINES).sum()));
            assertThat(READERS).hasSize(3);
            assertThat(MERGES.get()).isBetween(2L, 100L);
        }
    }

    @Test
    void aWindowBehindAKeyedStepHasItsEventsCombined() {
        Path input = folder;
        Dataflow twoLevels = (p, params) -> p.read("in", FileSource.lines(input))
                .map(SpreadTest::parse)
                .withTimestampMillis(number -> number, Duration.ZERO)
                .keyBy(number -> number % 1_000)
                .window(Windows.tumbling(Duration.ofSeconds(2)))
                .count("counts")
                .map(WindowResult::value)
                .keyBy(count -> "all")
                .window(Windows.tumbling(Duration.ofSeconds(6)))
                .aggregate("sum", SUM)
                .map(WindowResult::value)
                .writeTo("out", TestOutput.create());
        try (TestJob job = start(twoLevels)) {
            assertThat(job.end().output("out")).containsExactly(6_000L, 6_000L, 6_000L);
            assertThat(MERGES.get()).isBetween(2L, 100L);
        }
    }

    @Test
    void fewLargeAccumulatorsAreHeldBack() {
        Path input = folder;
        AtomicLong heldBack = new AtomicLong();
        Aggregate<Long, byte[]> sketch = Aggregate.commutative(
                "a test",
                new byte[0],
                (byte[] old, Long number) -> {
                    heldBack.addAndGet(READERS.contains(Thread.currentThread()) ? 1 : 0);
                    return new byte[16 << 10];
                },
                (byte[] one, byte[] other) -> one);
        try (TestJob job = start((p, params) -> p.read("in", FileSource.lines(input))
                .map(SpreadTest::parse)
                .filter(number -> number < LINES)
                .keyBy(number -> number)
                .aggregate("sketches", sketch))) {
            assertThat(job.end().state("sketches")).hasSize((int) LINES);
            assertThat(heldBack.get()).isBetween(1L, LINES / 3);
        }
    }

    @Test
    void aFoldSeesEachKeysEventsInOrder() {
        Path input = folder;
        Dataflow checking = (p, params) -> p.read("in", FileSource.lines(input))
                .map(SpreadTest::parse)
                .keyBy(number -> number % 2)
                .fold("rises", -1L, (last, number) -> number > last ? number : Long.MAX_VALUE);
        try (TestJob job = start(checking)) {
            assertThat(job.end().state("rises")).isEqualTo(Map.of(0L, FILES * LINES - 2L, 1L, FILES * LINES - 1L));
            assertThat(READERS).hasSize(1);
        }
    }

    @Test
    void filesThatWereLeftUnfinishedGoOnInAnyOrderAndAreRefusedInOrder() throws IOException {
        FileSource<String> source = FileSource.lines(folder);
        Map<String, FilePosition> positions = new HashMap<>();
        try (SourceReader<String, FilePosition> reader =
                source.openInAnyOrder(Map.of()).orElseThrow()) {
            for (String file : reader.splits().subList(2, 4)) {
                try (SplitReader<String, FilePosition> lines = reader.open(file, Optional.empty())) {
                    positions.put(file, lines.poll(1).orElseThrow().end());
                }
            }
        }
        try (SourceReader<String, FilePosition> reader =
                source.openInAnyOrder(positions).orElseThrow()) {
            assertThat(reader.splits()).hasSize(FILES);
        }
        assertThatThrownBy(() -> source.open(positions)).hasMessageContaining("which has been begun");
    }
}
