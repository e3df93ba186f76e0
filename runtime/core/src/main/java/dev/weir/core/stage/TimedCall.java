package dev.weir.core.stage;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.EventTime;

/** What the call in progress knows of time, on any runner. */
public abstract class TimedCall implements CurrentCall {
    /** Why a record that came too late cannot be retried. */
    protected static final String TOO_LATE = "it came too late, and event time does not go back";

    private final Moment frame;
    private final Alarms alarms;
    private final StageTime time;

    protected TimedCall(Moment frame, Alarms alarms, StageTime time) {
        this.frame = frame;
        this.alarms = alarms;
        this.time = time;
    }

    protected abstract boolean hasKey();

    /** The call's place, for when no record stands behind it. */
    public final String describe() {
        return alarms.describeCall() + (hasKey() ? " for key " + key() : "");
    }

    @Override
    public final long timestamp() {
        return frame.timestamp;
    }

    @Override
    public final void setTimestamp(long timestamp) {
        frame.timestamp = timestamp;
    }

    @Override
    public final long watermark() {
        return alarms.watermark();
    }

    @Override
    public final EventTime eventTime() {
        return frame.eventTime();
    }

    @Override
    public final void setEventTime(EventTime eventTime) {
        frame.setEventTime(eventTime);
    }

    @Override
    public final long nowMillis() {
        return time.nowMillis();
    }

    @Override
    public final boolean isPastLastEvent() {
        return alarms.isPastLastEvent();
    }
}
