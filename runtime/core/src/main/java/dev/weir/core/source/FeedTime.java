package dev.weir.core.source;

import dev.weir.connector.Chunk;
import dev.weir.core.operator.Time;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A source's event time, as of the pieces that have been accounted for. */
public final class FeedTime {
    private final long delay;

    /** The splits that hold the watermark, being neither ended nor idle. The one furthest behind is first. */
    private final TreeSet<Split> holding =
            new TreeSet<>((a, b) -> a.mark != b.mark ? Long.compare(a.mark, b.mark) : a.name.compareTo(b.name));

    private long watermark = Time.NONE;
    private long greatestTimestamp = Time.NONE;

    /** The greatest watermark that any split has reached. */
    private long furthest = Time.NONE;

    /** Where the watermark goes on from when the wall clock moves it. */
    private long clockBase = Time.NONE;

    private boolean idle;

    FeedTime(long delay) {
        this.delay = delay;
    }

    /** It never goes back. */
    public long watermark() {
        return watermark;
    }

    /** The watermark, or for a source that has ended, where it would stand had the source only fallen quiet. */
    public long reach() {
        return watermark == Time.END ? furthest : watermark;
    }

    /** How far time has come here: the greatest timestamp read, or the watermark if that has been further. */
    public long greatestTimestamp() {
        return greatestTimestamp;
    }

    public boolean isIdle() {
        return idle && watermark != Time.END;
    }

    /** Whether it goes on, but has no split that holds the watermark. */
    public boolean isUnheld() {
        return holding.isEmpty() && watermark != Time.END;
    }

    /** The time by which sources are aligned. The split that is furthest behind is never beyond it. */
    public long frontier() {
        return holding.isEmpty() ? watermark : Math.max(watermark, holding.first().mark);
    }

    /** The split that is furthest behind, of those that hold the watermark. */
    public @Nullable String slowestSplit() {
        return holding.isEmpty() ? null : holding.first().name;
    }

    /** Notes that every piece has been accounted for, and that no more will come. */
    public void end() {
        watermark = Time.END;
    }

    void resume(long savedWatermark) {
        raise(savedWatermark);
    }

    /** Lets a split count, as it now stands. */
    void include(Split split) {
        split.mark = split.watermark(delay);
        if (!split.ended) {
            holding.add(split);
        }
        furthest = Math.max(furthest, split.reached(delay));
        greatestTimestamp = Math.max(greatestTimestamp, split.greatestTimestamp());
        // A last timestamp that no neighbour has confirmed counts here, or its window would never close.
        clockBase = Math.max(Math.max(watermark, furthest), Split.trail(greatestTimestamp, delay));
    }

    /** Looks ahead to what {@link #advance} will make of the next piece's timestamps. */
    public Forecast forecast(Piece piece) {
        Split split = piece.split();
        Split other =
                holding.stream().filter(each -> !each.equals(split)).findFirst().orElse(null);
        return new Forecast(split, delay, watermark, other == null ? Time.END : other.mark);
    }

    /** Takes in a piece's timestamps, and turns them into the watermarks that its events carry. */
    void advance(Piece piece, Stamps stamps, long nowMillis, Split.OutlierListener outliers) {
        Split split = piece.split();
        Chunk<?, ?> chunk = piece.chunk();
        holding.remove(split);
        if (chunk != null) {
            split.advance(stamps, delay, watermark, least(), nowMillis, outliers);
            split.promise(chunk.watermark());
        }
        include(split);
        followSplits();
    }

    void setIdle(Split split, boolean splitIsIdle) {
        if (splitIsIdle) {
            holding.remove(split);
            followSplits();
        } else {
            holding.add(split);
        }
    }

    void setIdle(boolean sourceIsIdle) {
        idle = sourceIsIdle;
    }

    /** Where the wall clock would have moved the watermark after so long a quiet. With no time yet, it moves nothing. */
    long byClock(long quietMillis, long nowMillis) {
        return clockBase == Time.NONE || watermark == Time.END
                ? Time.NONE
                : Math.min(clockBase + quietMillis, nowMillis - delay);
    }

    void raise(long newWatermark) {
        watermark = Math.max(watermark, newWatermark);
        if (watermark != Time.END) {
            greatestTimestamp = Math.max(greatestTimestamp, watermark);
        }
    }

    /**
     * Once no split with records holds the watermark, it goes to the furthest split's, so that it does not matter in
     * which order they fell idle. Only {@link #end} ends time.
     */
    private void followSplits() {
        long least = least();
        raise(least < Time.LIMIT - delay ? least : furthest);
    }

    private long least() {
        return holding.isEmpty() ? Time.END : holding.first().mark;
    }
}
