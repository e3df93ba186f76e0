package dev.weir.core.window;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.StepContext;
import dev.weir.core.operator.Timeline;
import dev.weir.function.Merger;
import dev.weir.spi.EventHandler;
import org.jspecify.annotations.Nullable;

/** Windows on a grid, whose accumulators are stored by the end of the stretch that they cover. */
abstract class FixedWindows extends OpenWindows {
    final Grid grid;
    final Timeline<Object> accumulators;
    private final @Nullable Merger<Object> merger;

    FixedWindows(String name, WindowRules rules, WindowAggregate aggregate, KeyedContext context) {
        super(name, rules, aggregate, context);
        this.grid = rules.newGrid();
        this.merger = aggregate.merger();
        this.accumulators =
                tables.timeline(name, Timeline.Layout.TIMES, aggregate.zero().type());
        tables.expect(name, Timeline.Reach.LAST_VALUE);
    }

    /** Adds an event to the windows that end from {@code first} to {@code last}: all of its own that have not expired. */
    abstract void addTo(long first, long last, long time, long watermark, Object event) throws Exception;

    @Override
    final boolean dependsOnClosing(long time, long watermark) {
        return time < watermark
                && grid.firstEnd(time) <= watermark
                && watermark < grid.lastEnd(time) + rules.lateness();
    }

    @Override
    final void add(long time, long watermark, Object event) throws Exception {
        long last = grid.lastEnd(time);
        if (last + rules.lateness() <= watermark) {
            call.rejectLate(event, rules.tooLate(time, last, watermark));
        } else {
            long expiredUpTo = time + rules.lateness() < watermark ? watermark - rules.lateness() : time;
            addTo(grid.firstEnd(expiredUpTo), last, time, watermark, event);
        }
    }

    @Override
    final void addPartial(long time, Object partial) throws Exception {
        long paneEnd = grid.paneEnd(time);
        if (paneEnd <= call.watermark()) {
            throw new IllegalStateException("A partial result came after its pane had closed.");
        }
        int entry = accumulators.find(paneEnd, 0);
        Object value =
                entry == Timeline.NONE ? partial : requireNonNull(merger).apply(accumulators.get(entry), partial);
        accumulators.put(paneEnd, 0, value);
        wakeBy(grid.firstEnd(time));
    }

    @Override
    EventHandler shortCut(StepContext context, EventHandler rest) {
        return context.copyOf(EventHandler.class, LatestPane.TEMPLATE, accumulators, step, grid, call, rest);
    }

    /** Adds an event to the accumulator at {@code end}, and returns its new value. */
    final Object accumulate(long end, Object event) throws Exception {
        int entry = accumulators.find(end, 0);
        Object value = step.apply(entry == Timeline.NONE ? zero : accumulators.get(entry), event);
        accumulators.put(end, 0, value);
        return value;
    }
}
