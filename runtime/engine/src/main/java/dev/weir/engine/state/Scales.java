package dev.weir.engine.state;

import dev.weir.core.codec.KeyEquality;

/** Keeps up an estimate of one table's bytes, from a few samples a wave. */
final class Scales {
    private static final int SAMPLES = 4;

    /** The average runs over one sample for so many ids, so that it turns over faster than the table does. */
    private static final int IDS_PER_SAMPLE = 2048;

    private static final int MIN_SAMPLES_AVERAGED = 16;

    /** Samples that stray less than this from the last weighing of every row are believed. */
    private static final double BELIEVED = 0.125;

    private final Weighable table;
    private double objectBytesPerId;
    private double measuredPerId = Double.NaN;
    private long samples;

    Scales(Weighable table) {
        this.table = table;
    }

    long bytes() {
        return table.arrayBytes() + (long) (objectBytesPerId * table.ids());
    }

    long bytesPerId() {
        return bytes() / Math.max(1, table.ids());
    }

    void sample() {
        int ids = table.ids();
        for (int count = 0; count < SAMPLES && ids > 0; count++) {
            int id = Integer.remainderUnsigned(KeyEquality.hashLong(++samples), table.idCapacity());
            double perId = (double) table.objectBytes(id) * table.idCapacity() / ids;
            long averaged = Math.min(samples, Math.max(MIN_SAMPLES_AVERAGED, ids / IDS_PER_SAMPLE));
            objectBytesPerId += (perId - objectBytesPerId) / averaged;
        }
    }

    /** Weighs every row, if the samples are in doubt. One odd sample must not send state to disk, or stop a run. */
    void measure() {
        if (Math.abs(objectBytesPerId - measuredPerId) <= BELIEVED * measuredPerId) {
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
