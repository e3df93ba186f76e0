package dev.weir.benchmarks.workload;

import dev.weir.benchmarks.workload.Readings.Reading;
import java.util.Arrays;

/** An interval join. Readings are left and right in turn, and those of a key pair up if they are within reach. */
public record Pairs(Readings readings) implements Workload {
    public static final long REACH_MILLIS = 100;

    public static boolean isLeft(long amount) {
        return (amount & 1) == 0;
    }

    /** @param time that of the later reading */
    public static long result(long key, long time, long leftAmount, long rightAmount) {
        return Readings.result(time, key, leftAmount * 1_021 + rightAmount);
    }

    /** Left keys are always uniform. Were both sides skewed, each reading would have hundreds of partners. */
    public Reading at(long index) {
        return readings.at(index, isLeft(index) ? Spread.UNIFORM : readings.spread());
    }

    @Override
    public long checksum(long events) {
        // The indexes of each key and side are chained, from the latest back.
        long[] latest = new long[2 * readings.keys()];
        long[] earlier = new long[(int) eventsToFill()];
        Arrays.fill(latest, -1);
        long sum = 0;
        for (long index = 0; index < events; index++) {
            Reading reading = at(index);
            int chain = (int) (2 * reading.key() + (index & 1));
            long oldest = Math.max(0, reading.time() - REACH_MILLIS) * readings.perMillisecond();
            for (long other = latest[chain ^ 1]; other >= oldest; other = earlier[(int) (other % earlier.length)]) {
                Reading left = isLeft(index) ? reading : at(other);
                Reading right = isLeft(index) ? at(other) : reading;
                sum += result(reading.key(), reading.time(), left.amount(), right.amount());
            }
            earlier[(int) (index % earlier.length)] = latest[chain];
            latest[chain] = index;
        }
        return sum;
    }

    @Override
    public long eventsToFill() {
        return (REACH_MILLIS + 1) * readings.perMillisecond();
    }

    @Override
    public long eventsBehind(long results, long greatestResult) {
        return readings.eventsBefore(greatestResult);
    }

    @Override
    public Workload miniature() {
        return new Pairs(readings.miniature());
    }
}
