package dev.weir.testkit;

import dev.weir.Dataflow;
import dev.weir.Summary;
import dev.weir.connector.Source;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/** Shows the watermark by its effect: events are counted in windows of ten milliseconds, and those that close are written. */
abstract class WatermarkFixture {
    static final WatermarkPolicy PLAIN = WatermarkPolicy.delayedBy(Duration.ZERO);
    static final Duration TIMEOUT = Duration.ofSeconds(10);
    static final WatermarkPolicy IDLING = PLAIN.withIdleTimeout(TIMEOUT);

    final Simulator simulator = Fixtures.simulator(1);
    final MemorySink<String> output = Fixtures.sink(String.class);

    static List<Event> at(long... times) {
        return LongStream.of(times).mapToObj(time -> Event.at(1, time)).toList();
    }

    static List<Event> spaced(int count, long gap) {
        return at(LongStream.range(0, count).map(index -> index * gap).toArray());
    }

    @SafeVarargs
    static Script<Event> splits(List<Event>... contents) {
        Script<Event> script = new Script<>(Event.class, 0);
        for (List<Event> content : contents) {
            script.addSplit(content);
        }
        return script;
    }

    static KeyedStream<Long, Event> timed(EventStream<Event> events, WatermarkPolicy policy) {
        return events.withTimestampMillis(Event::time, policy).keyBy(Event::key);
    }

    final void count(KeyedStream<Long, Event> events) {
        events.window(Windows.tumbling(Duration.ofMillis(10)))
                .count("counts")
                .map(result -> result.start().toEpochMilli() + "=" + result.value())
                .writeTo("output", output);
    }

    final Dataflow counting(Source<Event, ?> source, WatermarkPolicy policy) {
        return (p, params) -> count(timed(p.read("input", source), policy));
    }

    final SimulatedRun start(Source<Event, ?> source, WatermarkPolicy policy) {
        return start(counting(source, policy));
    }

    final SimulatedRun start(Dataflow dataflow) {
        return Fixtures.start(simulator, dataflow);
    }

    /** Lets at least that long pass while the run goes on looking for input. */
    final Summary keepRunning(SimulatedRun run, Duration time) {
        long until = simulator.clock().millis() + time.toMillis();
        while (simulator.clock().millis() < until) {
            run.settle();
        }
        return run.settle();
    }

    final Summary outlastTimeout(SimulatedRun run) {
        return keepRunning(run, TIMEOUT.plusSeconds(1));
    }
}
