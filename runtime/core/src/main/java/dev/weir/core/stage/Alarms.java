package dev.weir.core.stage;

import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Time;
import dev.weir.error.WeirException;
import dev.weir.state.TimeDomain;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Fires the timers of one worker's keys, on both clocks. */
public final class Alarms {
    /** So many firings of one key while its time stands still can only be a timer that sets itself for the past. */
    private static final int MAX_FIRINGS_AT_ONE_TIME = 10_000_000;

    /** A key that comes up with nothing due costs about this fraction of one that fires. */
    private static final int REQUEUES_PER_FIRING = 4;

    /** Spilled keys that return and leave again each leave such an entry. A sweep must outrun them on any budget. */
    private static final int MIN_REQUEUES = 4096;

    private final String step;
    private final Timetable eventTimers;
    private final Timetable processingTimers;
    private final Timetable holds;
    private final IntConsumer cursor;
    private final Moment frame;
    private final StageTime time;
    private Timetable.@Nullable Entry firing;
    private long firingWatermark;
    private boolean pastLastEvent;

    /** @param cursor selects the key in a slot */
    public Alarms(
            String step,
            Function<TimeDomain, Timetable> timers,
            Timetable holds,
            IntConsumer cursor,
            Moment frame,
            StageTime time) {
        this.step = step;
        this.eventTimers = timers.apply(TimeDomain.EVENT_TIME);
        this.processingTimers = timers.apply(TimeDomain.PROCESSING_TIME);
        this.holds = holds;
        this.cursor = cursor;
        this.frame = frame;
        this.time = time;
    }

    /** Names the call in progress, for when no record stands behind it. */
    public String describeCall() {
        return firing != null ? "timer '" + firing.name() + "'" : "a result of '" + step + "'";
    }

    /** The watermark as the current call sees it. */
    long watermark() {
        return firing == null ? frame.watermark : firingWatermark;
    }

    public boolean isPastLastEvent() {
        return pastLastEvent;
    }

    /**
     * Fires, in order, the event-time timers of the key at the cursor that are due by {@code limit}, and returns how
     * many. The results of a timer at T carry the watermark T - 1, the last at which it had not fired, so they are
     * never late.
     *
     * @param watermark the least that results carry: for timers set in the past, that of the event that set them
     */
    public int fireEventTimers(int slot, long limit, long watermark) {
        int fired = 0;
        int firedAtOneTime = 0;
        long reached = watermark;
        for (Timetable.Entry timer = eventTimers.due(slot, limit);
                timer != null;
                timer = eventTimers.due(slot, limit)) {
            long at = timer.time();
            firedAtOneTime = at > reached ? 0 : firedAtOneTime + 1;
            reached = Math.max(reached, at);
            frame.standAt(at, Math.max(watermark, reached - 1));
            fire(timer, slot, reached, firedAtOneTime);
            fired++;
        }
        return fired;
    }

    /**
     * Fires the processing-time timers of the key at the cursor that are due by {@code limit}, and returns how many
     * timers that took. Their calls see the step's watermark, so the key's event time is first brought up to that.
     *
     * @param watermark as for {@link #fireEventTimers}
     */
    public int fireProcessingTimers(int slot, long limit, long watermark) {
        int overdue = fireEventTimers(slot, Math.min(time.watermark(), time.greatestTimestamp()), watermark);
        int fired = 0;
        for (Timetable.Entry timer = processingTimers.due(slot, limit);
                timer != null;
                timer = processingTimers.due(slot, limit)) {
            time.standBetweenEvents(frame);
            // Event-time timers that are due may not have fired yet, and their results are on time.
            frame.promise = Math.min(frame.promise, eventTimers.timeOf(slot) - 1);
            fire(timer, slot, time.watermark(), fired++);
        }
        return overdue + fired;
    }

    private void fire(Timetable.Entry timer, int slot, long watermark, int firedAtOneTime) {
        if (firedAtOneTime > MAX_FIRINGS_AT_ONE_TIME) {
            throw new WeirException("The timer '" + timer.name() + "' of step '" + step
                    + "' keeps setting itself to a time that has come. Set it later than the time it fires at.");
        }
        if (timer.outputTime() != Time.END) {
            frame.standAt(timer.outputTime(), Math.min(frame.watermark, timer.outputTime()));
        }
        limitPromise(slot);
        firing = timer;
        firingWatermark = watermark;
        timer.fire();
        firing = null;
    }

    /** A key promises no more than its timers' output times allow. */
    public void limitPromise(int slot) {
        if (holds.isDue(slot, frame.promise)) {
            frame.promise = Math.min(frame.promise, holds.timeOf(slot));
        }
    }

    /** Fires all that the key at the cursor has left now that the input has ended, and returns how many. */
    public int fireLast(int slot) {
        pastLastEvent = true;
        int fired = 0;
        for (int before = -1; fired > before; ) {
            before = fired;
            fired += fireEventTimers(slot, Time.END, Time.NONE) + fireProcessingTimers(slot, Time.END, Time.NONE);
        }
        pastLastEvent = false;
        return fired;
    }

    /**
     * Fires about {@code budget} of the timers of all keys that are due, earliest first, and returns whether that was all.
     *
     * @param ending whether nothing but timers is left, so that those on the wall clock need not wait
     */
    public boolean sweep(int budget, boolean ending) {
        long now = time.nowMillis();
        long watermark = ending ? Time.END : Math.min(time.watermark(), time.greatestTimestamp());
        sweep(processingTimers, now, Time.END, budget);
        sweep(eventTimers, watermark, time.greatestTimestamp(), budget);
        if (ending && !hasDue(eventTimers, watermark)) {
            sweep(processingTimers, Time.END, Time.NONE, budget);
        }
        return !hasDue(eventTimers, watermark) && !hasDue(processingTimers, ending ? Time.END : now);
    }

    /** @param lastEvent once the input has ended, timers after this are the last ones */
    @SuppressWarnings("ReferenceEquality")
    private void sweep(Timetable schedule, long limit, long lastEvent, int budget) {
        long steps = Math.max(MIN_REQUEUES, (long) budget * REQUEUES_PER_FIRING);
        for (long firings = budget; firings > 0 && steps > 0 && hasDue(schedule, limit); steps--) {
            long at = schedule.earliest();
            int slot = schedule.take();
            if (slot != Timetable.NO_SLOT) {
                cursor.accept(slot);
                int fired = limit == Time.END && at > lastEvent
                        ? fireLast(slot)
                        : schedule == eventTimers
                                ? fireEventTimers(slot, at, Time.NONE)
                                : fireProcessingTimers(slot, at, Time.NONE);
                firings -= fired;
                schedule.requeue(slot);
            }
        }
    }

    /**
     * Fires due timers, then makes the calls at the end, and returns whether none are left.
     *
     * @param lastCalls makes some of those calls, and says whether all are made
     */
    public boolean catchUp(KeyedOperator operator, int budget, boolean ending, BooleanSupplier lastCalls) {
        boolean swept = sweep(budget, ending);
        if (operator.afterTimers()) {
            return swept && !ending && !hasDueEventTimers();
        }
        if (!swept || !ending) {
            return swept;
        }
        boolean done = lastCalls.getAsBoolean();
        return !operator.afterTimers() && done;
    }

    private boolean hasDueEventTimers() {
        return hasDue(eventTimers, Math.min(time.watermark(), time.greatestTimestamp()));
    }

    private static boolean hasDue(Timetable schedule, long limit) {
        return schedule.earliest() <= Math.min(limit, Time.END - 1);
    }

    /**
     * The greatest watermark that the step may pass on, given the timers that have yet to fire.
     *
     * @param over whether its input has ended, and it has made its last call
     * @param hold what its own work allows
     */
    public long watermarkToPassOn(boolean over, long hold) {
        // What the end of input brings about is stamped with the greatest timestamp, and must not be late.
        long limit = Math.min(hold, over ? Time.END : Math.min(time.watermark(), time.greatestTimestamp()));
        long earliest = eventTimers.earliest();
        long unfired = earliest == Time.END ? limit : Math.min(limit, earliest - 1);
        return Math.min(unfired, holds.least(unfired));
    }

    /** Whether a timer's output time holds the watermark, and one on the wall clock is pending that may be that timer. */
    public boolean mayHoldForClock() {
        return processingTimers.earliest() != Time.END && holds.least(Time.END) != Time.END;
    }

    /** Whether all that is due on the wall clock has fired, while the input goes on. */
    public boolean keptUpWithClock() {
        return time.watermark() != Time.END && processingTimers.earliest() > time.nowMillis();
    }

    public long nextEventTime() {
        return eventTimers.earliest();
    }

    public long nextProcessingTime() {
        return processingTimers.earliest();
    }
}
