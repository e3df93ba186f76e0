package dev.weir.benchmarks.trial;

import dev.weir.benchmarks.trial.Meter.Mark;
import dev.weir.benchmarks.workload.Workload;
import dev.weir.benchmarks.workload.Workloads;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Times a workload once its state is full and its code is warm. Arguments: runner, workload, seconds. */
public final class ThroughputTrial implements Trial {
    private static final int WARM_UP_SECONDS = 3;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        Runner runner = Trial.create(Runner.class, arguments.get(0));
        Workload workload = Workloads.named(arguments.get(1)).workload();
        Rig rig = Rig.install(workload);
        Thread job = Trial.inBackground(() -> runner.run(workload, folder));

        rig.meter().await(workload.eventsToFill());
        TimeUnit.SECONDS.sleep(WARM_UP_SECONDS);
        Mark start = rig.meter().awaitMore();
        TimeUnit.SECONDS.sleep(Long.parseLong(arguments.get(2)));
        Mark end = rig.meter().awaitMore();
        long consumed = rig.feed().end();
        job.join();

        long peakRssBytes = Trial.peakRssBytes();
        rig.meter().verify(0, consumed);
        return Map.of(
                "events_per_second",
                Math.round((end.events() - start.events()) * 1e9 / (end.nanos() - start.nanos())),
                "peak_rss_bytes",
                peakRssBytes,
                "commits",
                end.commits() - start.commits());
    }
}
