package dev.weir.engine.task;

import dev.weir.core.run.OutOfLine;
import dev.weir.core.stage.Alarms;
import dev.weir.engine.state.Cursor;
import dev.weir.engine.state.Schedule;
import dev.weir.engine.state.Shard;
import dev.weir.state.TimeDomain;

/** Fires the timers of the selected key that come before or after one of its events. */
final class DueTimers {
    private final Cursor cursor;
    private final Schedule eventTimers;
    private final Schedule processingTimers;
    private final Alarms alarms;
    private final OutOfLine firing = new OutOfLine(this::fireNow);

    private long eventTime;
    private long nowMillis;
    private long leastWatermark;

    DueTimers(Shard shard, Alarms alarms) {
        this.cursor = shard.cursor();
        this.eventTimers = shard.timers(TimeDomain.EVENT_TIME);
        this.processingTimers = shard.timers(TimeDomain.PROCESSING_TIME);
        this.alarms = alarms;
    }

    /** @param watermark see {@link Alarms#fireEventTimers} */
    void fire(long byEventTime, long byMillis, long watermark) {
        eventTime = byEventTime;
        nowMillis = byMillis;
        leastWatermark = watermark;
        firing.run();
    }

    private void fireNow() {
        int slot = cursor.slot();
        if (processingTimers.isDue(slot, nowMillis)) {
            alarms.fireProcessingTimers(slot, nowMillis, leastWatermark);
        }
        if (eventTimers.isDue(slot, eventTime)) {
            alarms.fireEventTimers(slot, eventTime, leastWatermark);
        }
    }
}
