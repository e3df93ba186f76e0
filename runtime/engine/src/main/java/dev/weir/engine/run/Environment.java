package dev.weir.engine.run;

import dev.weir.Options;
import dev.weir.core.plan.Plan;
import dev.weir.engine.memory.Budget;
import dev.weir.engine.task.Clock;
import dev.weir.spi.ClassCopies;
import dev.weir.store.Disk;

/**
 * The machine as the engine sees it, and the limits that bound its memory.
 *
 * @param maxChunkRecords the most records asked of a source at once
 * @param wavesInFlight how far reading may run ahead of the last stage
 * @param readAheadBytes reading pauses while the chunks in flight hold this much
 * @param pendingOutputBytes output beyond this brings the next commit forward, and stops reading until it is taken
 */
public record Environment(
        Disk disk,
        Clock clock,
        ClassCopies copies,
        int maxChunkRecords,
        int wavesInFlight,
        long readAheadBytes,
        long pendingOutputBytes,
        Budget budget) {

    public static Environment real(Plan plan, Options options) {
        int workers = options.workers();
        // A chunk is divided among all workers, and each part should still be worth handing over.
        int chunkRecords = Math.min(16_384, Math.max(4096, 512 * workers));
        long inputBytes = Math.max(32 << 20, (4L << 20) * workers);
        long outputBytes = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);
        return new Environment(
                Disk.real(),
                Clock.SYSTEM,
                WarmCode.copiesFor(plan),
                chunkRecords,
                8,
                inputBytes,
                outputBytes,
                Budget.of(options.memory()));
    }
}
