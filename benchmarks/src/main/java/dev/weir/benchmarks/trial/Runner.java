package dev.weir.benchmarks.trial;

import dev.weir.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.time.Duration;

/** An engine, as a trial sees it. An implementation is public, and so is its constructor, which takes nothing. */
public interface Runner {
    int WORKERS = 2;
    Duration COMMIT_EVERY = Duration.ofSeconds(1);

    /** Runs the workload's job between the ends of the current {@link Rig}, until the last result is out. */
    void run(Workload workload, Path folder) throws Exception;
}
