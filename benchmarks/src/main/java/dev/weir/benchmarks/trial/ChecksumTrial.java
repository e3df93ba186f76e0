package dev.weir.benchmarks.trial;

import dev.weir.benchmarks.workload.Workload;
import dev.weir.benchmarks.workload.Workloads;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Checks workloads in miniature, and times nothing. Arguments: runner, then the workloads. */
public final class ChecksumTrial implements Trial {
    private static final long EVENTS = 200_003;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        Runner runner = Trial.create(Runner.class, arguments.get(0));
        for (String name : arguments.subList(1, arguments.size())) {
            Workload workload = Workloads.named(name).workload().miniature();
            Rig rig = Rig.install(workload);
            rig.feed().endAt(EVENTS);
            runner.run(workload, folder.resolve(name));
            rig.meter().verify(0, EVENTS);
        }
        return Map.of("events_checked", EVENTS);
    }
}
