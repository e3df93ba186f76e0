package dev.weir.core.window;

import static dev.weir.core.operator.Timeline.NONE;
import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Time;
import dev.weir.function.Merger;
import dev.weir.window.Timing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sliding windows that share their work: an event is added to one pane, and a result is merged from panes. */
final class SharedPanes extends FixedWindows {
    private final long size;
    private final long slide;
    private final Merger<Object> merger;
    private final PaneQueue queue;

    SharedPanes(String name, WindowRules rules, WindowAggregate aggregate, KeyedContext context) {
        super(name, rules, aggregate, context);
        WindowRules.Even even = (WindowRules.Even) rules.cut();
        this.size = even.size();
        this.slide = even.slide();
        this.merger = requireNonNull(aggregate.merger());
        this.queue = new PaneQueue(name, tables, aggregate.zero().type(), accumulators, merger);
    }

    @Override
    void addTo(long first, long last, long time, long watermark, Object event) throws Exception {
        long paneEnd = grid.paneEnd(time);
        accumulate(paneEnd, event);
        long firstOpen = first > watermark ? first : grid.firstEnd(watermark);
        if (firstOpen <= last && paneEnd <= firstOpen - slide) {
            queue.amend(paneEnd, event, zero, step);
        }
        wakeBy(firstOpen <= last ? firstOpen : last + rules.lateness());
        report(first, Math.min(last, firstOpen - slide), Timing.LATE);
        if (reportsEachEvent()) {
            report(firstOpen, last, Timing.EARLY);
        }
    }

    @Override
    void advanceTo(long now) {
        if (nextWithPane(now - 1) == now) {
            close(now);
        }
        int oldest = accumulators.first();
        while (oldest != NONE && expiryOf(oldest) <= now) {
            accumulators.remove(oldest);
            oldest = accumulators.first();
        }
        if (oldest != NONE) {
            alarm.set(Math.min(expiryOf(oldest), nextWithPane(now)));
        }
    }

    @Override
    void reportEarly(long time) throws Exception {
        for (long first = nextWithPane(time); first != Time.END; first = nextWithPane(grid.lastEnd(first - 1))) {
            report(first, grid.lastEnd(first - 1), Timing.EARLY);
        }
    }

    private void close(long end) {
        try {
            emit(end - size, end, queue.slideTo(end - size, end - slide, end), Timing.ON_TIME);
            queue.dropUpTo(end - size + slide);
        } catch (Throwable cause) {
            // If this result is set aside, the next is merged afresh from its panes.
            attempt.fail(null, cause);
            queue.dropUpTo(Time.END);
        }
    }

    /** The least end after {@code time} of a window that has events, or {@link Time#END}. */
    private long nextWithPane(long time) {
        long end = grid.firstEnd(time);
        int pane = accumulators.ceiling(end - size + 1, 0);
        if (pane == NONE) {
            return Time.END;
        }
        return accumulators.time(pane) <= end ? end : grid.firstEnd(accumulators.time(pane) - 1);
    }

    private long expiryOf(int pane) {
        return grid.lastEnd(accumulators.time(pane) - 1) + rules.lateness();
    }

    /** Reports a run of windows that all overlap the first, each merged from its parts before and after that one's end. */
    private void report(long first, long last, Timing timing) throws Exception {
        if (first > last) {
            return;
        }
        List<@Nullable Object> earlierParts = earlierParts(first, last);
        Object laterPart = null;
        int pane = accumulators.ceiling(first + 1, 0);
        for (long end = first; end <= last; end += slide) {
            for (; pane != NONE && accumulators.time(pane) <= end; pane = accumulators.next(pane)) {
                laterPart = merge(laterPart, accumulators.get(pane));
            }
            Object value = merge(earlierParts.remove(earlierParts.size() - 1), laterPart);
            if (value != null) {
                emit(end - size, end, value, timing);
            }
        }
    }

    /** For each window from the last back to the first, its panes up to the first one's end, merged. */
    private List<@Nullable Object> earlierParts(long first, long last) throws Exception {
        List<@Nullable Object> parts = new ArrayList<>();
        Object part = null;
        int pane = accumulators.floor(first);
        for (long end = last; end >= first; end -= slide) {
            for (; pane != NONE && accumulators.time(pane) > end - size; pane = accumulators.previous(pane)) {
                part = merge(accumulators.get(pane), part);
            }
            parts.add(part);
        }
        return parts;
    }

    private @Nullable Object merge(@Nullable Object earlier, @Nullable Object later) throws Exception {
        return earlier == null ? later : later == null ? earlier : merger.apply(earlier, later);
    }
}
