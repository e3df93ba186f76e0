package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Summary;
import dev.weir.connector.Source;
import dev.weir.files.FileSource;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.KeyTimer;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Timers and watermarks. An event's amount, unless it is zero, is the time for which it sets its key's timer. */
class TimeTest {
    private static final long A = 1;
    private static final long B = 2;

    private final Simulator simulator = Fixtures.simulator(1);
    private final Script.Ordered<Event> input = new Script.Ordered<>(Event.class, List.of());
    private final MemorySink<Line> output = Fixtures.sink(Line.class);

    private static Event alarm(long key, long time, int alarm) {
        return new Event(0, key, alarm, time);
    }

    private static KeyedStream<Long, Event> timed(EventStream<Event> events) {
        return events.withTimestampMillis(Event::time, Duration.ZERO).keyBy(Event::key);
    }

    private SimulatedRun start(Source<Event, ?> source) {
        return start(source, Watch::new);
    }

    private SimulatedRun start(Source<Event, ?> source, FunctionFactory<StatefulFunction<Long, Event, Line>> function) {
        return Fixtures.start(
                simulator,
                (p, params) -> timed(p.read("input", source))
                        .process("watch", function)
                        .as(Line.class)
                        .writeTo("output", output));
    }

    private List<String> seenBy(long key) {
        return output.elements().stream()
                .filter(line -> line.key() == key)
                .map(Line::text)
                .toList();
    }

    @Test
    void aTimerFiresOnceAfterACrashThoughOnlyAnotherKeyArrives() {
        input.add(List.of(alarm(A, 1, 10)));
        start(input).settle();
        simulator.disk().restart(true);
        input.add(List.of(Event.at(B, 11)));
        start(input).settle();
        simulator.disk().restart(true);

        start(input).finish();

        assertThat(seenBy(A)).containsExactly("on time 1", "fired 10");
    }

    @Test
    void aTimerThatAnEarlierOneCancelsDoesNotFire() {
        input.add(List.of(Event.at(A, 1), Event.at(B, 30)));

        start(input, FirstCancelsSecond::new).settle();

        assertThat(seenBy(A)).containsExactly("first");
    }

    @Test
    void aTimerThatIsSetTwiceFiresOnceAtItsLastTime() {
        input.add(List.of(alarm(A, 1, 60), alarm(A, 2, 70), Event.at(B, 100)));

        start(input).settle();

        assertThat(seenBy(A)).containsExactly("on time 1", "on time 2", "fired 70");
    }

    @Test
    void aTimerSetBehindTheWatermarkFiresOnce() {
        input.add(List.of(Event.at(B, 100), alarm(A, 100, 50), Event.at(A, 101)));

        start(input).settle();

        assertThat(seenBy(A)).containsExactly("on time 100", "fired 50", "on time 101");
    }

    @Test
    void commitsGoOnWhileManyTimersFallDueTogether() {
        int keys = 5000;
        input.add(LongStream.range(0, keys).mapToObj(key -> alarm(key, 1, 10)).toList());
        SimulatedRun run = start(input);
        long commitsBefore = run.settle().commits();
        input.add(List.of(Event.at(-1, 10)));

        assertThat(run.settle().commits() - commitsBefore).isGreaterThan(50);
        assertThat(output.elements().stream()
                        .filter(line -> line.text().equals("fired 10"))
                        .mapToLong(Line::key)
                        .sorted()
                        .toArray())
                .isEqualTo(LongStream.range(0, keys).toArray());
    }

    @Test
    void stoppingLeavesATimerOpenAndFinishingFiresIt() {
        input.add(List.of(alarm(A, 1, 10)));
        SimulatedRun run = start(input);
        run.settle();
        run.stop();
        assertThat(seenBy(A)).containsExactly("on time 1");

        start(input).finish();

        assertThat(seenBy(A)).containsExactly("on time 1", "fired 10");
    }

    @Test
    void aTimerThatAlwaysSetsItselfAgainLetsTheRunEnd() {
        input.add(List.of(Event.at(A, 0), Event.at(B, 35)));
        input.end();

        assertThat(start(input, Tick::new).settle().status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(seenBy(A)).startsWith("10", "20", "30", "40").hasSize(14);
    }

    @Test
    void distantTimersOfOneStepDoNotKeepTheNextStepTicking() {
        input.add(
                LongStream.range(0, 40).mapToObj(key -> alarm(key, 0, 100_000)).toList());
        input.end();

        Fixtures.start(
                        simulator,
                        (p, params) -> timed(p.read("input", input))
                                .process("watch", Watch::new)
                                .filter(line -> line.text().startsWith("on time"))
                                .map(line -> Event.at(A, 0))
                                .keyBy(Event::key)
                                .process("tick", Tick::new)
                                .writeTo("output", output))
                .settle();

        assertThat(seenBy(A).size()).isEqualTo(11);
    }

    @Test
    void aTimersResultsAreOnTimeInTheNextStep() {
        input.add(Event.random(7, 200, 20).stream()
                .map(event -> alarm(event.key(), event.id(), event.id() + 1 + event.amount() / 10))
                .toList());
        input.end();

        Fixtures.start(
                        simulator,
                        (p, params) -> timed(p.read("input", input))
                                .process("first", Watch::new)
                                .filter(line -> line.text().startsWith("fired"))
                                .map(line -> Event.at(A, 0))
                                .keyBy(Event::key)
                                .process("second", Watch::new)
                                .writeTo("output", output))
                .settle();

        assertThat(seenBy(A)).hasSizeGreaterThan(100).allMatch(text -> text.startsWith("on time"));
    }

    @Test
    void afterARestartASplitThatIsReadSecondIsOnTime() {
        Script<Event> splits = new Script<>(Event.class, 2);
        splits.add(0, List.of(Event.at(B, 1), Event.at(B, 2)));
        splits.add(1, List.of(Event.at(A, 1), Event.at(A, 2)));
        start(splits).settle();
        simulator.disk().restart(true);
        splits.add(0, List.of(Event.at(B, 100), Event.at(B, 101)));
        SimulatedRun run = start(splits);
        run.settle();
        splits.add(1, List.of(Event.at(A, 5)));

        run.settle();

        assertThat(seenBy(A)).endsWith("on time 5");
    }

    @Test
    void aSplitWithAnEventWaitingHoldsTheWatermarkHoweverLongTheRunStalls() {
        Script<Event> splits = new Script<>(Event.class, 2);
        splits.add(0, List.of(Event.at(B, 1), Event.at(B, 2)));
        splits.add(1, List.of(Event.at(A, 1), Event.at(A, 2)));
        SimulatedRun run = start(splits);
        run.settle();
        splits.add(1, List.of(Event.at(A, 5)));
        simulator.clock().advance(Duration.ofDays(1));
        splits.add(0, List.of(Event.at(B, 100), Event.at(B, 101)));

        run.settle();

        assertThat(seenBy(A)).endsWith("on time 5");
    }

    @Test
    void theWatermarkSurvivesARestart() {
        input.add(List.of(alarm(A, 1, 10), Event.at(B, 10)));
        start(input).settle();
        simulator.disk().restart(true);
        input.add(List.of(Event.at(A, 2)));

        start(input).settle();

        assertThat(seenBy(A)).containsExactly("on time 1", "fired 10", "late 2");
    }

    @Test
    void anEventADayAheadOfTheClockMakesNoOtherLate() {
        long now = simulator.clock().millis();
        input.add(List.of(Event.at(B, now + Duration.ofDays(1).toMillis())));
        input.add(LongStream.range(0, 10)
                .mapToObj(index -> Event.at(A, now + index))
                .toList());

        assertThat(start(input).settle().outliers()).isEqualTo(1);
        assertThat(seenBy(A)).hasSize(10).allMatch(text -> text.startsWith("on time"));
    }

    @Test
    void aLineAWeekAheadOfItsNeighboursMakesNoOtherLateEvenAcrossACrash() {
        input.add(List.of(
                Event.at(A, 1), Event.at(A, 2), Event.at(B, Duration.ofDays(7).toMillis())));
        start(input).settle();
        simulator.disk().restart(true);
        input.add(List.of(Event.at(A, 3), Event.at(A, 4)));

        assertThat(start(input).settle().outliers()).isEqualTo(1);
        assertThat(seenBy(A)).containsExactly("on time 1", "on time 2", "on time 3", "on time 4");
    }

    @Test
    void twoServersLogsOfOneDayHaveNoLateLine(@TempDir Path logs) throws IOException {
        for (String server : List.of("one", "two")) {
            Files.write(
                    logs.resolve(server + ".jsonl"),
                    IntStream.range(0, 30)
                            .mapToObj(time -> "{\"id\":0,\"key\":1,\"amount\":0,\"time\":" + time + "}")
                            .toList());
        }

        start(FileSource.jsonLines(logs, Event.class)).settle();

        assertThat(seenBy(A)).hasSize(60).allMatch(text -> text.startsWith("on time"));
    }

    @Test
    void aPauseInOneSplitDoesNotMoveTheWatermark() {
        input.add(List.of(alarm(A, 1, 10)));
        SimulatedRun run = simulator
                .start(
                        (p, params) -> timed(p.read("input", input))
                                .process("watch", Watch::new)
                                .writeTo("output", output),
                        simulator.options().workers(2))
                .orElseThrow();
        run.settle();
        simulator.clock().advance(Duration.ofDays(1));
        run.settle();
        input.add(List.of(Event.at(A, 2), Event.at(B, 10)));

        run.settle();

        assertThat(seenBy(A)).containsExactly("on time 1", "on time 2", "fired 10");
    }

    @Test
    void ofTwoSourcesTheSlowerSetsTheTime() {
        Script.Ordered<Event> slow = new Script.Ordered<>(Event.class, List.of(alarm(A, 1, 10), Event.at(A, 2)));
        input.add(List.of(Event.at(B, 100), Event.at(B, 101)));
        SimulatedRun run = Fixtures.start(
                simulator,
                (p, params) -> timed(p.read("fast", input))
                        .merge(timed(p.read("slow", slow)))
                        .process("watch", Watch::new)
                        .writeTo("output", output));
        run.settle();
        slow.add(List.of(Event.at(A, 5), Event.at(A, 10)));

        run.settle();

        assertThat(seenBy(A)).containsExactly("on time 1", "on time 2", "on time 5", "on time 10", "fired 10");
    }

    private static final class Watch extends StatefulFunction<Long, Event, Line> {
        private final KeyTimer alarm = eventTimer(
                "alarm",
                (key, out) -> out.emit(Line.of(key, "fired", timestamp().toEpochMilli())));

        @Override
        protected void onEvent(Long key, Event event, Output<Line> out) {
            out.emit(Line.of(key, isLate() ? "late" : "on time", timestamp().toEpochMilli()));
            if (event.amount() != 0) {
                alarm.set(event.amount());
            }
        }
    }

    private static final class FirstCancelsSecond extends StatefulFunction<Long, Event, Line> {
        private final KeyTimer second = eventTimer("second", (key, out) -> out.emit(Line.of(key, "second")));
        private final KeyTimer first = eventTimer("first", (key, out) -> {
            out.emit(Line.of(key, "first"));
            second.cancel();
        });

        @Override
        protected void onEvent(Long key, Event event, Output<Line> out) {
            first.set(10);
            second.set(20);
        }
    }

    private static final class Tick extends StatefulFunction<Long, Event, Line> {
        private final KeyTimer tick = eventTimer("tick", this::tick);

        @Override
        protected void onEvent(Long key, Event event, Output<Line> out) {
            tick.set(timestamp().plusMillis(10));
        }

        private void tick(Long key, Output<Line> out) {
            out.emit(Line.of(key, timestamp().toEpochMilli()));
            tick.set(timestamp().plusMillis(10));
        }
    }
}
