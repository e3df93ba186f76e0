package dev.weir.benchmarks.host;

import dev.weir.Job;
import dev.weir.Options;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.engine.Weir;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.host.Snapshot;
import java.nio.file.Path;

final class WeirCounters implements Counters {
    private static final Input<Long, Void> INCREMENTS = Input.of("increments", Long.class);

    private final Job job;
    private final Sender<Long, Void> sender;

    WeirCounters(Path folder) {
        job = Weir.start(
                (p, params) -> p.read(INCREMENTS).keyBy(key -> key).count("counts"),
                Options.stateIn(folder).workers(Runner.WORKERS));
        sender = job.input(INCREMENTS);
    }

    @Override
    public void increment(long key) {
        sender.send(key).join();
    }

    @Override
    public long total() {
        try (Snapshot snapshot = job.snapshot()) {
            return snapshot.<Long, Long>state("counts").values().stream().reduce(0L, Long::sum);
        }
    }

    @Override
    public void close() {
        job.close();
    }
}
