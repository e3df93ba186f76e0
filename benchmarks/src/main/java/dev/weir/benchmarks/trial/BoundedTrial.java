package dev.weir.benchmarks.trial;

import dev.weir.benchmarks.workload.Workload;
import dev.weir.benchmarks.workload.Workloads;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times a whole run, from its first event to its last result, after one like it as a warm-up. Arguments: runner, workload. */
public final class BoundedTrial implements Trial {

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        Runner runner = Trial.create(Runner.class, arguments.get(0));
        Workload workload = Workloads.named(arguments.get(1)).workload();
        long events = workload.eventsToFill();
        Rig.install(workload).feed().endAt(events);
        runner.run(workload, folder.resolve("warm-up"));
        System.gc();

        Rig rig = Rig.install(workload);
        rig.feed().endAt(events);
        runner.run(workload, folder.resolve("timed"));
        Meter.Mark end = rig.meter().await(1);
        long peakRssBytes = Trial.peakRssBytes();
        rig.meter().verify(0, events);
        return Map.of(
                "events_per_second",
                Math.round(events * 1e9 / (end.nanos() - rig.feed().startNanos())),
                "peak_rss_bytes",
                peakRssBytes,
                "commits",
                end.commits());
    }
}
