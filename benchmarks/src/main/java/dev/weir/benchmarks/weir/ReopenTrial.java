package dev.weir.benchmarks.weir;

import dev.weir.Job;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times a new JVM from starting a job on the state that {@link HeapTrial} left to the first new result. */
public final class ReopenTrial implements Trial {
    private static final long MORE_EVENTS = 1_000;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws InterruptedException {
        Rig rig = Rig.install(HeapTrial.WORKLOAD);
        rig.feed().pauseAt(HeapTrial.EVENTS + MORE_EVENTS);
        long start = System.nanoTime();
        Job job = WeirRunner.start(HeapTrial.WORKLOAD, folder);
        try (job) {
            long nanos = rig.meter().await(MORE_EVENTS).nanos() - start;
            rig.meter().verify(HeapTrial.EVENTS, HeapTrial.EVENTS + MORE_EVENTS);
            return Map.of("reopen_seconds", Trial.rounded(nanos / 1e9));
        }
    }
}
