package dev.weir.core.source;

import dev.weir.core.operator.Time;

/**
 * Bounds the watermarks of a piece's events while it is still being parsed. Which timestamps are mistakes shows only
 * later, so it believes them all.
 */
public final class Forecast {
    private final long delay;
    private final long ceiling;
    private long greatestTimestamp = Time.NONE;
    private long bound;
    private int seen;

    /**
     * @param floor the source's watermark so far
     * @param ceiling the least watermark of its other splits
     */
    Forecast(Split split, long delay, long floor, long ceiling) {
        long own = Math.max(split.watermark(delay), Split.trail(split.greatestTimestamp(), delay));
        this.delay = delay;
        this.ceiling = ceiling;
        this.bound = Math.max(floor, Math.min(ceiling, own));
    }

    /** The greatest watermark that any event stamped so far can turn out to carry. */
    public long after(Stamps stamps) {
        for (; seen < stamps.size; seen++) {
            if (stamps.values[seen] > greatestTimestamp) {
                greatestTimestamp = stamps.values[seen];
                bound = Math.max(bound, Math.min(ceiling, greatestTimestamp - delay));
            }
        }
        return bound;
    }
}
