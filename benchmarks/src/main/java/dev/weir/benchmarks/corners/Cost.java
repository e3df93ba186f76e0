package dev.weir.benchmarks.corners;

import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.benchmarks.workload.Workload;
import java.util.OptionalLong;

/** What one job took. */
public record Cost(long nanos, OptionalLong allocatedBytes, OptionalLong peakRssBytes) {
    public Cost(long nanos, OptionalLong allocatedBytes) {
        this(nanos, allocatedBytes, OptionalLong.empty());
    }

    /** Of a job that runs in this process. */
    public static Cost of(Trial.Work job) throws Exception {
        long bytesBefore = Trial.allocatedBytes();
        long nanos = timeOf(job).nanos();
        return new Cost(nanos, OptionalLong.of(Trial.allocatedBytes() - bytesBefore));
    }

    /** Of a job that runs elsewhere. */
    public static Cost timeOf(Trial.Work job) throws Exception {
        long start = System.nanoTime();
        job.run();
        return new Cost(System.nanoTime() - start, OptionalLong.empty());
    }

    /** Of a job in this process, between the ends of a new {@link Rig}. Its results must add up to its events. */
    public static Cost onRig(long events, Trial.Work job) throws Exception {
        Rig rig = Rig.install(new EachEventOnce());
        rig.feed().endAt(events);
        Cost cost = of(job);
        rig.meter().verify(0, events);
        return cost;
    }

    private record EachEventOnce() implements Workload {
        @Override
        public long checksum(long events) {
            return events;
        }

        @Override
        public long eventsToFill() {
            return 0;
        }

        @Override
        public long eventsBehind(long results, long greatestResult) {
            return results;
        }
    }
}
