package dev.weir.benchmarks.workload;

import dev.weir.benchmarks.workload.Readings.Reading;

/** A count per session. A key's readings share one while they are less than the gap apart. */
public record Sessions(Readings readings) implements Workload {
    public static final long GAP_MILLIS = 250;

    /** @param end a gap after the last reading */
    public static long result(long key, long end, long count) {
        return Readings.result(end, key, count);
    }

    @Override
    public long checksum(long events) {
        long[] counts = new long[readings.keys()];
        long[] ends = new long[readings.keys()];
        long sum = 0;
        for (long index = 0; index < events; index++) {
            Reading reading = readings.at(index);
            int key = (int) reading.key();
            if (counts[key] > 0 && ends[key] <= reading.time()) {
                sum += result(key, ends[key], counts[key]);
                counts[key] = 0;
            }
            counts[key]++;
            ends[key] = reading.time() + GAP_MILLIS;
        }
        for (int key = 0; key < counts.length; key++) {
            sum += counts[key] > 0 ? result(key, ends[key], counts[key]) : 0;
        }
        return sum;
    }

    @Override
    public long eventsToFill() {
        return 2 * GAP_MILLIS * readings.perMillisecond();
    }

    @Override
    public long eventsBehind(long results, long greatestResult) {
        return readings.eventsBefore(greatestResult);
    }

    @Override
    public Workload miniature() {
        return new Sessions(readings.miniature());
    }
}
