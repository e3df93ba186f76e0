package dev.weir.core.window;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/**
 * Windows of days or months in a time zone, numbered from 1970. A time's number is guessed from the mean length and
 * corrected against the bounds nearby. Those are cached, so the zone's rules are read once per window.
 */
final class CalendarGrid implements Grid {
    private static final LocalDateTime FIRST_MONTH = LocalDateTime.of(1970, 1, 1, 0, 0);
    private static final LocalDateTime FIRST_MONDAY = LocalDateTime.of(1970, 1, 5, 0, 0);
    private static final int CACHED_BOUNDS = 64;

    private final ZoneId zone;
    private final Duration offset;
    private final ChronoUnit unit;
    private final long units;
    private final long meanLength;
    private final long[] cachedNumbers = new long[CACHED_BOUNDS];
    private final long[] cachedStarts = new long[CACHED_BOUNDS];
    private final long origin;

    /** @param unit days or months */
    CalendarGrid(long units, ChronoUnit unit, ZoneId zone, long offsetMillis) {
        this.zone = zone;
        this.offset = Duration.ofMillis(offsetMillis);
        this.unit = unit;
        this.units = units;
        this.meanLength = unit.getDuration().toMillis() * units;
        Arrays.fill(cachedNumbers, Long.MIN_VALUE);
        this.origin = start(0);
    }

    @Override
    public long firstEnd(long time) {
        return start(numberOf(time) + 1);
    }

    @Override
    public long lastEnd(long time) {
        return firstEnd(time);
    }

    @Override
    public long startOf(long end) {
        return paneStart(end - 1);
    }

    @Override
    public long paneStart(long time) {
        return start(numberOf(time));
    }

    @Override
    public long paneEnd(long time) {
        return firstEnd(time);
    }

    private long numberOf(long time) {
        long number = Math.floorDiv(time - origin, meanLength);
        while (start(number) > time) {
            number--;
        }
        while (start(number + 1) <= time) {
            number++;
        }
        return number;
    }

    private long start(long number) {
        int place = Math.floorMod(number, CACHED_BOUNDS);
        if (cachedNumbers[place] != number) {
            LocalDateTime midnight = (unit == ChronoUnit.DAYS ? FIRST_MONDAY : FIRST_MONTH).plus(number * units, unit);
            cachedStarts[place] = midnight.plus(offset).atZone(zone).toInstant().toEpochMilli();
            cachedNumbers[place] = number;
        }
        return cachedStarts[place];
    }
}
