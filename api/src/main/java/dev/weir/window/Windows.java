package dev.weir.window;

import dev.weir.error.PipelineException;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * How event time is cut into windows, and when they give results. A window includes its start but not its end, and
 * closes when the watermark reaches its end. Lengths of time are whole milliseconds, and are checked by the step that
 * uses them.
 *
 * @param earlyPeriod empty for no early results, and zero for one after each event
 */
public record Windows(Shape shape, Duration offset, Duration lateness, Optional<Duration> earlyPeriod) {
    /** Where windows begin and end. */
    public sealed interface Shape {}

    /** Windows of one size, which tumble if the slide equals it. */
    public record Sliding(Duration size, Duration slide) implements Shape {}

    public record Sessions(Duration gap) implements Shape {}

    public record Calendar(Period period, ZoneId zone) implements Shape {}

    /** Windows that follow one another, counted from the start of 1970 in UTC. */
    public static Windows tumbling(Duration size) {
        return sliding(size, size);
    }

    /** Windows that overlap: one starts at each multiple of {@code slide}, which is at most {@code size}. */
    public static Windows sliding(Duration size, Duration slide) {
        return of(new Sliding(size, slide));
    }

    /** A key's events that are less than {@code gap} apart share a window, which ends {@code gap} after the last. */
    public static Windows sessions(Duration gap) {
        return of(new Sessions(gap));
    }

    /** Days, weeks from Monday, months or years, as the clocks of a time zone show them. */
    public static Windows calendar(ChronoUnit unit, ZoneId zone) {
        Period period = switch (unit) {
            case DAYS -> Period.ofDays(1);
            case WEEKS -> Period.ofWeeks(1);
            case MONTHS -> Period.ofMonths(1);
            case YEARS -> Period.ofYears(1);
            default ->
                throw new PipelineException("Calendar windows are DAYS, WEEKS, MONTHS or YEARS, not " + unit.name()
                        + ". Pass a Period for longer ones, or use Windows.tumbling.");
        };
        return calendar(period, zone);
    }

    /** A number of days, counted from Monday 5 January 1970, or of months, counted from January 1970. */
    public static Windows calendar(Period period, ZoneId zone) {
        return of(new Calendar(period, zone));
    }

    /** Moves all boundaries later, or earlier if it is negative. Those of calendar windows move on the local clock. */
    public Windows withOffset(Duration newOffset) {
        return new Windows(shape, newOffset, lateness, earlyPeriod);
    }

    /** Keeps each window until the watermark is this far past its end. Each event in that time gives a late result. */
    public Windows withAllowedLateness(Duration newLateness) {
        return new Windows(shape, offset, newLateness, earlyPeriod);
    }

    /** Also reports a key's open windows once per {@code period} on the wall clock, as long as it gets events. */
    public Windows withEarlyResults(Duration period) {
        return new Windows(shape, offset, lateness, Optional.of(period));
    }

    /** Also reports an open window after each of its events. */
    public Windows withEarlyResultsPerEvent() {
        return withEarlyResults(Duration.ZERO);
    }

    private static Windows of(Shape shape) {
        return new Windows(shape, Duration.ZERO, Duration.ZERO, Optional.empty());
    }
}
