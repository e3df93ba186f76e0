package dev.weir.engine.task;

import dev.weir.core.operator.Time;
import dev.weir.engine.state.Cursor;
import dev.weir.engine.state.Schedule;
import dev.weir.engine.state.Shard;
import dev.weir.engine.state.Timer;
import dev.weir.error.WeirException;
import org.jspecify.annotations.Nullable;

/** Fires a shard's event-time timers. */
final class Alarms {
    /** So many firings of one key while its time stands still can only be a timer that sets itself for the past. */
    private static final int MAX_FIRINGS_AT_ONE_TIME = 10_000_000;

    /** A key that comes up with nothing due costs about this fraction of one that fires. */
    private static final int REQUEUES_PER_FIRING = 4;

    private final String step;
    private final Schedule schedule;
    private final Cursor cursor;
    private final Frame frame;
    private @Nullable Timer firing;
    private boolean pastLastEvent;

    Alarms(String step, Shard shard, Frame frame) {
        this.step = step;
        this.schedule = shard.eventTimers();
        this.cursor = shard.cursor();
        this.frame = frame;
    }

    /** The timer whose call is in progress. */
    @Nullable
    Timer firing() {
        return firing;
    }

    boolean isPastLastEvent() {
        return pastLastEvent;
    }

    /**
     * Fires, in order, the timers of the key at the cursor that are due by {@code limit}, and returns how many. The
     * results of a timer at T carry the watermark T - 1, the last at which it had not fired, so they are never late.
     *
     * @param watermark the least that results carry: for timers set in the past, that of the event that set them
     */
    int fire(int slot, long limit, long watermark) {
        int fired = 0;
        int firedAtOneTime = 0;
        for (Timer timer = schedule.due(slot, limit); timer != null; timer = schedule.due(slot, limit)) {
            long time = timer.timeOf(slot);
            firedAtOneTime = time - 1 > watermark ? 0 : firedAtOneTime + 1;
            if (firedAtOneTime > MAX_FIRINGS_AT_ONE_TIME) {
                throw new WeirException("The timer '" + timer.name() + "' of step '" + step
                        + "' keeps setting itself to a time that has come. Set it later than the time it fires at.");
            }
            watermark = Math.max(watermark, time - 1);
            frame.origin = Frame.NO_ORIGIN;
            frame.timestamp = time;
            frame.watermark = watermark;
            firing = timer;
            timer.fire();
            fired++;
        }
        firing = null;
        return fired;
    }

    /** Fires about {@code budget} of the timers of all keys that are due, earliest first. */
    void sweep(long watermark, long greatestTimestamp, int budget) {
        for (long left = (long) budget * REQUEUES_PER_FIRING; left > 0 && hasDue(watermark); left--) {
            long time = schedule.earliest();
            int slot = schedule.take();
            if (slot != Schedule.NO_SLOT) {
                cursor.select(slot);
                pastLastEvent = watermark == Time.END && time > greatestTimestamp;
                left -= (long) REQUEUES_PER_FIRING * fire(slot, pastLastEvent ? Time.END : time, Time.NONE);
                schedule.requeue(slot);
            }
        }
        pastLastEvent = false;
    }

    boolean hasDue(long watermark) {
        return schedule.earliest() <= Math.min(watermark, Time.END - 1);
    }

    /** The greatest watermark that the step may pass on, given the timers that have yet to fire. */
    long hold() {
        long earliest = schedule.earliest();
        return earliest == Time.END ? Time.END : earliest - 1;
    }
}
