package dev.weir.benchmarks.workload;

import dev.weir.benchmarks.workload.Readings.Reading;

/** Each reading updates its key's visit and moves a timer. When the timer fires, the visit is emitted and cleared. */
public record Timers(Readings readings) implements Workload {
    public static final long QUIET_MILLIS = 3_000;

    /** The state of one key. */
    public record Visit(long events, long total, long lastTime) {
        public static final Visit NONE = new Visit(0, 0, 0);

        public Visit with(Reading reading) {
            return new Visit(events + 1, total + reading.amount(), reading.time());
        }

        public long result(long key) {
            return Timers.result(key, events, total, lastTime);
        }
    }

    public static long result(long key, long events, long total, long lastTime) {
        return Readings.result(lastTime + QUIET_MILLIS, key, total * 1_021 + events);
    }

    @Override
    public long checksum(long events) {
        long[] counts = new long[readings.keys()];
        long[] totals = new long[readings.keys()];
        long[] lastTimes = new long[readings.keys()];
        long sum = 0;
        for (long index = 0; index < events; index++) {
            Reading reading = readings.at(index);
            int key = (int) reading.key();
            if (counts[key] > 0 && lastTimes[key] + QUIET_MILLIS <= reading.time()) {
                sum += result(key, counts[key], totals[key], lastTimes[key]);
                counts[key] = 0;
                totals[key] = 0;
            }
            counts[key]++;
            totals[key] += reading.amount();
            lastTimes[key] = reading.time();
        }
        for (int key = 0; key < counts.length; key++) {
            sum += counts[key] > 0 ? result(key, counts[key], totals[key], lastTimes[key]) : 0;
        }
        return sum;
    }

    @Override
    public long eventsToFill() {
        return QUIET_MILLIS * readings.perMillisecond();
    }

    @Override
    public long eventsBehind(long results, long greatestResult) {
        return readings.eventsBefore(greatestResult);
    }

    @Override
    public Workload miniature() {
        return new Timers(readings.miniature());
    }
}
