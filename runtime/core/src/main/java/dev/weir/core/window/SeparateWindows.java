package dev.weir.core.window;

import static dev.weir.core.operator.Timeline.NONE;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.StepContext;
import dev.weir.spi.EventHandler;
import dev.weir.window.Timing;

/** One accumulator per window: for windows that do not overlap, and for aggregates that cannot be merged. */
final class SeparateWindows extends FixedWindows {
    SeparateWindows(String name, WindowRules rules, WindowAggregate aggregate, KeyedContext context) {
        super(name, rules, aggregate, context);
    }

    @Override
    void addTo(long first, long last, long time, long watermark, Object event) throws Exception {
        for (long end = first; end <= last; end = grid.firstEnd(end)) {
            Object value = accumulate(end, event);
            boolean closed = end <= watermark;
            wakeBy(closed ? end + rules.lateness() : end);
            if (closed || reportsEachEvent()) {
                emit(grid.startOf(end), end, value, closed ? Timing.LATE : Timing.EARLY);
            }
        }
    }

    @Override
    void advanceTo(long now) {
        int ending = accumulators.find(now, 0);
        if (ending != NONE) {
            report(ending, Timing.ON_TIME);
        }
        int oldest = accumulators.first();
        while (oldest != NONE && accumulators.time(oldest) + rules.lateness() <= now) {
            accumulators.remove(oldest);
            oldest = accumulators.first();
        }
        if (oldest != NONE) {
            int open = accumulators.ceiling(now + 1, 0);
            long expiry = accumulators.time(oldest) + rules.lateness();
            alarm.set(open == NONE ? expiry : Math.min(expiry, accumulators.time(open)));
        }
    }

    @Override
    void reportEarly(long time) {
        for (int entry = accumulators.ceiling(time + 1, 0); entry != NONE; entry = accumulators.next(entry)) {
            report(entry, Timing.EARLY);
        }
    }

    @Override
    EventHandler shortCut(StepContext context, EventHandler rest) {
        return rules.overlaps() ? rest : super.shortCut(context, rest);
    }

    private void report(int entry, Timing timing) {
        long end = accumulators.time(entry);
        emit(grid.startOf(end), end, accumulators.get(entry), timing);
    }
}
