package dev.weir.benchmarks.trial;

import java.nio.ByteBuffer;

/** Sums results. Each part of a sink has its own, so that nothing is shared for each result. */
public final class Tally {
    private long results;
    private long sum;
    private long greatest;

    public void add(long result) {
        results++;
        sum += result;
        greatest = Math.max(greatest, result);
    }

    public long results() {
        return results;
    }

    /** Empties the tally into a unit for {@link Meter#record}. */
    public byte[] take() {
        byte[] unit = ByteBuffer.allocate(3 * Long.BYTES)
                .putLong(results)
                .putLong(sum)
                .putLong(greatest)
                .array();
        results = 0;
        sum = 0;
        return unit;
    }

    void merge(byte[] unit) {
        ByteBuffer fields = ByteBuffer.wrap(unit);
        results += fields.getLong();
        sum += fields.getLong();
        greatest = Math.max(greatest, fields.getLong());
    }

    long sum() {
        return sum;
    }

    long greatest() {
        return greatest;
    }
}
