package dev.weir.benchmarks.trial;

import dev.weir.benchmarks.workload.Workload;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The two ends of the job under test. Engines copy sources and sinks by serialization, so these look it up here. */
public record Rig(Feed feed, Meter meter) {
    private static volatile @Nullable Rig current;

    /** Sets up for the next job in this JVM. */
    public static Rig install(Workload workload) {
        Rig rig = new Rig(new Feed(), new Meter(workload));
        current = rig;
        return rig;
    }

    /** Lets a paused feed go on to this index, and waits until those events have passed. */
    public void advanceTo(long index) throws InterruptedException {
        feed.pauseAt(index);
        meter.await(index);
    }

    public static Rig current() {
        return Objects.requireNonNull(current, "no rig is installed");
    }
}
