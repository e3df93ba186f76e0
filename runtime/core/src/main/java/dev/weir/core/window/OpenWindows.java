package dev.weir.core.window;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Time;
import dev.weir.core.state.UndoableTables;
import dev.weir.core.steps.Attempt;
import dev.weir.function.Folder;
import dev.weir.spi.EventHandler;
import dev.weir.state.TimeDomain;
import dev.weir.window.Timing;
import dev.weir.window.WindowResult;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The current key's windows that still take events. One timer serves them all: it is never set later than the next
 * time at which one of them closes, so every window that ends before it has closed.
 */
abstract class OpenWindows implements EventHandler {
    final WindowRules rules;
    final Object zero;
    final Folder<Object, Object> step;
    final CurrentCall call;
    final Attempt attempt;
    final Tables tables;
    final Alarm alarm;
    private final Receiver results;
    private final @Nullable Alarm earlyAlarm;
    private final Instants starts = new Instants();
    private final Instants ends = new Instants();

    OpenWindows(String name, WindowRules rules, WindowAggregate aggregate, KeyedContext context) {
        this.rules = rules;
        this.zero = aggregate.zero().get();
        this.step = aggregate.step();
        this.call = context.call();
        this.attempt = new Attempt(context);
        this.tables = UndoableTables.of(context, attempt);
        this.results = attempt.receiver(StepContext.MAIN);
        this.alarm = tables.timer(name + "_timer", TimeDomain.EVENT_TIME, this::onTimer);
        this.earlyAlarm = rules.earlyPeriod() > 0
                ? tables.timer(name + "_early_timer", TimeDomain.PROCESSING_TIME, () -> attempt.run(this::onEarlyTimer))
                : null;
    }

    /** Whether the event's effect depends on which windows have closed by its watermark. */
    abstract boolean dependsOnClosing(long time, long watermark);

    /** Adds or rejects an event. If it {@link #dependsOnClosing}, the timer has fired up to its watermark. */
    abstract void add(long time, long watermark, Object event) throws Exception;

    /** Merges in what a {@link dev.weir.core.operator.PaneCombiner} made of several events. */
    void addPartial(long time, Object partial) throws Exception {
        throw new IllegalStateException("These windows have no panes.");
    }

    /** Reports the window that ends at {@code now}, if any, lets go of those that have expired, and sets the timer. */
    abstract void advanceTo(long now);

    /** Gives an early result for each open window that ends after {@code time}. */
    abstract void reportEarly(long time) throws Exception;

    /** A handler that deals with the commonest events itself, and leaves the others to {@code rest}. */
    abstract EventHandler shortCut(StepContext context, EventHandler rest);

    @Override
    public final void onEvent(int input, Object key, Object event) throws Exception {
        if (input == Combiner.INPUT) {
            addPartial(call.timestamp(), event);
        } else {
            take(call.timestamp(), call.watermark(), event);
        }
    }

    final void take(long time, long watermark, Object event) throws Exception {
        add(time, watermark, event);
        if (earlyAlarm != null && earlyAlarm.time() == Time.END) {
            earlyAlarm.set(call.nowMillis() + rules.earlyPeriod());
        }
    }

    final boolean reportsEachEvent() {
        return rules.earlyPeriod() == WindowRules.PER_EVENT;
    }

    final void wakeBy(long time) {
        if (time < alarm.time()) {
            alarm.set(time);
        }
    }

    final void emit(long start, long end, Object value, Timing timing) {
        call.setTimestamp(end - 1);
        results.accept(call.key(), new WindowResult<>(starts.at(start), ends.at(end), value, timing));
    }

    private void onTimer() {
        advanceTo(call.timestamp());
        attempt.end();
    }

    private void onEarlyTimer() throws Exception {
        // The key's timer may be ahead of the step's watermark, or behind it.
        long closed = Math.max(alarm.time() - 1, call.watermark());
        if (closed < Time.END - 1) {
            reportEarly(closed);
        }
    }

    /** Remembers the last instant, since many keys' windows close together. */
    private static final class Instants {
        private long millis;
        private Instant instant = Instant.EPOCH;

        Instant at(long time) {
            if (time != millis) {
                millis = time;
                instant = Instant.ofEpochMilli(time);
            }
            return instant;
        }
    }
}
