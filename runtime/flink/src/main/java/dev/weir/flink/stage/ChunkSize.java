package dev.weir.flink.stage;

import java.time.Duration;

/**
 * How many records a source reads in a turn. Nothing is sent and no checkpoint taken within a chunk, so chunks shrink
 * when records are large, or the steps behind the source are slow or multiply their input.
 */
final class ChunkSize {
    private static final int FIRST_RECORDS = 16;
    private static final int USUAL_RECORDS = 4096;
    private static final int MAX_RECORDS = 16_384;
    private static final int RECORDS_PER_LANE = 512;
    private static final double TURN_NANOS = Duration.ofMillis(100).toNanos();

    private final int most;
    private int records = FIRST_RECORDS;

    ChunkSize(int lanes) {
        this.most = Math.min(MAX_RECORDS, Math.max(USUAL_RECORDS, RECORDS_PER_LANE * lanes));
    }

    int records() {
        return records;
    }

    /** @param postLoad see {@link Post#load} */
    void adjust(int recordsRead, long nanos, double postLoad) {
        double load = Math.max(postLoad, nanos / TURN_NANOS);
        if (load > 1) {
            records = Math.max(1, Math.min(records, (int) (recordsRead / load)));
        } else if (2 * load * records < recordsRead) {
            records = Math.min(most, 2 * records);
        }
    }
}
