package dev.weir.benchmarks.workload;

import java.util.Arrays;

/** A count per key and tumbling window. */
public record Windows(Readings readings) implements Workload {
    public static final long SIZE_MILLIS = 1_000;

    public static long result(long key, long windowEnd, long count) {
        return Readings.result(windowEnd, key, count);
    }

    @Override
    public long checksum(long events) {
        long perWindow = eventsToFill();
        int[] counts = new int[readings.keys()];
        long sum = 0;
        for (long first = 0; first < events; first += perWindow) {
            Arrays.fill(counts, 0);
            for (long index = first; index < Math.min(first + perWindow, events); index++) {
                counts[(int) readings.at(index).key()]++;
            }
            long end = readings.at(first).time() + SIZE_MILLIS;
            for (int key = 0; key < counts.length; key++) {
                sum += counts[key] > 0 ? result(key, end, counts[key]) : 0;
            }
        }
        return sum;
    }

    @Override
    public long eventsToFill() {
        return SIZE_MILLIS * readings.perMillisecond();
    }

    @Override
    public long eventsBehind(long results, long greatestResult) {
        return readings.eventsBefore(greatestResult);
    }

    @Override
    public Workload miniature() {
        return new Windows(readings.miniature());
    }
}
