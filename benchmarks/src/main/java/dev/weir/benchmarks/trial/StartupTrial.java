package dev.weir.benchmarks.trial;

import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Notes the time of a ten-event job's first result. Argument: runner. */
public final class StartupTrial implements Trial {
    public static final String FIRST_RESULT_MILLIS = "first_result_epoch_millis";

    private static final long EVENTS = 10;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        Runner runner = Trial.create(Runner.class, arguments.get(0));
        Workload workload = new LongCounts(3);
        Rig rig = Rig.install(workload);
        rig.feed().endAt(EVENTS);
        Thread job = Trial.inBackground(() -> runner.run(workload, folder));

        rig.meter().await(1);
        long firstResultMillis = System.currentTimeMillis();
        long peakRssBytes = Trial.peakRssBytes();
        job.join();
        rig.meter().verify(0, EVENTS);
        return Map.of(FIRST_RESULT_MILLIS, firstResultMillis, "peak_rss_bytes", peakRssBytes);
    }
}
