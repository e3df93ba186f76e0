package dev.weir.engine.state;

import dev.weir.core.codec.KeyEquality;

/** Keeps up an estimate of one table's bytes, from a few samples a wave. */
final class Scales {
    private static final int SAMPLES = 4;

    /** The average runs over one sample for so many ids, so that it turns over faster than the table does. */
    private static final int IDS_PER_SAMPLE = 2048;

    private static final int MIN_SAMPLES_AVERAGED = 16;

    /** The last weighing of every row stands until the samples stray from it by more than this share. */
    private static final double TOLERANCE = 0.125;

    /** The golden ratio. Its multiples lie evenly, where random samples could miss the ids in use for waves on end. */
    private static final int STRIDE = 0x9E3779B9;

    /** Each sample strays by up to a thousandth of the table, lest the stride fall in step with a pattern of rows. */
    private static final int JITTER_SHIFT = 10;

    private final Weighable table;
    private double objectBytesPerId;
    private double measuredPerId = Double.NaN;
    private long samples;
    private int idsAtLastSample;
    private long arrayBytesAtLastSample;

    Scales(Weighable table) {
        this.table = table;
    }

    long bytes() {
        return table.arrayBytes() + objectBytesOf(table.ids());
    }

    long bytesPerId() {
        return bytes() / Math.max(1, table.ids());
    }

    /** Returns the bytes that the table has gained since the last call, in its arrays and with its new ids. */
    long sample() {
        int ids = table.ids();
        for (int count = 0; count < SAMPLES && ids > 0; count++) {
            int jitter = KeyEquality.hashLong(++samples) >>> JITTER_SHIFT;
            long share = Integer.toUnsignedLong((int) samples * STRIDE + jitter);
            int id = (int) ((share * table.idCapacity()) >>> Integer.SIZE);
            double perId = (double) table.objectBytes(id) * table.idCapacity() / ids;
            long averaged = Math.min(samples, Math.max(MIN_SAMPLES_AVERAGED, ids / IDS_PER_SAMPLE));
            objectBytesPerId += (perId - objectBytesPerId) / averaged;
        }
        long arrayBytes = table.arrayBytes();
        long gained = arrayBytes - arrayBytesAtLastSample + objectBytesOf(ids - idsAtLastSample);
        idsAtLastSample = ids;
        arrayBytesAtLastSample = arrayBytes;
        return Math.max(0, gained);
    }

    private long objectBytesOf(int ids) {
        return (long) ((isMeasured() ? measuredPerId : objectBytesPerId) * ids);
    }

    private boolean isMeasured() {
        return Math.abs(objectBytesPerId - measuredPerId) <= TOLERANCE * measuredPerId;
    }

    /** Weighs every row, unless the last weighing stands. One odd sample must not send state to disk, or stop a run. */
    void measure() {
        if (isMeasured()) {
            return;
        }

        long sum = 0;
        for (int id = 0; id < table.idCapacity(); id++) {
            sum += table.objectBytes(id);
        }
        measuredPerId = (double) sum / Math.max(1, table.ids());
        objectBytesPerId = measuredPerId;
    }
}
