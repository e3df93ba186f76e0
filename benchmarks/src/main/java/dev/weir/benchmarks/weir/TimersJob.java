package dev.weir.benchmarks.weir;

import dev.weir.Pipeline;
import dev.weir.benchmarks.workload.Readings.Reading;
import dev.weir.benchmarks.workload.Timers;
import dev.weir.benchmarks.workload.Timers.Visit;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.KeyTimer;
import dev.weir.state.ValueState;
import dev.weir.stream.EventStream;

/** Visits that a timer closes. */
final class TimersJob extends StatefulFunction<Long, Reading, Long> {
    private final ValueState<Visit> visit = value("visit", Visit.class);
    private final KeyTimer quiet = eventTimer("quiet", this::closeVisit);

    static EventStream<Long> results(Pipeline p, Timers workload) {
        return FeedSource.readings(p, workload.readings()::at)
                .keyBy(Reading::key)
                .process("visits", TimersJob::new);
    }

    @Override
    protected void onEvent(Long key, Reading reading, Output<Long> out) {
        Visit before = visit.getOrDefault(Visit.NONE);
        // The watermark moves after each reading, so the first of its millisecond overtakes a timer that is due.
        if (before.events() > 0 && before.lastTime() + Timers.QUIET_MILLIS <= reading.time()) {
            out.emit(before.result(key));
            before = Visit.NONE;
        }
        visit.set(before.with(reading));
        quiet.set(reading.time() + Timers.QUIET_MILLIS);
    }

    private void closeVisit(Long key, Output<Long> out) {
        out.emit(visit.getOrDefault(Visit.NONE).result(key));
        visit.clear();
    }
}
