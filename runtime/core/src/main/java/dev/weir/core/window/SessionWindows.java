package dev.weir.core.window;

import static dev.weir.core.operator.Timeline.NONE;
import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.StepContext;
import dev.weir.core.operator.Timeline;
import dev.weir.core.window.Session.Phase;
import dev.weir.function.Merger;
import dev.weir.spi.EventHandler;
import dev.weir.type.DataType;
import dev.weir.window.Timing;
import java.time.Instant;

/**
 * Sessions, which never overlap.
 *
 * <p>An event within a session's span counts unless that session has expired. Any other event counts unless a session
 * of it alone would have expired, even if it leads up to an open one: it might as well belong to a session that has been
 * reported. So an expired session can be forgotten one gap later, when the second rule rejects all of its span. Neither
 * rule depends on the order of events that carry the same watermark.
 */
final class SessionWindows extends OpenWindows {
    private final long gap;
    private final Merger<Object> merger;
    private final Timeline<Session<Object>> sessions;

    SessionWindows(String name, WindowRules rules, WindowAggregate aggregate, KeyedContext context) {
        super(name, rules, aggregate, context);
        this.gap = ((WindowRules.Gaps) rules.cut()).gap();
        this.merger = requireNonNull(aggregate.merger());
        DataType<Session<Object>> type =
                DataType.generic(Session.class, aggregate.zero().type());
        this.sessions = tables.timeline(name, Timeline.Layout.TIMES, type);
    }

    @Override
    boolean dependsOnClosing(long time, long watermark) {
        return time < watermark;
    }

    @Override
    void add(long time, long watermark, Object event) throws Exception {
        int before = sessions.floor(time);
        Session<Object> around = before == NONE ? null : sessions.get(before);
        boolean within = around != null && time < around.end();
        if (around != null && within && around.phase() != Phase.EXPIRED) {
            join(sessions.time(before), around, time, watermark, event);
        } else if (within || time + gap + rules.lateness() <= watermark) {
            String why = "Its time is " + Instant.ofEpochMilli(time) + ", and its session has closed";
            call.rejectLate(event, why + rules.advice(watermark));
        } else {
            join(time, new Session<>(time, zero, Phase.OPEN), time, watermark, event);
        }
    }

    /** Adds an event to a session, and with it the next session if it bridges the two. */
    private void join(long start, Session<Object> session, long time, long watermark, Object event) throws Exception {
        long end = Math.max(session.end(), time + gap);
        Object value = step.apply(session.value(), event);
        boolean reported = session.phase() != Phase.OPEN;
        int after = sessions.ceiling(start + 1, 0);
        if (after != NONE && sessions.time(after) < end) {
            Session<Object> next = sessions.get(after);
            end = next.end();
            value = merger.apply(value, next.value());
            reported |= next.phase() != Phase.OPEN;
            sessions.remove(after);
        }
        boolean closed = end <= watermark;
        sessions.put(
                start, 0, new Session<>(end, value, closed ? Phase.CLOSED : reported ? Phase.REOPENED : Phase.OPEN));
        wakeBy(closed ? end + rules.lateness() : end);
        if (closed || reportsEachEvent()) {
            emit(start, end, value, closed ? Timing.LATE : Timing.EARLY);
        }
    }

    @Override
    void advanceTo(long now) {
        int open = close(now);
        int oldest = expire(now);
        if (oldest != NONE) {
            long expiry = sessions.get(oldest).end() + rules.lateness();
            alarm.set(
                    open == NONE ? expiry : Math.min(expiry, sessions.get(open).end()));
        } else if (!sessions.isEmpty()) {
            alarm.set(sessions.get(sessions.last()).end() + rules.lateness() + gap);
        }
    }

    /** Reports the session that ends now, if any, and returns the first that is still open. */
    private int close(long now) {
        int entry = sessions.floor(now - 1);
        if (entry == NONE) {
            return sessions.first();
        }
        Session<Object> session = sessions.get(entry);
        if (session.end() > now) {
            return entry;
        }
        if (session.isOpen()) {
            sessions.set(entry, session.in(Phase.CLOSED));
            Timing timing = session.phase() == Phase.OPEN ? Timing.ON_TIME : Timing.LATE;
            emit(sessions.time(entry), session.end(), session.value(), timing);
        }
        return sessions.next(entry);
    }

    /** Marks or forgets the sessions that have expired, and returns the first that has not. */
    private int expire(long now) {
        int entry = sessions.first();
        while (entry != NONE) {
            Session<Object> session = sessions.get(entry);
            long expiry = session.end() + rules.lateness();
            if (expiry > now) {
                break;
            }
            int next = sessions.next(entry);
            if (expiry + gap <= now) {
                sessions.remove(entry);
            } else if (session.phase() != Phase.EXPIRED) {
                sessions.set(entry, session.in(Phase.EXPIRED));
            }
            entry = next;
        }
        return entry;
    }

    @Override
    void reportEarly(long time) {
        int from = sessions.floor(time);
        for (int entry = from == NONE ? sessions.first() : from; entry != NONE; entry = sessions.next(entry)) {
            Session<Object> session = sessions.get(entry);
            if (session.end() > time) {
                emit(sessions.time(entry), session.end(), session.value(), Timing.EARLY);
            }
        }
    }

    @Override
    EventHandler shortCut(StepContext context, EventHandler rest) {
        return context.copyOf(EventHandler.class, LatestSession.TEMPLATE, sessions, step, gap, call, rest);
    }
}
