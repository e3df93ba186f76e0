package dev.weir.core.source;

import static dev.weir.core.operator.Time.END;
import static dev.weir.core.operator.Time.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.core.operator.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SplitTest {
    private static final long HOUR = Split.OUTLIER_MILLIS;
    private static final long NOW = 1_000 * HOUR;
    private static final long DELAY = 10;

    /** The watermark that each event carries, and the timestamps reported as outliers. */
    private record Outcome(List<Long> watermarks, List<Long> outliers) {}

    @Test
    void trailsTheGreatestEarlierTimestamp() {
        assertAtEveryCut(longs(100, 130, 120, 200, 0), longs(NONE, 90, 120, 120, 190), longs());
    }

    @Test
    void ignoresATimestampFarAheadOfBothNeighbours() {
        assertAtEveryCut(longs(100, 5 * HOUR, 110, 120), longs(NONE, 90, 90, 100), longs(5 * HOUR));
        assertAtEveryCut(longs(5 * HOUR, 110, 120), longs(NONE, NONE, 100), longs(5 * HOUR));
    }

    @Test
    void followsAJumpThatTheNextTimestampConfirms() {
        assertAtEveryCut(longs(100, 5 * HOUR, 4 * HOUR), longs(NONE, 90, 5 * HOUR - DELAY), longs());
    }

    @Test
    void allowsExactlyAnHour() {
        assertAtEveryCut(longs(0, HOUR, 0), longs(NONE, -DELAY, HOUR - DELAY), longs());
        assertAtEveryCut(longs(0, HOUR + 1, 0), longs(NONE, -DELAY, -DELAY), longs(HOUR + 1));
        assertAtEveryCut(longs(NOW, NOW + HOUR, NOW), longs(NONE, NOW - DELAY, NOW + HOUR - DELAY), longs());
    }

    @Test
    void ignoresEvenARunOfTimestampsFarAheadOfTheClock() {
        long future = NOW + HOUR + 1;
        assertAtEveryCut(longs(100, future, future, 110), longs(NONE, NONE, NONE, 90), longs(future, future));
    }

    @Test
    void takesTheExtremesWithoutOverflow() {
        long low = -Time.LIMIT;
        assertAtEveryCut(longs(low, low, Time.LIMIT), longs(NONE, low - DELAY, low - DELAY), longs(Time.LIMIT));
    }

    @Test
    void agreesWithTheRuleOnRandomTimestamps() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<Long> times = random.longs(12, -6, 12)
                    .map(half -> half * HOUR / 2 + random.nextInt(2))
                    .boxed()
                    .toList();
            Outcome expected = byTheRule(times);
            assertAtEveryCut(times, expected.watermarks(), expected.outliers());
        }
    }

    @Test
    void staysBetweenTheSourcesWatermarkAndTheOtherSplits() {
        Stamps stamps = stampsOf(longs(100, 200, 300, 400));

        new Split("a", null).advance(stamps, DELAY, 150, 250, NOW, (outlier, stamp) -> {});

        assertThat(watermarksOf(stamps)).isEqualTo(longs(150, 150, 190, 250));
    }

    @Test
    void neverGoesBeyondItsForecast() {
        Random random = new Random(2);
        for (int round = 0; round < 500; round++) {
            Split split = new Split("a", null);
            long floor = random.nextBoolean() ? NONE : random.nextLong(3 * HOUR);
            long ceiling = random.nextBoolean() ? END : random.nextLong(6 * HOUR);
            for (int chunk = 0; chunk < 4; chunk++) {
                Forecast forecast = new Forecast(split, DELAY, floor, ceiling);
                Stamps stamps = new Stamps();
                long[] bounds = random.longs(3, 0, 6 * HOUR)
                        .peek(stamps::add)
                        .map(time -> forecast.after(stamps))
                        .toArray();

                split.advance(stamps, DELAY, floor, ceiling, NOW, (outlier, stamp) -> {});

                for (int stamp = 0; stamp < bounds.length; stamp++) {
                    assertThat(bounds[stamp]).isBetween(stamps.watermark(stamp), Math.max(floor, ceiling));
                }
            }
        }
    }

    @Test
    void holdsTheWatermarkAtItsFirstRecordUntilReadAndNotAtAllOnceEnded() {
        Split split = new Split("a", null);
        assertThat(split.watermark(DELAY)).isEqualTo(NONE);
        split.firstTimestamp = 100;
        assertThat(split.watermark(DELAY)).isEqualTo(90);
        split.ended = true;
        assertThat(split.watermark(DELAY)).isEqualTo(END);
    }

    private static Outcome byTheRule(List<Long> times) {
        Outcome outcome = new Outcome(new ArrayList<>(List.of(NONE)), new ArrayList<>());
        long watermark = NONE;
        for (int index = 0; index < times.size() - 1; index++) {
            long time = times.get(index);
            boolean spike = (index == 0 || time > times.get(index - 1) + HOUR) && time > times.get(index + 1) + HOUR;
            if (!spike) {
                watermark = Math.max(watermark, time - DELAY);
            } else if (time - DELAY > watermark) {
                outcome.outliers().add(time);
            }
            outcome.watermarks().add(watermark);
        }
        return outcome;
    }

    private static void assertAtEveryCut(List<Long> times, List<Long> watermarks, List<Long> outliers) {
        Outcome expected = new Outcome(watermarks, outliers);
        for (int cut = 0; cut <= times.size(); cut++) {
            assertThat(read(List.of(times.subList(0, cut), times.subList(cut, times.size()))))
                    .as("%s cut at %d", times, cut)
                    .isEqualTo(expected);
        }
        assertThat(read(times.stream().map(List::of).toList()))
                .as("%s one by one", times)
                .isEqualTo(expected);
    }

    /** Restores the split from its saved progress after each chunk, as a crash there would. */
    private static Outcome read(List<List<Long>> chunks) {
        Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
        Split split = new Split("a", null);
        for (List<Long> chunk : chunks) {
            Stamps stamps = stampsOf(chunk);
            split.advance(
                    stamps,
                    DELAY,
                    NONE,
                    END,
                    NOW,
                    (outlier, stamp) -> outcome.outliers().add(outlier));
            outcome.watermarks().addAll(watermarksOf(stamps));
            split.position = outcome.watermarks().size();
            split = new Split("a", split.progress());
        }
        return outcome;
    }

    private static Stamps stampsOf(List<Long> times) {
        Stamps stamps = new Stamps();
        times.forEach(stamps::add);
        return stamps;
    }

    private static List<Long> watermarksOf(Stamps stamps) {
        return LongStream.of(stamps.values).limit(stamps.size).boxed().toList();
    }

    private static List<Long> longs(long... values) {
        return LongStream.of(values).boxed().toList();
    }
}
