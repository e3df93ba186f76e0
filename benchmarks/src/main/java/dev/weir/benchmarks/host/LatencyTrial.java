package dev.weir.benchmarks.host;

import dev.weir.Options;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.engine.Weir;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ValueState;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times each of a million events a second, from when it happens until its committed result is delivered. */
public final class LatencyTrial implements Trial {
    private static final long WARM_UP_EVENTS = 4L * PacedSource.EVENTS_A_SECOND;
    private static final int KEYS = 100_000;

    /** Prime to {@link #KEYS}, so that successive events go all over the state. */
    private static final long STRIDE = 61_803;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws InterruptedException {
        long timed = Long.parseLong(arguments.get(0)) * PacedSource.EVENTS_A_SECOND;
        PacedSource source = new PacedSource(System.nanoTime(), WARM_UP_EVENTS + timed);
        DelaySink delays = new DelaySink(source, WARM_UP_EVENTS);
        Weir.run(
                (p, params) -> p.read("events", source)
                        .keyBy(event -> event * STRIDE % KEYS)
                        .process("counter", Counter::new)
                        .writeTo("delays", delays),
                Options.stateIn(folder.resolve("state")).workers(Runner.WORKERS));
        if (delays.timed() != timed) {
            throw new IllegalStateException(timed + " events were to be timed, but " + delays.timed() + " arrived.");
        }
        return Map.of(
                "p50_millis",
                delays.millisOf(0.5),
                "p99_millis",
                delays.millisOf(0.99),
                "max_millis",
                delays.millisOf(1));
    }

    private static final class Counter extends StatefulFunction<Long, Long, Long> {
        private final ValueState<Long> count = value("count", Long.class);

        @Override
        protected void onEvent(Long key, Long event, Output<Long> out) {
            count.set(count.getOrDefault(0L) + 1);
            out.emit(event);
        }
    }
}
