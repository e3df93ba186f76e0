package dev.weir.core.join;

import static dev.weir.core.operator.Timeline.NONE;

import dev.weir.core.join.IntervalJoinStep.Side;
import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Timeline;
import dev.weir.core.steps.Attempt;
import dev.weir.spi.EventHandler;
import dev.weir.state.TimeDomain;
import java.lang.invoke.MethodHandles;

/**
 * An element meets the partners that came before it, and is kept for those that come after. A key has one timer, for
 * the first element to expire; its output time holds the watermark for the first that has no partner. Copied per step.
 */
final class IntervalJoin implements EventHandler, Runnable {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Side left;
    private final Side right;
    private final boolean outer;
    private final Alarm expiry;
    private final CurrentCall call;
    private final Attempt attempt;
    private final Pairs pairs;

    IntervalJoin(String name, Side left, Side right, Tables tables, CurrentCall call, Attempt attempt, Pairs pairs) {
        this.left = left;
        this.right = right;
        this.outer = left.unmatched() != null || right.unmatched() != null;
        this.expiry = tables.timer(name + "_expiry", TimeDomain.EVENT_TIME, this);
        this.call = call;
        this.attempt = attempt;
        this.pairs = pairs;
    }

    @Override
    public void onEvent(int input, Object key, Object element) throws Exception {
        long time = call.timestamp();
        if (time < call.watermark()) {
            Late.reject(call, element);
            return;
        }
        Side own = input == 0 ? left : right;
        Side other = input == 0 ? right : left;
        own.elements().add(time, element);
        boolean matched = meetPartners(own, other.elements(), time, element);
        if (outer) {
            noteOutcome(own, other, time, matched);
            rearm();
        } else if (own.expiryOf(time) < expiry.time()) {
            expiry.set(own.expiryOf(time));
        }
    }

    /** Emits the element's pairs, and returns whether it has any. */
    private boolean meetPartners(Side own, Timeline<Object> partners, long time, Object element) throws Exception {
        boolean matched = false;
        for (int entry = partners.ceiling(time + own.from(), 0);
                entry != NONE && partners.time(entry) <= time + own.to();
                entry = partners.next(entry)) {
            Object partner = partners.get(entry);
            call.setTimestamp(Math.max(time, partners.time(entry)));
            pairs.emit(own.isLeft() ? element : partner, own.isLeft() ? partner : element);
            matched = true;
        }
        return matched;
    }

    private static void noteOutcome(Side own, Side other, long time, boolean matched) {
        if (matched && other.unmatched() != null) {
            remove(other.unmatched(), time + own.from(), time + own.to());
        } else if (!matched && own.unmatched() != null) {
            own.unmatched().put(time, 0, true);
        }
    }

    /** Lets go of the elements that have expired. */
    @Override
    public void run() {
        long watermark = call.watermark();
        expire(left, watermark);
        expire(right, watermark);
        rearm();
        attempt.end();
    }

    private void expire(Side side, long watermark) {
        Timeline<Object> elements = side.elements();
        long lastExpired = watermark - side.expiryOf(0);
        Timeline<Boolean> unmatched = side.unmatched();
        if (unmatched != null) {
            for (int entry = elements.first();
                    entry != NONE && elements.time(entry) <= lastExpired;
                    entry = elements.next(entry)) {
                if (unmatched.find(elements.time(entry), 0) != NONE) {
                    Object element = elements.get(entry);
                    call.setTimestamp(elements.time(entry));
                    pairs.emitAlone(side.isLeft() ? element : null, side.isLeft() ? null : element);
                }
            }
            remove(unmatched, Time.NONE, lastExpired);
        }
        remove(elements, Time.NONE, lastExpired);
        // The removals stand, even if a result of the other side fails.
        attempt.end();
    }

    private void rearm() {
        long time = Math.min(firstExpiry(left), firstExpiry(right));
        long hold = Math.min(firstUnmatched(left), firstUnmatched(right));
        if (time != expiry.time() || hold != expiry.outputTime()) {
            expiry.set(time, hold);
        }
    }

    private static long firstExpiry(Side side) {
        int first = side.elements().first();
        return first == NONE ? Time.END : side.expiryOf(side.elements().time(first));
    }

    private static long firstUnmatched(Side side) {
        Timeline<Boolean> unmatched = side.unmatched();
        return unmatched == null || unmatched.isEmpty() ? Time.END : unmatched.time(unmatched.first());
    }

    private static void remove(Timeline<?> timeline, long from, long to) {
        for (int entry = timeline.ceiling(from, 0); entry != NONE && timeline.time(entry) <= to; ) {
            int next = timeline.next(entry);
            timeline.remove(entry);
            entry = next;
        }
    }
}
