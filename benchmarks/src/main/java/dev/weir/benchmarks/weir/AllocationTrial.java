package dev.weir.benchmarks.weir;

import dev.weir.Job;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.benchmarks.workload.Timers.Visit;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Counts the bytes that all threads allocate per event. Events are boxed beforehand and are their own results, so what
 * remains is the cost of the engine and of the state access. Argument: {@code primitive} or {@code record}.
 */
public final class AllocationTrial implements Trial {
    private static final LongCounts WORKLOAD = new LongCounts(100_000);
    private static final long WARM_UP_EVENTS = 100_000_000;
    private static final long EVENTS = 100_000_000;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        String state = arguments.get(0);
        FunctionFactory<StatefulFunction<Long, Long, Long>> function =
                state.equals("record") ? RecordUpdate::new : PrimitiveUpdate::new;
        Long[] keys = LongStream.range(0, WORKLOAD.keys()).boxed().toArray(Long[]::new);
        FeedSource<Long> source = new FeedSource<>(DataType.LONG, index -> keys[WORKLOAD.keyNumber(index)]);

        Rig rig = Rig.install(WORKLOAD);
        rig.feed().pauseAt(0);
        Job job =
                WeirRunner.start(p -> p.read("events", source).keyBy(key -> key).process("update", function), folder);
        try (job) {
            rig.advanceTo(WARM_UP_EVENTS);
            long bytesBefore = Trial.allocatedBytes();
            rig.advanceTo(WARM_UP_EVENTS + EVENTS);
            double bytesPerEvent = (double) (Trial.allocatedBytes() - bytesBefore) / EVENTS;
            return Map.of("allocated_bytes_per_event_" + state, Trial.rounded(bytesPerEvent));
        }
    }

    private static final class PrimitiveUpdate extends StatefulFunction<Long, Long, Long> {
        private final ValueState<Long> count = value("count", Long.class);

        @Override
        protected void onEvent(Long key, Long event, Output<Long> out) {
            count.set(count.getOrDefault(0L) + 1);
            out.emit(event);
        }
    }

    private static final class RecordUpdate extends StatefulFunction<Long, Long, Long> {
        private final ValueState<Visit> visit = value("visit", Visit.class);

        @Override
        protected void onEvent(Long key, Long event, Output<Long> out) {
            Visit before = visit.getOrDefault(Visit.NONE);
            visit.set(new Visit(before.events() + 1, before.total() + event, event));
            out.emit(event);
        }
    }
}
