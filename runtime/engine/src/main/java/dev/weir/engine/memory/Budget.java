package dev.weir.engine.memory;

import dev.weir.error.WeirException;
import java.util.OptionalLong;

/**
 * How much memory a run's state may take, and where the rest goes.
 *
 * @param chosen false for the default, which grows with the heap
 */
public record Budget(long bytes, boolean chosen, Scratch scratch) {
    private static final long MIN_BACKLOG_BYTES = 64 << 10;
    private static final long MIN_WAVE_BYTES = 256 << 10;
    private static final long MAX_PAGE_BYTES = 16 << 10;

    /** By default half the heap. The other half is for input, output, commits and arrays that are growing. */
    public static Budget of(OptionalLong chosen) {
        long heap = Runtime.getRuntime().maxMemory();
        if (chosen.orElse(0) > heap) {
            throw new WeirException(
                    "The memory for state, " + inMebibytes(chosen.getAsLong()) + ", is more than the heap of "
                            + inMebibytes(heap) + ". Lower --memory, or raise -Xmx to twice as much.");
        }
        return new Budget(chosen.orElse(heap / 2), chosen.isPresent(), new DiskScratch());
    }

    /** For the spill store's caches and buffers. */
    long storeBytes() {
        return bytes / 8 * 3;
    }

    /** For changes whose rows have left memory ahead of their commit. */
    long backlogBytes() {
        return Math.max(MIN_BACKLOG_BYTES, bytes / 16);
    }

    /** What is left for the tables. */
    long tableBytes() {
        return bytes - storeBytes() - bytes / 16;
    }

    /** How much one wave should add to a step at most. Those in flight cannot be called back when memory runs short. */
    public long waveBytes() {
        return Math.max(MIN_WAVE_BYTES, bytes / 64);
    }

    /** How much memory a page of a timeline takes once it is read. */
    public long pageBytes() {
        return Math.min(MAX_PAGE_BYTES, bytes / 16);
    }

    static String inMebibytes(long bytes) {
        return (bytes >> 20) + " MiB";
    }
}
