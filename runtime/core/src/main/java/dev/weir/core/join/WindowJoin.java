package dev.weir.core.join;

import static dev.weir.core.operator.Timeline.NONE;

import dev.weir.core.join.WindowJoinStep.Side;
import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Timeline;
import dev.weir.spi.EventHandler;
import dev.weir.state.TimeDomain;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects a key's elements by time, with one timer for the next window that has results or is an element's last. The
 * element leaves then, so a closing window holds all that are kept from before its end. Copied per step.
 */
final class WindowJoin implements EventHandler, Runnable {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final JoinSpec spec;
    private final Side left;
    private final Side right;
    private final JoinWindows windows;
    private final CurrentCall call;
    private final Alarm closing;
    private final Pairs pairs;

    WindowJoin(JoinSpec spec, Side left, Side right, JoinWindows windows, KeyedContext context, Pairs pairs) {
        this.spec = spec;
        this.left = left;
        this.right = right;
        this.windows = windows;
        this.call = context.call();
        this.closing = context.tables().timer(spec.name() + "_closing", TimeDomain.EVENT_TIME, this);
        this.pairs = pairs;
    }

    @Override
    public void onEvent(int input, Object key, Object element) {
        long time = call.timestamp();
        long watermark = call.watermark();
        if (windows.isTooLate(time, watermark)) {
            Late.reject(call, element);
            return;
        }
        Side side = input == 0 ? left : right;
        int entry = side.elements().add(time, element);
        long end = windows.firstEnd(time);
        if (end <= watermark && side.missed() != null) {
            // After a keyed step, the timers of the windows that it missed may have yet to fire.
            side.missed().put(time, side.elements().sequence(entry), watermark);
            end = windows.firstEnd(watermark);
        }
        if (end < closing.time()) {
            closing.set(end);
        }
    }

    /** Closes the window that ends now, unless it has grown. */
    @Override
    public void run() {
        long end = call.timestamp();
        long currentEnd = windows.currentEnd(end);
        if (currentEnd > end) {
            closing.set(currentEnd);
            return;
        }
        call.setTimestamp(end - 1);
        if (resultsFrom() < end) {
            emit(membersOf(left, end), membersOf(right, end));
        }
        dropDone(left, end);
        dropDone(right, end);
        long earliest = Math.min(earliestOf(left), earliestOf(right));
        if (earliest != Time.END) {
            long from = resultsFrom();
            long nextWithResults = from == Time.END ? from : windows.firstEnd(Math.max(from, end));
            closing.set(Math.min(nextWithResults, windows.lastEnd(earliest)));
        }
    }

    /** No window that ends by this time has results, unless more elements come. */
    private long resultsFrom() {
        long lefts = earliestOf(left);
        long rights = earliestOf(right);
        return Math.min(spec.keepsLeft() ? lefts : Math.max(lefts, rights), spec.keepsRight() ? rights : Time.END);
    }

    private static long earliestOf(Side side) {
        int first = side.elements().first();
        return first == NONE ? Time.END : side.elements().time(first);
    }

    private static List<Object> membersOf(Side side, long end) {
        Timeline<Object> elements = side.elements();
        Timeline<Long> missed = side.missed();
        List<Object> members = new ArrayList<>();
        for (int entry = elements.first(); entry != NONE && elements.time(entry) < end; entry = elements.next(entry)) {
            int note = noteOn(side, entry);
            if (missed == null || note == NONE || missed.get(note) < end) {
                members.add(elements.get(entry));
            }
        }
        return members;
    }

    private void emit(List<Object> lefts, List<Object> rights) {
        for (Object one : lefts) {
            for (Object other : rights) {
                pairs.emitAlone(one, other);
            }
            if (rights.isEmpty() && spec.keepsLeft()) {
                pairs.emitAlone(one, null);
            }
        }
        if (lefts.isEmpty() && spec.keepsRight()) {
            for (Object other : rights) {
                pairs.emitAlone(null, other);
            }
        }
    }

    /** Removes the elements that are in no later window. */
    private void dropDone(Side side, long end) {
        Timeline<Object> elements = side.elements();
        for (int entry = elements.first(); entry != NONE; entry = elements.first()) {
            if (!windows.isDone(elements.time(entry), end)) {
                return;
            }
            int note = noteOn(side, entry);
            if (side.missed() != null && note != NONE) {
                side.missed().remove(note);
            }
            elements.remove(entry);
        }
    }

    /** The element's entry among those that missed windows. */
    private static int noteOn(Side side, int entry) {
        Timeline<Long> missed = side.missed();
        return missed == null || missed.isEmpty()
                ? NONE
                : missed.find(side.elements().time(entry), side.elements().sequence(entry));
    }
}
