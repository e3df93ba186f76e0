package dev.weir.benchmarks.jet;

import com.hazelcast.jet.core.Inbox;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.pipeline.Sink;
import com.hazelcast.jet.pipeline.Sinks;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.benchmarks.trial.Tally;
import java.util.List;

/** Meters results as they arrive, without waiting for a snapshot. */
final class SummingSink implements Processor {
    private final Tally tally = new Tally();

    static Sink<Long> create() {
        return Sinks.fromProcessor("sum", ProcessorMetaSupplier.of(Runner.WORKERS, SummingSink::new));
    }

    @Override
    public void process(int ordinal, Inbox inbox) {
        inbox.<Long>drain(tally::add);
        Rig.current().meter().record(List.of(tally.take()));
    }

    @Override
    public boolean tryProcessWatermark(Watermark watermark) {
        return true;
    }
}
