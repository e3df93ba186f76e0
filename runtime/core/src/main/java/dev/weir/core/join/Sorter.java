package dev.weir.core.join;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.spi.EventHandler;
import dev.weir.state.TimeDomain;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;

/** Keeps a key's elements until the watermark reaches them, with a timer for the earliest. Copied per step. */
final class Sorter implements EventHandler, Runnable {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final CurrentCall call;
    private final Timeline<Object> waiting;
    private final Alarm release;
    private final Receiver next;

    @SuppressWarnings("unchecked")
    Sorter(SortStep step, KeyedContext context) {
        Tables tables = context.tables();
        this.call = context.call();
        this.waiting = tables.timeline(step.name(), Timeline.Layout.MOMENTS, (DataType<Object>) step.type());
        this.release = tables.timer(step.name() + "_release", TimeDomain.EVENT_TIME, this);
        this.next = context.output(StepContext.MAIN);
    }

    @Override
    public void onEvent(int input, Object key, Object element) {
        long time = call.timestamp();
        if (time < call.watermark()) {
            Late.reject(call, element);
            return;
        }
        waiting.add(time, element);
        if (time < release.time()) {
            release.set(time);
        }
    }

    /** Releases the elements that the watermark has reached. */
    @Override
    public void run() {
        long watermark = call.watermark();
        Object key = next.usesKey() ? call.key() : null;
        for (int entry = waiting.first(); entry != Timeline.NONE; entry = waiting.first()) {
            long time = waiting.time(entry);
            if (time > watermark) {
                release.set(time);
                return;
            }
            // Each element brings the watermark with it: the next step fires its timers up to that time first.
            call.setEventTime(new EventTime(time, time, time));
            next.accept(key, waiting.get(entry));
            waiting.remove(entry);
        }
    }
}
