package dev.weir.core.stage;

import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.Time;
import dev.weir.core.run.Padded;
import dev.weir.core.source.Stamps;

/** Where the call in progress in a stage stands. Elements pass down a chain with only a key; the rest is here. */
public class Moment extends Padded {
    /** The origin of what a timer, or the end of input, brought about. */
    public static final long NO_ORIGIN = -1;

    /** The source record behind the current element, in a code of the runner's own. */
    public long origin = NO_ORIGIN;

    public long timestamp = Time.NONE;

    /** The watermark that the current element carries; in a source's stage, the index of its stamp. */
    public long watermark = Time.NONE;

    /** See {@link EventTime#promise}. */
    public long promise = Time.NONE;

    public Stamps stamps = new Stamps();

    /** Begins a call that no record stands behind. */
    public final void standAt(long newTimestamp, long newWatermark) {
        origin = NO_ORIGIN;
        timestamp = newTimestamp;
        watermark = newWatermark;
        promise = newWatermark;
    }

    public final EventTime eventTime() {
        return new EventTime(timestamp, watermark, promise);
    }

    public final void setEventTime(EventTime time) {
        timestamp = time.timestamp();
        watermark = time.watermark();
        promise = time.promise();
    }
}
