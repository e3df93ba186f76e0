package dev.weir.benchmarks.workload;

import java.util.Arrays;

/** A count per key and window. A window starts every second and lasts so many, so with one they are tumbling. */
public record Windows(Readings readings, int seconds) implements Workload {
    public static final long SLIDE_MILLIS = 1_000;

    public static long result(long key, long windowEnd, long count) {
        return Readings.result(windowEnd, key, count);
    }

    public long sizeMillis() {
        return seconds * SLIDE_MILLIS;
    }

    @Override
    public long checksum(long events) {
        long perSecond = SLIDE_MILLIS * readings.perMillisecond();
        int[][] lastSeconds = new int[seconds][readings.keys()];
        long sum = 0;
        for (int second = 0; (second - seconds + 1) * perSecond < events; second++) {
            int[] counts = lastSeconds[second % seconds];
            Arrays.fill(counts, 0);
            for (long index = second * perSecond; index < Math.min((second + 1) * perSecond, events); index++) {
                counts[(int) readings.at(index).key()]++;
            }
            sum += results(lastSeconds, (second + 1) * SLIDE_MILLIS);
        }
        return sum;
    }

    private long results(int[][] lastSeconds, long windowEnd) {
        long sum = 0;
        for (int key = 0; key < readings.keys(); key++) {
            long count = 0;
            for (int[] counts : lastSeconds) {
                count += counts[key];
            }
            sum += count > 0 ? result(key, windowEnd, count) : 0;
        }
        return sum;
    }

    @Override
    public long eventsToFill() {
        return sizeMillis() * readings.perMillisecond();
    }

    @Override
    public long eventsBehind(long results, long greatestResult) {
        return readings.eventsBefore(greatestResult);
    }

    @Override
    public Workload miniature() {
        return new Windows(readings.miniature(), seconds);
    }
}
