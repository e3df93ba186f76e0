package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Summary;
import dev.weir.files.FileSource;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Windows over sources of several splits: across restarts, as splits appear, by the thousand, and as files. */
class SplitsTest extends WatermarkFixture {
    private static final long WEEK = Duration.ofDays(7).toMillis();

    @Test
    void aWindowThatClosedStaysClosedAfterARestart() {
        Script<Event> input = splits(at(1, 10));
        SimulatedRun first = start(input, PLAIN);
        first.settle();
        simulator.kill(first, true);
        input.add(0, at(2));

        assertThat(start(input, PLAIN).settle().late()).isEqualTo(1);
        assertThat(output.elements()).containsExactly("0=1");
    }

    @Test
    void aWorkerWithoutASplitClosesNoWindow() {
        Script<Event> input = splits(at(1));
        SimulatedRun run = simulator
                .start(counting(input, PLAIN), simulator.options().workers(2))
                .orElseThrow();
        outlastTimeout(run);
        input.add(0, at(2, 10));

        run.settle();

        assertThat(output.elements()).containsExactly("0=2");
    }

    @Test
    void aSplitThatAppearsIsReadAndHoldsTheWatermark() {
        Script<Event> input = splits();
        input.grow();
        SimulatedRun run = start(input, PLAIN);
        assertThat(run.settle().status()).isEqualTo(Summary.Status.RUNNING);
        input.addSplit(at(1, 2));
        run.settle();
        input.addSplit(at(3, 4));
        run.settle();
        input.add(0, at(100));
        run.settle();
        assertThat(output.elements()).isEmpty();

        input.addSplit(at(105));
        input.end();

        assertThat(run.settle().status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(output.elements()).containsExactly("0=4", "100=2");
    }

    @Test
    void aSplitThatAppearsInAnOrderedSourceWaitsItsTurnAndHoldsTheWatermarkAtItsFirstRecord() {
        Script.Ordered<Event> input = new Script.Ordered<>(Event.class, at(1, 2));
        input.grow();
        SimulatedRun run = start(input, PLAIN);
        run.settle();
        input.addSplit(at(15, 16));
        run.settle();
        input.add(at(100));
        assertThat(run.settle().recordsRead()).isEqualTo(3);
        assertThat(output.elements()).containsExactly("0=2");

        input.end();

        assertThat(run.settle().late()).isZero();
        assertThat(output.elements()).containsExactly("0=2", "10=2", "100=1");
    }

    @Test
    void aSourceThatNeverEndsCanBeIdleWithoutSplitsAndCanBeFinished() {
        Script<Event> empty = splits();
        empty.grow();
        SimulatedRun run = start((p, params) -> count(timed(p.read("empty", empty), IDLING)
                .merge(timed(p.read("busy", splits(at(1, 2, 100))), PLAIN))));
        run.settle();
        assertThat(output.elements()).isEmpty();
        outlastTimeout(run);
        assertThat(output.elements()).containsExactly("0=2");

        assertThat(run.finish().status()).isEqualTo(Summary.Status.FINISHED);
    }

    @Test
    void thousandsOfSplitsAreReadOnceWithFewOpen() {
        Script<Event> input = splits();
        for (int split = 0; split < 2_000; split++) {
            input.addSplit(at(LongStream.range(10L * split, 10L * split + 10).toArray()));
        }
        input.end();

        assertThat(start(input, PLAIN).settle().late()).isZero();
        assertThat(output.elements()).hasSize(2_000).allMatch(result -> result.endsWith("=10"));
        assertThat(input.mostOpen()).isLessThan(140);
    }

    @Test
    void soAreThoseOfASourceWithoutTimestamps() {
        Script<Event> input = splits();
        for (int split = 0; split < 400; split++) {
            input.addSplit(spaced(50, 1));
        }
        input.end();

        start((p, params) -> p.read("input", input).keyBy(Event::key).count("all"))
                .settle();

        assertThat(Fixtures.counts(simulator, "all", DataType.LONG)).isEqualTo(Map.of(1L, 20_000L));
        assertThat(input.mostOpen()).isLessThan(140);
    }

    @Test
    void quietSplitsAreNotPolledForEveryChunkOfABusyOne() {
        Script<Event> input = splits(spaced(1_000, 1));
        for (int split = 0; split < 2_000; split++) {
            input.addSplit(at());
        }
        long began = simulator.clock().millis();

        assertThat(start(input, PLAIN).settle().recordsRead()).isEqualTo(1_000);

        long simulatedMillis = simulator.clock().millis() - began;
        assertThat((long) input.polls()).isLessThan(1_000 + 2_000 * (2 + simulatedMillis / 20));
    }

    @Test
    void twoServersLogsOfOneDayShareTheirWindows(@TempDir Path logs) throws IOException {
        write(logs.resolve("one.jsonl"), spaced(30, 1));
        write(logs.resolve("two.jsonl"), spaced(30, 1));
        SimulatedRun run = start(FileSource.jsonLines(logs, Event.class), PLAIN.withMaxDrift(Duration.ofMillis(1)));
        assertThat(run.summary().shareRead()).hasValue(0);

        assertThat(run.settle().late()).isZero();
        assertThat(output.elements()).containsExactly("0=20", "10=20", "20=20");
    }

    @Test
    void aLineAWeekAheadMakesNoOtherLateAndIsReportedByItsPlace(@TempDir Path logs) throws IOException {
        Path log = logs.resolve("march.jsonl");
        write(log, at(1, 2, 3, 4, WEEK, 5, 11));
        List<String> warnings = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.weir");
        logger.setFilter(entry -> !warnings.add(entry.getMessage()));
        try {
            Summary summary =
                    start(FileSource.jsonLines(log, Event.class), PLAIN).settle();

            assertThat(summary.late()).isZero();
            assertThat(summary.outliers()).isEqualTo(1);
        } finally {
            logger.setFilter(null);
        }
        assertThat(output.elements()).containsExactly("0=5", "10=1", WEEK + "=1");
        assertThat(warnings)
                .singleElement()
                .asString()
                .containsAnyOf("at " + log + ":5 ", "just before " + log + ":6 ");
    }

    private static void write(Path file, List<Event> events) throws IOException {
        Files.write(
                file,
                events.stream()
                        .map(event -> "{\"id\":0,\"key\":1,\"amount\":0,\"time\":" + event.time() + "}")
                        .toList());
    }
}
