package dev.weir.core.window;

import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Time;
import dev.weir.error.PipelineException;
import dev.weir.type.CustomCodec;
import dev.weir.type.DataType;
import dev.weir.window.Windows;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/**
 * A user's {@link Windows}, checked and in milliseconds.
 *
 * @param earlyPeriod {@link #NEVER}, {@link #PER_EVENT} or a period on the wall clock
 */
public record WindowRules(Cut cut, long lateness, long earlyPeriod) implements Serializable {
    static final long NEVER = -1;
    static final long PER_EVENT = 0;

    /** The most windows that an event may be added to one by one. */
    private static final long MAX_UNSHARED_OVERLAP = 100_000;

    private static final int MAX_CALENDAR_UNITS = 100_000;

    /** Where windows begin and end. Its text is stored, so it must stay as it is. */
    public sealed interface Cut extends Serializable {
        String text();
    }

    /** A cut that does not depend on the events. */
    sealed interface Fixed extends Cut {
        Grid newGrid();
    }

    record Even(long size, long slide, long offset) implements Fixed {
        @Override
        public EvenGrid newGrid() {
            return new EvenGrid(size, slide, offset);
        }

        @Override
        public String text() {
            return "windows of " + size + " ms every " + slide + " ms, offset " + offset + " ms";
        }
    }

    record Calendar(long units, ChronoUnit unit, ZoneId zone, long offset) implements Fixed {
        @Override
        public Grid newGrid() {
            return new CalendarGrid(units, unit, zone, offset);
        }

        @Override
        public String text() {
            return "windows of " + units + " " + unit.name() + " in " + zone + ", offset " + offset + " ms";
        }
    }

    public record Gaps(long gap) implements Cut {
        @Override
        public String text() {
            return "sessions with a gap of " + gap + " ms";
        }
    }

    public static WindowRules of(Windows windows) {
        return new WindowRules(
                cutOf(windows.shape(), windows.offset()),
                Time.millisOf(windows.lateness(), "The allowed lateness"),
                windows.earlyPeriod()
                        .map(period -> Time.millisOf(period, "The period of early results"))
                        .orElse(NEVER));
    }

    boolean hasSessions() {
        return cut instanceof Gaps;
    }

    /** For any windows but sessions. */
    public Grid newGrid() {
        return ((Fixed) cut).newGrid();
    }

    public boolean overlaps() {
        return cut instanceof Even even && even.slide < even.size;
    }

    /** @param remedy what else the user could do */
    public void checkUnsharedOverlap(String remedy) {
        if (cut instanceof Even even && even.size / even.slide > MAX_UNSHARED_OVERLAP) {
            throw new PipelineException("Each event would be added to " + even.size / even.slide
                    + " windows, and the limit is " + MAX_UNSHARED_OVERLAP + ". Lengthen the slide, or " + remedy
                    + ".");
        }
    }

    /** Why an event is rejected whose last window ends at {@code end}. */
    String tooLate(long time, long end, long watermark) {
        return "Its time is " + Instant.ofEpochMilli(time) + ", and its window ended at " + Instant.ofEpochMilli(end)
                + advice(watermark);
    }

    /** The end of each reason for a rejection. */
    String advice(long watermark) {
        return (lateness == 0 ? "" : ", with " + lateness + " ms of lateness allowed")
                + ". The watermark had reached " + Instant.ofEpochMilli(watermark)
                + ". To count such events, raise the delay of withTimestamps or the windows' allowed lateness.";
    }

    /**
     * Declares a table without rows whose type is named after these rules. Stored windows would be misread under other
     * rules, and this way the check of schemas refuses those before any input is read.
     */
    public void pin(String step, Tables tables, boolean inPanes) {
        String text = cut.text() + ", lateness " + lateness + " ms" + (inPanes ? ", in panes" : "");
        tables.broadcast(step + "_definition", DataType.INT, DataType.custom(text, byte[].class, Verbatim.INSTANCE));
    }

    private static Cut cutOf(Windows.Shape shape, Duration offset) {
        long shift = Time.signedMillisOf(offset, "the offset");
        if (shape instanceof Windows.Sliding sliding) {
            long size = Time.positiveMillisOf(sliding.size(), "The size of a window");
            long slide = Time.positiveMillisOf(sliding.slide(), "The slide of a window");
            if (slide > size) {
                throw new PipelineException("The slide " + sliding.slide() + " is above the size " + sliding.size()
                        + ", so some events would be in no window. Windows.sliding takes the size first.");
            }
            return new Even(size, slide, Math.floorMod(shift, slide));
        }
        if (shape instanceof Windows.Calendar calendar) {
            return calendarOf(calendar.period(), calendar.zone(), shift);
        }
        if (shift != 0) {
            throw new PipelineException("A session starts with its first event, so it takes no offset. Remove it.");
        }
        return new Gaps(Time.positiveMillisOf(((Windows.Sessions) shape).gap(), "The gap between sessions"));
    }

    @SuppressWarnings("JavaPeriodGetDays") // the days beside the months are what is meant
    private static Calendar calendarOf(Period period, ZoneId zone, long offset) {
        long months = period.toTotalMonths();
        long units = months + period.getDays();
        if ((months != 0 && period.getDays() != 0) || units < 1 || units > MAX_CALENDAR_UNITS) {
            throw new PipelineException("A calendar window is from 1 to " + MAX_CALENDAR_UNITS
                    + " days, or as many months, but not a mix of both. This one is " + period + ".");
        }
        return new Calendar(units, months == 0 ? ChronoUnit.DAYS : ChronoUnit.MONTHS, zone, offset);
    }

    private enum Verbatim implements CustomCodec<byte[]> {
        INSTANCE;

        @Override
        public byte[] toBytes(byte[] value) {
            return value;
        }

        @Override
        public byte[] fromBytes(byte[] bytes) {
            return bytes;
        }
    }
}
