package dev.weir.engine.run;

import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.engine.task.Result;
import dev.weir.engine.task.Wave;
import java.time.Duration;

/**
 * Sizes chunks by what the last ones led to. They are as large as allowed when steps are quick, and shrink when a step
 * is slow or multiplies its input, so that memory stays bounded and commits stay timely whatever the user's code does.
 */
final class Pace {
    private static final int FIRST_RECORDS = 16;
    private static final long TASK_NANOS = Duration.ofMillis(40).toNanos();
    private static final int LARGE_CHUNK_FACTOR = 4;
    private static final int ROWS_PER_RECORD = 4;
    /** Over all stages. Each keeps its batches until the wave retires, so a long pipeline needs smaller chunks. */
    private static final int ROWS_PER_RECORD_IN_A_WAVE = 32;

    private static final int OUTPUT_BYTES_PER_ROW = 128;

    /** A wave is scant if it has less than this share of the records asked for, and few bytes. */
    private static final int SCANT_DIVISOR = 16;

    private static final int SCANT_BYTES = 16 << 10;
    private static final int SCANT_WAVES_IN_A_TRICKLE = 8;

    private final int maxRecords;
    private int records;
    private long scantWaves;
    private long wavesLaunched;
    private long wavesRetired;

    Pace(int maxRecords) {
        this.maxRecords = maxRecords;
        this.records = Math.min(FIRST_RECORDS, maxRecords);
    }

    static Pace of(Plan plan, int usualRecords) {
        boolean large = plan.nodes().stream()
                .anyMatch(
                        node -> node instanceof Node.Keyed keyed && keyed.step().prefersLargeBatches());
        return new Pace(large ? LARGE_CHUNK_FACTOR * usualRecords : usualRecords);
    }

    int records() {
        return records;
    }

    /** A wave cannot be called back, so the first with input goes alone, and each that retires lets one more be in flight. */
    boolean allowsInput() {
        return wavesLaunched - wavesRetired <= wavesRetired;
    }

    void noteLaunchOfInput() {
        wavesLaunched++;
    }

    /** Whether the sources give so little at a time that the run keeps up, though no poll may ever be empty. */
    boolean isTrickling() {
        return scantWaves >= SCANT_WAVES_IN_A_TRICKLE;
    }

    /** Takes note of what a wave read. The end of a split says nothing of its rate: the next may be waiting. */
    void noteInput(Wave.Orders orders, long recordsRead) {
        wavesRetired++;
        boolean scant = recordsRead * SCANT_DIVISOR < orders.budget()
                && orders.pieces().stream().allMatch(piece -> piece.chunk() != null && piece.bytes() < SCANT_BYTES);
        scantWaves = scant ? scantWaves + 1 : 0;
    }

    /** How much of what a task may take this one took. */
    double loadOf(Result result, long outputBytes) {
        double rows = result.rowsSent + (double) outputBytes / OUTPUT_BYTES_PER_ROW;
        double work = Math.max(rows / ((double) maxRecords * ROWS_PER_RECORD), (double) result.nanos / TASK_NANOS);
        return Math.max(work, result.memoryLoad);
    }

    /** How much of what a wave may hold this one held. */
    double loadOf(Wave wave, long rowsSent) {
        return rowsSent / ((double) maxRecords * wave.lanes() * ROWS_PER_RECORD_IN_A_WAVE);
    }

    /** @param load the greatest of a wave whose chunks had {@code budget} records */
    void adjust(int budget, double load) {
        if (load > 1) {
            records = Math.min(records, Math.max(1, (int) (budget / Math.min(load, 8))));
        } else if (load < 0.5) {
            records = Math.max(records, Math.min(maxRecords, budget * 2));
        }
    }
}
