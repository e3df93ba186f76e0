package dev.weir.benchmarks.workload;

/** A workload in which each event adds one to its key's count, and the new count is the result. */
interface Counts extends Workload {
    int keys();

    /** Which key the event has. The first events have each key in turn. */
    int keyNumber(long index);

    @Override
    default long checksum(long events) {
        long[] counts = new long[keys()];
        long sum = 0;
        for (long index = 0; index < events; index++) {
            sum += ++counts[keyNumber(index)];
        }
        return sum;
    }

    @Override
    default long eventsToFill() {
        return keys();
    }

    @Override
    default long eventsBehind(long results, long greatestResult) {
        return results;
    }
}
