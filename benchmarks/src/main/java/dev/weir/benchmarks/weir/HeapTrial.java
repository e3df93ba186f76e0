package dev.weir.benchmarks.weir;

import dev.weir.Job;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.benchmarks.workload.LongCounts;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Finds the most heap that a job takes per long-to-long key, from a million keys to ten million. The steps are small,
 * so as to catch a table just after it has grown. The state is left for {@link ReopenTrial}.
 */
public final class HeapTrial implements Trial {
    static final LongCounts WORKLOAD = new LongCounts(10_000_000);
    /** Enough for the log to hold updates as well as each key's first value. */
    static final long EVENTS = 5L * WORKLOAD.keys();

    private static final long FEWEST_KEYS = 1_000_000;
    private static final double STEP = 1.05;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws InterruptedException {
        Rig rig = Rig.install(WORKLOAD);
        rig.feed().pauseAt(0);
        long bytesBefore = liveHeapBytes();
        double worstBytesPerKey = 0;
        long worstKeys = 0;
        Job job = WeirRunner.start(WORKLOAD, folder);
        try (job) {
            for (long keys = FEWEST_KEYS; keys <= WORKLOAD.keys(); keys = Math.round(keys * STEP)) {
                rig.advanceTo(keys);
                double bytesPerKey = (double) (liveHeapBytes() - bytesBefore) / keys;
                if (bytesPerKey > worstBytesPerKey) {
                    worstBytesPerKey = bytesPerKey;
                    worstKeys = keys;
                }
            }
            rig.advanceTo(EVENTS);
        }
        rig.meter().verify(0, EVENTS);
        return Map.of("heap_bytes_per_key", Trial.rounded(worstBytesPerKey), "heap_worst_at_keys", worstKeys);
    }

    private static long liveHeapBytes() {
        System.gc();
        // The usage at the end of the collection leaves out what threads have reserved since.
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
