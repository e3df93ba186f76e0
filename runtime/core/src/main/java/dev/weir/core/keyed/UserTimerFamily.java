package dev.weir.core.keyed;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Timeline.Moment;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.state.TagQueue;
import dev.weir.spi.TagCall;
import dev.weir.state.TimeDomain;
import dev.weir.state.TimerFamily;
import dev.weir.type.DataType;
import java.time.Instant;
import java.util.Optional;

/**
 * Many timers on two of the runner's. One is set for the first tag, and fires one tag at a time, so that the key's
 * other timers take their turns in between. The other stands at the end of time and holds the watermark at the least
 * output time.
 */
final class UserTimerFamily<T> implements TimerFamily<T> {
    /** Names one of the timers to {@link Encores}. A tag would not do, since it need not have a useful equals. */
    private record Member(String family, Moment place) {}

    private final String table;
    private final TagCall<T> callback;
    private final UserCalls calls;
    private final OutputTimes outputTimes;
    private final TagQueue<T> timers;
    private final TagQueue<T> holds;
    private final Alarm next;
    private final Alarm hold;

    UserTimerFamily(String table, TimeDomain clock, DataType<T> tagType, TagCall<T> callback, UserCalls calls) {
        this.table = table;
        this.callback = callback;
        this.calls = calls;
        this.outputTimes = new OutputTimes(table, clock, calls.current);
        this.timers = new TagQueue<>(calls.tables, table, tagType);
        this.holds = new TagQueue<>(calls.tables, StateSpec.upkeep("output_times", table), tagType);
        this.next = calls.tables.timer(StateSpec.upkeep("next", table), clock, this::fireFirst);
        this.hold = calls.tables.timer(StateSpec.upkeep("hold", table), clock, () -> {});
    }

    @Override
    public void set(T tag, long epochMillis) {
        set(tag, Time.checked(epochMillis), Time.END);
    }

    @Override
    public void set(T tag, Instant time, Instant outputTime) {
        long millis = Time.checked(time.toEpochMilli());
        set(tag, millis, outputTimes.checked(outputTime, millis, holds.firstTime()));
    }

    private void set(T tag, long time, long outputTime) {
        if (calls.encores.allowSetting()) {
            remove(tag);
            Moment place = timers.put(tag, time);
            if (outputTime != Time.END) {
                holds.put(tag, outputTime);
            }
            if (calls.encores.apply()) {
                calls.encores.set(new Member(table, place));
            }
            rearm();
        }
    }

    @Override
    public Optional<Instant> time(T tag) {
        return Optional.ofNullable(timers.placeOf(tag)).map(place -> Instant.ofEpochMilli(place.time()));
    }

    @Override
    public void cancel(T tag) {
        remove(tag);
        rearm();
    }

    @Override
    public void cancelAll() {
        while (timers.size() > 0) {
            remove(timers.first());
        }
        rearm();
    }

    private void remove(T tag) {
        Moment place = timers.placeOf(tag);
        if (place != null) {
            timers.remove(tag);
            if (holds.size() > 0) {
                holds.remove(tag);
            }
            if (calls.encores.apply()) {
                calls.encores.cancelled(new Member(table, place));
            }
        }
    }

    private void rearm() {
        long first = timers.firstTime();
        if (first == Time.END) {
            next.cancel();
        } else if (first != next.time()) {
            next.set(first);
        }
        long leastOutputTime = holds.firstTime();
        if (leastOutputTime == Time.END) {
            hold.cancel();
        } else if (leastOutputTime != hold.outputTime()) {
            hold.set(Time.LIMIT, leastOutputTime);
        }
    }

    private void fireFirst() {
        T tag = timers.first();
        calls.encores.firing(new Member(table, requireNonNull(timers.placeOf(tag))));
        Moment held = holds.size() == 0 ? null : holds.placeOf(tag);
        if (held != null) {
            standAt(held.time());
        }
        // The timer has fired even if its call fails, so this must not be undone with that call.
        calls.attempt.run(() -> cancel(tag));
        calls.run(() -> callback.run(tag));
    }

    private void standAt(long outputTime) {
        EventTime now = calls.current.eventTime();
        calls.current.setEventTime(new EventTime(outputTime, Math.min(now.watermark(), outputTime), now.promise()));
    }
}
