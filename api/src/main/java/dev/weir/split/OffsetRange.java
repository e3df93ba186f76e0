package dev.weir.split;

import dev.weir.error.WeirException;
import java.util.ArrayList;
import java.util.List;

/** The positions from {@code from} up to, but not including, {@code to}. */
public record OffsetRange(long from, long to) implements Restriction<OffsetRange> {
    public OffsetRange {
        if (from > to) {
            throw new WeirException("A range cannot run from " + from + " down to " + to + ". Pass its start first.");
        }
    }

    /** A range whose end is not known, and which is therefore never split. Claiming {@link Long#MAX_VALUE} ends it. */
    public static OffsetRange startingAt(long from) {
        return new OffsetRange(from, Long.MAX_VALUE);
    }

    @Override
    public boolean isEmpty() {
        return from == to;
    }

    @Override
    public boolean contains(long position) {
        return from <= position && position < to;
    }

    @Override
    public OffsetRange after(long position) {
        return new OffsetRange(position >= to ? to : Math.max(from, position + 1), to);
    }

    /** Splits into ranges whose sizes differ by one at most. */
    @Override
    public List<OffsetRange> split(int parts) {
        if (parts < 1) {
            throw new WeirException("A range cannot be split into " + parts + " parts. Ask for one or more.");
        }
        if (to == Long.MAX_VALUE || isEmpty()) {
            return List.of(this);
        }
        List<OffsetRange> ranges = new ArrayList<>();
        long start = from;
        for (int left = parts; left > 0; left--) {
            // Unsigned, since a range may hold more positions than a long can count.
            long end = start + Long.divideUnsigned(to - start, left);
            if (end != start) {
                ranges.add(new OffsetRange(start, end));
            }
            start = end;
        }
        return ranges;
    }
}
